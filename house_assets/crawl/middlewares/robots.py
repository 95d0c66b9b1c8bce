"""Obey robots.txt, as RFC 9309 reads it."""

import asyncio

from protego import Protego
from yarl import URL

from house_assets.crawl.messages import Fetch, PageError, Request, Response, StopCrawlError
from house_assets.crawl.source import Source
from house_assets.crawl.transport import AGENT_NAME
from house_assets.domain.manifest import Status


class Robots:
    def __init__(self, source: Source, fetch: Fetch) -> None:
        self._source = source
        self._fetch = fetch
        self._rules: dict[URL, Protego] = {}
        self._fetching = asyncio.Lock()

    async def __call__(self, request: Request, fetch: Fetch) -> Response:
        if not await self._allows(self._source.url):
            raise StopCrawlError(
                f"robots.txt of {URL(self._source.url).host} forbids this search, so nothing else "
                "was fetched. If you have the site's permission, set obey_robots = false for this "
                "market in config.toml.",
                Status.BLOCKED,
            )
        if not await self._allows(request.url):
            raise PageError("forbidden by robots.txt")
        return await fetch(request)

    async def _allows(self, url: str) -> bool:
        origin = URL(url).origin()
        async with self._fetching:
            if origin not in self._rules:
                self._rules[origin] = await self._read(origin)
        return self._rules[origin].can_fetch(url, AGENT_NAME)

    async def _read(self, origin: URL) -> Protego:
        url = str(origin / "robots.txt")
        try:
            page = (await self._fetch(Request(url=url))).page
        except PageError as error:
            # A file that is missing allows everything, but one that can't be reached, nothing.
            raise StopCrawlError(
                f"Can't read {url} ({error}). Check the address and your network, then run again."
            ) from None
        return Protego.parse(page.body.decode("utf-8-sig", "replace") if page.status == 200 else "")
