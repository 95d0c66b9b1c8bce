"""Outcomes into the archive, in small batches that each bring the manifest up to date."""

import time
from dataclasses import replace

from yarl import URL

from house_assets.archive.day import ArchivedDay
from house_assets.archive.documents import Document
from house_assets.crawl.job import CrawlJob
from house_assets.crawl.messages import Outcome, StopCrawlError
from house_assets.crawl.middlewares.tally import Tally
from house_assets.crawl.source import Source
from house_assets.domain import clock
from house_assets.domain.manifest import Manifest, Status
from house_assets.portals import READER_VERSION

# A killed run loses one batch at most.
_BATCH_PAGES = 50
_BATCH_SECONDS = 2


class Recorder:
    def __init__(self, job: CrawlJob, source: Source, archived: ArchivedDay) -> None:
        self._source = source
        self._archived = archived
        self._wants_details = job.market.details
        self.manifest = archived.manifests().get(source.url) or Manifest(
            source=source.url, day=job.day, portal=source.portal.name, started_at=clock.now()
        )
        self.tally = Tally(self.manifest.requests)
        self.stop: StopCrawlError | None = None
        self.failures: dict[str, str] = {}
        self._pending: list[Document] = []
        self._saved_at = time.monotonic()

    def update(self, **facts: object) -> None:
        self.manifest = self.manifest.model_copy(update=facts)

    def add(self, outcome: Outcome) -> None:
        request = outcome.request
        if outcome.failure:
            self.failures[request.url] = outcome.failure
        if response := outcome.response:
            self._pending.append(
                Document(
                    source=self._source.url,
                    role=request.role,
                    listing=request.listing,
                    is_answer=not outcome.failure,
                    portal=self._source.portal.name,
                    page=replace(response.page, url=request.url),
                    reader_version=READER_VERSION,
                    reading=response.reading,
                )
            )
        if len(self._pending) >= _BATCH_PAGES or time.monotonic() > self._saved_at + _BATCH_SECONDS:
            self.save()

    def save(self, *, recount: bool = False) -> None:
        with self._archived.batch():
            for document in self._pending:
                self._archived.add(document)
            if recount:
                self.update(details_missing=len(self.details_wanted()))
            elif answered := sum(one.is_answer for one in self._pending if one.listing):
                self.update(details_missing=self.manifest.details_missing - answered)
            self.update(
                listings_seen=self._archived.listings_seen(self._source.url),
                failed_pages=dict(sorted(self.failures.items())),
                note=self.stop and str(self.stop),
                requests=self.tally.requests,
            )
            self.update(status=self._status())
            self._archived.put_manifest(self.manifest)
        self._pending, self._saved_at = [], time.monotonic()

    def details_wanted(self) -> dict[str, str]:
        """The URL, by listing, of each detail page still to be fetched."""
        cards = (
            self._archived.cards_without_details(self._source.url) if self._wants_details else {}
        )
        return {listing: url for listing, url in cards.items() if self._source.owns(URL(url))}

    def _status(self) -> Status:
        if self.stop and self.stop.status is Status.BLOCKED:
            return Status.BLOCKED
        return Status.COMPLETE if self.manifest.is_covered else Status.PARTIAL
