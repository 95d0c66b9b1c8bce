"""Have the portal read each page, off the event loop."""

import asyncio
from concurrent.futures import Executor
from dataclasses import replace

from house_assets.crawl.messages import Fetch, Middleware, Request, Response
from house_assets.portals.interface import Portal


def read_pages(portal: Portal, parsers: Executor) -> Middleware:
    async def middleware(request: Request, fetch: Fetch) -> Response:
        response = await fetch(request)
        if response.reading.kind.is_block:
            return response
        loop = asyncio.get_running_loop()
        reading = await loop.run_in_executor(parsers, portal.read, response.page)
        return replace(response, reading=reading)

    return middleware
