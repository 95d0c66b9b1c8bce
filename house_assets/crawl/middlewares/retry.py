"""Try again after a fault that may pass."""

from dataclasses import replace

from tenacity import (
    AsyncRetrying,
    retry_if_exception_type,
    stop_after_attempt,
    wait_exponential,
    wait_random,
)

from house_assets.crawl.messages import Fetch, Middleware, Request, Response, TransientError

_FIRST_WAIT_SECONDS = 0.2


def retry(retries: int) -> Middleware:
    async def middleware(request: Request, fetch: Fetch) -> Response:
        async for attempt in AsyncRetrying(
            retry=retry_if_exception_type(TransientError),
            stop=stop_after_attempt(retries + 1),
            wait=wait_exponential(_FIRST_WAIT_SECONDS, max=30)
            + wait_random(0, _FIRST_WAIT_SECONDS),
            reraise=True,
        ):
            with attempt:
                response = await fetch(replace(request, attempt=attempt.retry_state.attempt_number))
        return response

    return middleware
