"""One market's crawl on one day: every source's search pages, then the detail pages."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, contextmanager

from filelock import AsyncFileLock

from house_assets.archive.day import ArchivedDay
from house_assets.archive.store import Archive
from house_assets.crawl.details import details_wanted
from house_assets.crawl.engine import Plan, stream
from house_assets.crawl.fetcher import Fetchers, fetchers
from house_assets.crawl.frontier import Frontier
from house_assets.crawl.job import CrawlJob
from house_assets.crawl.messages import Request, StopCrawlError
from house_assets.crawl.middlewares.tally import tally
from house_assets.crawl.recorder import Recorder
from house_assets.crawl.search import SearchPlan
from house_assets.crawl.search_pages import SearchPages
from house_assets.crawl.source import Source, sources_of
from house_assets.crawl.transport import download, open_session
from house_assets.crawl.visited import Visited
from house_assets.domain import clock

Log = Callable[[str], None]


async def crawl(job: CrawlJob) -> None:
    """Fetch what the day's archive still lacks."""
    job.report("waiting for another run of this market", 0, None)
    # The system releases this lock when its holder dies, so it is never stale.
    async with (
        AsyncFileLock(job.folder.market_lock(job.name)),
        open_session(job.settings, job.resolver) as session,
    ):
        job.report("listings", 0, None)
        with ThreadPoolExecutor(max_workers=1) as parsers, _log_file(job) as log:
            chains = fetchers(job, download(session, job.settings), parsers)
            with Archive(job.folder.raw).open(job.name, job.day, create=True) as archived:
                sources = sources_of(job.name, job.market)
                crawls = [_SourceCrawl(job, one, archived, chains, log) for one in sources]
                for one in crawls:
                    await one.search()
                for one in crawls:
                    await one.details()


@contextmanager
def _log_file(job: CrawlJob) -> Iterator[Log]:
    with job.folder.log(job.name, job.day).open("a", encoding="utf-8", buffering=1) as file:
        yield lambda line: print(f"{clock.now():%Y-%m-%d %H:%M:%S} {line}", file=file)


class _SourceCrawl:
    def __init__(
        self, job: CrawlJob, source: Source, archived: ArchivedDay, chains: Fetchers, log: Log
    ) -> None:
        self._job, self._source, self._archived, self._log = job, source, archived, log
        self._recorder = Recorder(source, job.day, archived)
        self._manifest = self._recorder.manifest
        self._fetch = chains(source, tally(self._manifest.traffic, log))
        # A source that the run never reaches must still count against the day's being full.
        self._recorder.save()

    async def search(self) -> None:
        def report(seen: int, expected: int | None) -> None:
            self._manifest.listings_expected = expected
            self._job.report("listings", seen, expected)

        async def plan(frontier: Frontier) -> None:
            self._manifest.is_search_finished = False
            pages = SearchPages(self._source, frontier, Visited(self._archived), report)
            await SearchPlan(self._source, pages).run()
            self._manifest.is_search_finished = True

        if not (self._manifest.is_search_finished and self._manifest.is_covered):
            await self._run(plan)

    async def details(self) -> None:
        async def plan(frontier: Frontier) -> None:
            # Pages that failed last time go last, so that they can't keep the rest waiting.
            wanted = sorted(self._wanted(), key=lambda one: one.url in self._recorder.failed_before)
            self._manifest.details_missing = len(wanted)
            for done, request in enumerate(wanted, start=1):
                await frontier.put(request)
                self._job.report("details", done, len(wanted))

        if not self._recorder.stop:
            await self._run(plan)
        self._log(f"{self._source.url}: {self._manifest.status}. {self._manifest.shortfall or ''}")

    def _wanted(self) -> list[Request]:
        return details_wanted(self._source, self._archived) if self._job.market.details else []

    async def _run(self, plan: Plan) -> None:
        try:
            async with aclosing(
                stream(plan, self._fetch, self._job.settings.concurrency)
            ) as outcomes:
                async for outcome in outcomes:
                    self._recorder.add(outcome)
        except StopCrawlError as stop:
            self._recorder.stop = stop
        except asyncio.CancelledError:
            self._recorder.stop = StopCrawlError(
                "The crawl was interrupted. Run again to continue."
            )
            raise
        finally:
            self._recorder.save()
            self._manifest.details_missing = len(self._wanted())
            self._recorder.save()
