"""A status that means "not now" is a fault."""

from house_assets.crawl.messages import Fetch, Request, Response, TransientError


async def raise_server_errors(request: Request, fetch: Fetch) -> Response:
    response = await fetch(request)
    status = response.page.status
    if status >= 500 or status in {408, 429}:
        raise TransientError(f"HTTP {status}")
    return response
