"""Serving one day of the invented market on loopback."""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date

from aiohttp import web
from aiohttp.abc import AbstractResolver, ResolveResult

from house_assets.demo import pages
from house_assets.demo.market import flats_on_sale

_PAGE_SIZE = 30


class _Loopback(AbstractResolver):
    """Sends every request to the demo's own port."""

    def __init__(self, port: int) -> None:
        self._port = port

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        return [
            ResolveResult(
                hostname=host,
                host="127.0.0.1",
                port=self._port,
                family=socket.AF_INET,
                proto=0,
                flags=socket.AI_NUMERICHOST,
            )
        ]

    async def close(self) -> None:
        """There is nothing to release."""


@asynccontextmanager
async def serve(day: date) -> AsyncIterator[AbstractResolver]:
    """Run the portal, and yield the resolver by which a crawl reaches it."""
    runner = web.AppRunner(_application(day), access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield _Loopback(runner.addresses[0][1])
    finally:
        await runner.cleanup()


def _application(day: date) -> web.Application:
    flats = flats_on_sale(day)
    by_id = {flat.listing_id: flat for flat in flats}

    async def search(request: web.Request) -> web.Response:
        start = (int(request.match_info.get("page", 1)) - 1) * _PAGE_SIZE
        # Each page repeats the last card of the one before, as when the order moves.
        shown = flats[max(start - 1, 0) : start + _PAGE_SIZE]
        page_count = -(-len(flats) // _PAGE_SIZE)
        html = pages.search_page(shown, day, total=len(flats), page_count=page_count)
        return web.Response(text=html, content_type="text/html")

    async def detail(request: web.Request) -> web.Response:
        if not (flat := by_id.get(request.match_info["listing_id"])):
            raise web.HTTPNotFound
        return web.Response(text=pages.detail_page(flat), content_type="text/html")

    application = web.Application()
    application.router.add_get("/ershoufang/", search)
    application.router.add_get(r"/ershoufang/pg{page:\d+}/", search)
    application.router.add_get("/ershoufang/{listing_id}.html", detail)
    return application
