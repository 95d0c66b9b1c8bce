"""Opening the DuckDB file. One process may write to it, and only while no other has it open."""

import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

import duckdb
from filelock import FileLock

from house_assets.domain.errors import HouseAssetsError
from house_assets.domain.files import replacing
from house_assets.domain.folder import DataFolder
from house_assets.warehouse import layout

Connection = duckdb.DuckDBPyConnection

WAIT_SECONDS = 20.0


class BusyError(HouseAssetsError):
    """Another program holds the file."""


class Warehouse:
    def __init__(self, folder: DataFolder, wait_seconds: float = WAIT_SECONDS) -> None:
        self.path = folder.warehouse
        self._folder = folder
        self._wait_seconds = wait_seconds

    def connect(self) -> Connection:
        """A read-only connection for a user, who may keep it as long as they like."""
        if not self.path.exists():
            raise HouseAssetsError(
                f"There is no warehouse at {self.path} yet. Run `house-assets run` to make one, "
                "or name another data folder with --data."
            )
        return self._open(read_only=True)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._turn(), closing(self._open(read_only=True)) as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction."""
        with self._turn(), closing(self._open(read_only=False)) as connection:
            connection.begin()
            yield connection
            connection.commit()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with FileLock(self._folder.lock("warehouse.lock")):
            if not self.path.exists():
                with replacing(self.path) as scratch:
                    layout.create(scratch)
            try:
                yield
            except (duckdb.IOException, duckdb.TransactionException) as error:
                raise HouseAssetsError(f"Can't write {self.path}: {error}") from error

    def _open(self, *, read_only: bool) -> Connection:
        deadline = time.monotonic() + self._wait_seconds
        while True:
            try:
                return self._try_open(read_only=read_only)
            except BusyError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.1)

    def _try_open(self, *, read_only: bool) -> Connection:
        try:
            connection = duckdb.connect(self.path, read_only=read_only)
        except (duckdb.IOException, duckdb.ConnectionException) as error:
            if holder := _holder(error):
                raise BusyError(
                    f"{self.path} is held open by {holder}. Close it there and run again. "
                    "Pages that were fetched are saved, and the tables will catch up."
                ) from None
            raise HouseAssetsError(f"Can't open {self.path}: {error}") from error
        try:
            layout.check_version(connection, self.path)
        except BaseException:
            connection.close()
            raise
        return connection


def _holder(error: duckdb.Error) -> str | None:
    if isinstance(error, duckdb.ConnectionException):
        return "another connection in this process"
    if named := re.search(r"(?:held in|already open in)\s+(.+?\(PID \d+\))", str(error)):
        return named[1]
    return "another program" if re.search(r"\block\b|another process", str(error)) else None
