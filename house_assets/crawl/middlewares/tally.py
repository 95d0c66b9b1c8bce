"""Count the requests that are sent."""

from dataclasses import dataclass

from house_assets.crawl.messages import Fetch, Request, Response


@dataclass(slots=True)
class Tally:
    requests: int = 0

    async def __call__(self, request: Request, fetch: Fetch) -> Response:
        self.requests += 1
        return await fetch(request)
