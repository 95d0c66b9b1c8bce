"""The folder of archived days: raw/<market>/<day>.sqlite."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path

from zstandard import ZstdError

from house_assets.archive.day import ArchivedDay
from house_assets.domain.errors import HouseAssetsError, NewerFormatError
from house_assets.domain.files import replacing
from house_assets.domain.manifest import Manifest
from house_assets.domain.sql import read_sql

FORMAT_VERSION = 1
_DAY_FILES = "[12][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9].sqlite"


class Archive:
    def __init__(self, root: Path) -> None:
        self._root = root

    def markets(self) -> list[str]:
        return sorted({path.parent.name for path in self._root.glob(f"*/{_DAY_FILES}")})

    def days(self, market: str) -> list[date]:
        paths = (self._root / market).glob(_DAY_FILES)
        return sorted(date.fromisoformat(path.stem) for path in paths)

    def has(self, market: str, day: date) -> bool:
        return self._path(market, day).exists()

    @contextmanager
    def open(self, market: str, day: date, *, create: bool = False) -> Iterator[ArchivedDay]:
        path = self._path(market, day)
        try:
            if create and not path.exists():
                _create(path)
            # Opened to write even by readers, who may have to roll back a killed run's batch.
            with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", 60, uri=True)) as connection:
                (version,) = connection.execute("pragma user_version").fetchone()
                if version > FORMAT_VERSION:
                    raise NewerFormatError(path, version, FORMAT_VERSION)
                yield ArchivedDay(connection)
        except (sqlite3.DatabaseError, ZstdError) as error:
            raise HouseAssetsError(
                f"Can't use {path}: {error}. If the disk is full, free some space and run again. "
                "If the file is damaged, restore it from a backup or move it away."
            ) from error

    def manifests(self, market: str, day: date) -> list[Manifest]:
        if not self.has(market, day):
            return []
        with self.open(market, day) as archived:
            return list(archived.manifests().values())

    def digests(self, market: str) -> dict[date, str]:
        """For each day, a value that changes whenever what it is parsed from does."""
        found = {}
        for day in self.days(market):
            with self.open(market, day) as archived:
                found[day] = archived.digest()
        return found

    def _path(self, market: str, day: date) -> Path:
        return self._root / market / f"{day}.sqlite"


def _create(path: Path) -> None:
    schema = read_sql(__package__, "day")
    with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as connection:
        connection.executescript(f"begin; {schema} pragma user_version = {FORMAT_VERSION}; commit;")
