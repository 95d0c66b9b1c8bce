"""Reading pages as they are fetched: in this process at a gentle pace, and else in the pool."""

import asyncio
import time
from concurrent.futures import Future
from contextlib import suppress

from house_assets.crawl import pool
from house_assets.domain.pages import Page, Reading
from house_assets.portals.interface import Portal

# The pool is started once reading has taken this long, and this share of the crawl's time.
_LEAST_SECONDS = 0.4
_LEAST_SHARE = 0.2

_Waiting = list[tuple[pool.Job, asyncio.Future[Reading]]]


class Parsers:
    def __init__(self) -> None:
        self._since, self._spent = time.perf_counter(), 0.0
        self._chunks_out = 0
        self._started: Future[list[Reading]] | None = None
        self._waiting: _Waiting = []

    async def read(self, portal: Portal, page: Page) -> Reading:
        # No page waits for the workers to start.
        if not (self._started and self._started.done()):
            return self._read_here(portal, page)
        answer: asyncio.Future[Reading] = asyncio.get_running_loop().create_future()
        self._waiting.append(((portal, page), answer))
        self._send()
        return await answer

    def _read_here(self, portal: Portal, page: Page) -> Reading:
        before = time.perf_counter()
        reading = portal.read(page)
        self._spent += (now := time.perf_counter()) - before
        is_dear = self._spent > max(_LEAST_SECONDS, _LEAST_SHARE * (now - self._since))
        if is_dear and not self._started and pool.worker_count() > 1:
            self._started = pool.submit([])
        return reading

    def _send(self) -> None:
        """A chunk is whatever came while the workers were busy."""
        if not self._waiting or self._chunks_out > pool.worker_count():
            return
        chunk, self._waiting = self._waiting[: pool.CHUNK_PAGES], self._waiting[pool.CHUNK_PAGES :]
        self._chunks_out += 1
        loop = asyncio.get_running_loop()

        def deliver(future: Future[list[Reading]]) -> None:
            # The crawl may have been stopped, and its loop closed.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._settle, chunk, future)

        pool.submit([job for job, _ in chunk]).add_done_callback(deliver)

    def _settle(self, chunk: _Waiting, future: Future[list[Reading]]) -> None:
        self._chunks_out -= 1
        self._send()
        try:
            readings = pool.result_of([job for job, _ in chunk], future)
        except Exception as error:
            for answer in (one for _, one in chunk if not one.done()):
                answer.set_exception(error)
            return
        for (_, answer), reading in zip(chunk, readings, strict=True):
            if not answer.done():
                answer.set_result(reading)
