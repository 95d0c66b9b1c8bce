"""Running a crawl so that Ctrl+C and SIGTERM let it save before it stops."""

import asyncio
import signal
import threading
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

# SIGBREAK exists on Windows alone.
_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)
]


def run_until_signal(work: Coroutine[Any, Any, None]) -> None:
    """Like `asyncio.run`, but a signal cancels the work and then raises KeyboardInterrupt."""

    async def supervised() -> None:
        with _cancelling(task := asyncio.create_task(work)):
            await task

    try:
        asyncio.run(supervised())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None


@contextmanager
def _cancelling(task: asyncio.Task[None]) -> Iterator[None]:
    # Dagster's own handler raises wherever the loop happens to be, where it can be swallowed.
    def cancel(*_: object) -> None:
        task.get_loop().call_soon_threadsafe(task.cancel)

    may_handle = threading.current_thread() is threading.main_thread()
    previous = {number: signal.signal(number, cancel) for number in _SIGNALS if may_handle}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
