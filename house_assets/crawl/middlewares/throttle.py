"""Keep to the rate limit."""

from functools import cache, partial

from yarl import URL

from house_assets.crawl.bucket import bucket_for
from house_assets.crawl.messages import Fetch, Middleware, Request, Response
from house_assets.domain.folder import DataFolder


def throttle(folder: DataFolder, requests_per_second: float) -> Middleware:
    buckets = cache(partial(bucket_for, folder))

    async def middleware(request: Request, fetch: Fetch) -> Response:
        if requests_per_second:
            await buckets(URL(request.url).origin()).take(1 / requests_per_second)
        return await fetch(request)

    return middleware
