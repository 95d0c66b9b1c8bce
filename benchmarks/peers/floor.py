"""The floor: download every page with aiohttp, and read nothing but the links."""

import asyncio
import html
import re
from urllib.parse import urljoin

import aiohttp
from fields import CONCURRENCY, SEARCH_URL, later_pages, save

_LINKS = re.compile(rb'<div class="title"><a[^>]*? href="([^"]*/ershoufang/\d+\.html)"')


async def main() -> None:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=CONCURRENCY)) as session:

        async def get(url: str) -> bytes:
            async with session.get(urljoin(SEARCH_URL, url), raise_for_status=True) as reply:
                return await reply.read()

        async def row(url: bytes) -> dict[str, int]:
            return {"size": len(await get(url.decode()))}

        first = await get(SEARCH_URL)
        pager = re.search(rb"page-data=.(\{.*?\})", first)[1].decode()
        pages = [first, *await asyncio.gather(*map(get, later_pages(html.unescape(pager))))]
        links = {link for page in pages for link in _LINKS.findall(page)}
        save(await asyncio.gather(*map(row, links)))


asyncio.run(main())
