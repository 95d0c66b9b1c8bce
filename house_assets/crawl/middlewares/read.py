"""Have the portal read each page."""

from dataclasses import replace

from house_assets.crawl.messages import Fetch, Middleware, Request, Response
from house_assets.crawl.parsers import Parsers
from house_assets.portals.interface import Portal


def read_pages(portal: Portal, parsers: Parsers) -> Middleware:
    async def middleware(request: Request, fetch: Fetch) -> Response:
        response = await fetch(request)
        if response.reading.kind.is_block:
            return response
        return replace(response, reading=await parsers.read(portal, response.page))

    return middleware
