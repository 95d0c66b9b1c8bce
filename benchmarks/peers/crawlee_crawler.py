"""Crawlee with Parsel, its queue in memory and its concurrency fixed."""

import asyncio
from urllib.parse import urljoin

from crawlee import ConcurrencySettings, Request
from crawlee.crawlers import ParselCrawler, ParselCrawlingContext
from crawlee.storage_clients import MemoryStorageClient
from fields import CONCURRENCY, PAGER, SEARCH_URL, later_pages, save
from with_parsel import cards, details


async def main() -> None:
    crawler = ParselCrawler(
        concurrency_settings=ConcurrencySettings(
            CONCURRENCY, CONCURRENCY, float("inf"), CONCURRENCY
        ),
        storage_client=MemoryStorageClient(),
        configure_logging=False,
    )
    rows = []

    @crawler.router.default_handler
    async def search(context: ParselCrawlingContext) -> None:
        if context.request.url == SEARCH_URL:
            await context.add_requests(later_pages(context.selector.css(PAGER).attrib["page-data"]))
        await context.add_requests(
            [
                Request.from_url(urljoin(SEARCH_URL, url), label="detail", user_data={"card": card})
                for url, card in cards(context.selector).items()
            ]
        )

    @crawler.router.handler("detail")
    async def detail(context: ParselCrawlingContext) -> None:
        html = (await context.http_response.read()).decode()
        rows.append(context.request.user_data["card"] | details(context.selector, html))

    await crawler.run([SEARCH_URL])
    save(rows)


asyncio.run(main())
