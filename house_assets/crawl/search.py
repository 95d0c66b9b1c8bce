"""Paging through a search."""

import asyncio

from house_assets.archive.day import ArchivedDay
from house_assets.crawl.frontier import Frontier
from house_assets.crawl.job import Report
from house_assets.crawl.messages import Request
from house_assets.crawl.recorder import Recorder
from house_assets.crawl.source import Source
from house_assets.domain.pages import Reading


class SearchPlan:
    def __init__(
        self, source: Source, archived: ArchivedDay, recorder: Recorder, report: Report
    ) -> None:
        self._source, self._archived, self._recorder = source, archived, recorder
        self._report = report
        self._seen: set[str] = set()

    async def __call__(self, frontier: Frontier) -> None:
        if not (first := await self._page(frontier, 1)):
            return
        self._recorder.update(listings_expected=first.total)
        async with asyncio.TaskGroup() as pages:
            for number in range(2, (first.page_count or 1) + 1):
                pages.create_task(self._page(frontier, number))
        self._recorder.update(is_search_finished=True)

    async def _page(self, frontier: Frontier, number: int) -> Reading | None:
        url = self._source.portal.page_url(self._source.url, number)
        if entry := self._archived.answer(self._source.url, url):
            reading = self._archived.stored_reading(entry)
        else:
            outcome = await (await frontier.put(Request(url=url)))
            if outcome.failure or not outcome.response:
                return None
            reading = outcome.response.reading
        self._seen.update(card.key for card in reading.records)
        self._report("listings", len(self._seen), reading.total)
        return reading
