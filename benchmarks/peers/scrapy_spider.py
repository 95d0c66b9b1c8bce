"""Scrapy, with nothing held back."""

from collections.abc import Iterator
from typing import Any

import scrapy
from fields import CONCURRENCY, OUT, PAGER, SEARCH_URL, later_pages
from scrapy.crawler import CrawlerProcess
from scrapy.http import HtmlResponse
from with_parsel import cards, details


class Homes(scrapy.Spider):
    name = "homes"
    start_urls = (SEARCH_URL,)

    def parse(self, response: HtmlResponse) -> Iterator[scrapy.Request]:
        if response.url == SEARCH_URL:
            yield from response.follow_all(later_pages(response.css(PAGER).attrib["page-data"]))
        for url, card in cards(response.selector).items():
            yield response.follow(url, self.detail, cb_kwargs={"card": card})

    def detail(self, response: HtmlResponse, card: dict[str, Any]) -> dict[str, Any]:
        return card | details(response.selector, response.text)


process = CrawlerProcess(
    {
        "CONCURRENT_REQUESTS": CONCURRENCY,
        "CONCURRENT_REQUESTS_PER_DOMAIN": CONCURRENCY,
        "DOWNLOAD_DELAY": 0,
        "FEEDS": {OUT: {"format": "jsonlines"}},
        "LOG_LEVEL": "WARNING",
        "TELNETCONSOLE_ENABLED": False,
    }
)
process.crawl(Homes)
process.start()
