"""A token bucket for each host, shared by every market and run on a data folder."""

import asyncio
import random
import re
import time
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock
from yarl import URL

from house_assets.domain.folder import DataFolder

_JITTER = 0.2


@dataclass(slots=True)
class Bucket:
    """It holds one token, so requests never come in a burst."""

    path: Path
    """A file with the time at which the next token is due."""
    _queue: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def take(self, interval: float) -> None:
        # No slot is booked ahead: after a stall, booked requests would all leave at once.
        async with self._queue:
            while (wait := self._try_take(interval)) > 0:  # noqa: ASYNC110
                await asyncio.sleep(wait)

    def _try_take(self, interval: float) -> float:
        with FileLock(f"{self.path}.lock").acquire(poll_interval=0.001):
            now = time.time()
            due = float(self.path.read_text(encoding="ascii") or 0) if self.path.exists() else 0
            if due <= now:
                gap = interval * random.uniform(1, 1 + _JITTER)
                self.path.write_text(str(now + gap), encoding="ascii")
            return due - now


def bucket_for(folder: DataFolder, url: URL) -> Bucket:
    name = re.sub(r"[^\w.-]", "_", url.host_port_subcomponent or "")
    return Bucket(folder.lock(f"host-{name}"))
