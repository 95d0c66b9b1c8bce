"""One market's crawl on one day: every source's search pages, then the detail pages."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

from filelock import AsyncFileLock

from house_assets.archive.day import ArchivedDay
from house_assets.archive.documents import Role
from house_assets.archive.store import Archive
from house_assets.crawl.engine import Plan, stream
from house_assets.crawl.fetcher import fetcher
from house_assets.crawl.frontier import Frontier
from house_assets.crawl.job import CrawlJob
from house_assets.crawl.messages import Fetch, Request, StopCrawlError
from house_assets.crawl.recorder import Recorder
from house_assets.crawl.search import SearchPlan
from house_assets.crawl.source import Source, sources_of
from house_assets.crawl.transport import download, open_session


async def crawl(job: CrawlJob) -> None:
    """Fetch what the day's archive still lacks."""
    async with (
        AsyncFileLock(job.folder.lock(f"market-{job.name}.lock")),
        open_session(job.settings, job.resolver) as session,
    ):
        with (
            Archive(job.folder.raw).open(job.name, job.day, create=True) as archived,
            ThreadPoolExecutor(max_workers=1) as parsers,
        ):
            crawls = []
            for source in sources_of(job.name, job.market):
                recorder = Recorder(job, source, archived)
                send = download(session, job.settings)
                fetch = fetcher(job, source, recorder.tally, send, parsers)
                crawls.append(_SourceCrawl(job, source, archived, recorder, fetch))
                recorder.save(recount=True)
            for one in crawls:
                await one.search()
            for one in crawls:
                await one.details()


class _SourceCrawl:
    def __init__(
        self, job: CrawlJob, source: Source, archived: ArchivedDay, recorder: Recorder, fetch: Fetch
    ) -> None:
        self._job, self._source, self._archived = job, source, archived
        self._recorder, self._fetch = recorder, fetch

    async def search(self) -> None:
        manifest = self._recorder.manifest
        if not (manifest.is_search_finished and manifest.is_covered):
            await self._run(
                SearchPlan(self._source, self._archived, self._recorder, self._job.report)
            )

    async def details(self) -> None:
        wanted = self._recorder.details_wanted()

        async def plan(frontier: Frontier) -> None:
            for done, (listing, url) in enumerate(wanted.items(), start=1):
                await frontier.put(Request(url=url, role=Role.DETAIL, listing=listing))
                self._job.report("details", done, len(wanted))

        await self._run(plan)

    async def _run(self, plan: Plan) -> None:
        if self._recorder.stop:
            return
        try:
            async with aclosing(
                stream(plan, self._fetch, self._job.settings.concurrency)
            ) as outcomes:
                async for outcome in outcomes:
                    self._recorder.add(outcome)
        except StopCrawlError as stop:
            self._recorder.stop = stop
        finally:
            self._recorder.save(recount=True)
