"""Count and log every request that is sent."""

import time
from collections.abc import Callable

from house_assets.crawl.messages import Fetch, Middleware, PageError, Request, Response
from house_assets.domain.traffic import Traffic


def tally(traffic: Traffic, log: Callable[[str], None]) -> Middleware:
    async def middleware(request: Request, fetch: Fetch) -> Response:
        traffic.requests += 1
        traffic.retries += request.attempt > 1
        label, started = f"GET {request.url} (try {request.attempt})", time.perf_counter()
        try:
            response = await fetch(request)
        except PageError as error:
            traffic.statuses["error"] += 1
            log(f"{label}: {error}")
            raise
        page, milliseconds = response.page, (time.perf_counter() - started) * 1000
        traffic.add_response(page.status, len(page.body), milliseconds)
        log(f"{label}: {page.status}, {len(page.body)} bytes, {milliseconds:.0f} ms")
        return response

    return middleware
