"""A market's inbox. What is imported moves out of it, and what is refused stays."""

import re
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from house_assets.domain import clock
from house_assets.domain.folder import DataFolder
from house_assets.domain.versions import digest
from house_assets.imports.saved.clutter import is_hidden

_SETTLING_SECONDS = 1


def inbox_state(folder: DataFolder, market: str) -> str | None:
    """A value that changes with the files that are waiting, or None if there are none."""
    files = []
    for entry in _entries(folder, market):
        for path in [entry, *entry.rglob("*")]:
            with suppress(FileNotFoundError):
                stat = path.stat()
                files.append((str(path), stat.st_size, stat.st_mtime_ns))
    return digest(sorted(files)) if files else None


def settled_entries(folder: DataFolder, market: str) -> list[Path]:
    """Half of a table that is still being copied would read as a whole one, so this waits."""
    state = None
    while state != (state := inbox_state(folder, market)):
        time.sleep(_SETTLING_SECONDS)
    return _entries(folder, market)


def clear(folder: DataFolder, market: str, entries: Iterable[Path], refused: Iterable[str]) -> None:
    done = folder.inbox_done(market) / f"{clock.now():%Y%m%d-%H%M%S}"
    left = "\n".join(refused)
    for entry in entries:
        if not re.search(rf"(?m)^{re.escape(str(entry))}($|[/\\: ])", left):
            done.mkdir(parents=True, exist_ok=True)
            entry.rename(done / entry.name)


def _entries(folder: DataFolder, market: str) -> list[Path]:
    inbox = folder.inbox(market)
    inbox.mkdir(parents=True, exist_ok=True)
    return [entry for entry in sorted(inbox.iterdir()) if not is_hidden(entry.name)]
