"""The usual asynchronous scraper: aiohttp, `gather`, and BeautifulSoup in threads."""

import asyncio
from collections.abc import Callable
from typing import Any
from urllib.parse import urljoin

import aiohttp
from fields import CONCURRENCY, SEARCH_URL, save
from with_soup import details, search


async def main() -> None:
    slots = asyncio.Semaphore(CONCURRENCY)
    async with aiohttp.ClientSession() as session:

        async def read(url: str, parse: Callable[[str], Any]) -> Any:
            async with slots, session.get(urljoin(SEARCH_URL, url)) as reply:
                html = await reply.text()
            return await asyncio.to_thread(parse, html)

        cards, later = await read(SEARCH_URL, search)
        for more, _ in await asyncio.gather(*(read(url, search) for url in later)):
            cards |= more
        found = await asyncio.gather(*(read(url, details) for url in cards))
        save(card | more for card, more in zip(cards.values(), found, strict=True))


asyncio.run(main())
