"""The folder of archived days: raw/<market>/<day>.sqlite, beside the imported tables."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path

from filelock import FileLock
from zstandard import ZstdError

from house_assets.archive.day import ArchivedDay
from house_assets.archive.files import Files
from house_assets.domain.errors import HouseAssetsError, NewerFormatError
from house_assets.domain.files import replacing
from house_assets.domain.manifest import Imports, Manifest
from house_assets.domain.sql import read_sql
from house_assets.domain.versions import digest

MIGRATIONS: list[str] = []
"""SQL scripts. The first takes a file from format 1 to 2, and so on. Append; never edit."""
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
            with closing(sqlite3.connect(f"{_uri(path)}?mode=rw", 60, uri=True)) as connection:
                _migrate(connection, path)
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

    def imports(self, market: str) -> dict[date, Imports]:
        """What was imported, for each day that has any."""
        manifests = (one for day in self.days(market) for one in self.manifests(market, day))
        return {one.day: one.imports for one in manifests if one.imports}

    def files(self, market: str) -> Files:
        return Files(self._root / market)

    def digests(self, market: str) -> dict[date, str]:
        """For each day, a value that changes whenever what it is parsed from does."""
        own, reused = {}, {}
        for day in self.days(market):
            with self.open(market, day) as archived:
                manifests = archived.manifests().values()
                # Documents are only ever added, so their number tells whether any is new.
                own[day] = digest(
                    [one.model_dump_json(exclude_defaults=True) for one in manifests],
                    archived.document_count(),
                )
            reused[day] = sorted({earlier for one in manifests for earlier in one.reused_days})
        return {day: digest(own[day], [own.get(earlier) for earlier in reused[day]]) for day in own}

    def remove(self, market: str, days: list[date]) -> None:
        for day in days:
            self._path(market, day).unlink()
        in_use = {table.sha256 for one in self.imports(market).values() for table in one.tables}
        self.files(market).keep_only(in_use)
        if not any((self._root / market).iterdir()):
            (self._root / market).rmdir()

    def _path(self, market: str, day: date) -> Path:
        return self._root / market / f"{day}.sqlite"


def _uri(path: Path) -> str:
    """SQLite takes the server of a Windows network path only as a part of the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def _create(path: Path) -> None:
    schema = read_sql(__package__, "day")
    with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as connection:
        connection.executescript(f"begin; {schema} pragma user_version = 1; commit;")


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Each step is one transaction. A new file starts at format 1, so it takes the same steps."""
    latest = 1 + len(MIGRATIONS)
    while (version := connection.execute("pragma user_version").fetchone()[0]) != latest:
        if version > latest:
            raise NewerFormatError(path, version, latest)
        if version < 1:
            raise sqlite3.DatabaseError("it isn't an archived day")
        with FileLock(path.parent.parent / ".migrating.lock"):
            if connection.execute("pragma user_version").fetchone() == (version,):
                step = f"{MIGRATIONS[version - 1]}; pragma user_version = {version + 1}"
                connection.executescript(f"begin; {step}; commit;")
