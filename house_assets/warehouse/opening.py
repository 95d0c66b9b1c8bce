"""Opening the DuckDB file, and saying why it can't be."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from house_assets.domain.errors import FIRST_STEPS, HouseAssetsError
from house_assets.settings import DEMO
from house_assets.warehouse import layout

THIS_PROCESS = "another connection in this process"
_CATALOG = "house"
_files_seen: dict[Path, list[int]] = {}


class BusyError(HouseAssetsError):
    def __init__(self, path: Path, holder: str) -> None:
        super().__init__(f"{path} is held open by {holder}. Close it there, then try again.")
        self.holder = holder


def connect(path: Path) -> DuckDBPyConnection:
    """Read-only, apart from the engine that runs use."""
    with _explained(path):
        connection = duckdb.connect(_name_of(path), read_only=True)
    with ExitStack() as on_failure:
        on_failure.callback(connection.close)
        layout.check_version(connection, path)
        on_failure.pop_all()
    return connection


def _name_of(path: Path) -> str:
    """DuckDB gives all connections to one name the same engine, even once the file is swapped.

    So each file that has been at this path gets a spelling of its own.
    """
    seen, file = _files_seen.setdefault(path, []), path.stat().st_ino
    if file not in seen:
        seen.append(file)
    swaps = seen.index(file)
    return f"duckdb:{path.parent}{'/.' * swaps}/{path.name}" if swaps else str(path)


@contextmanager
def attached(path: Path, *, read_only: bool) -> Iterator[DuckDBPyConnection]:
    """A run opens the file dozens of times, and starting an engine takes most of each."""
    engine = _engine(path)
    with _explained(path):
        mode = " (read_only)" if read_only else ""
        engine.execute(f"attach {layout.literal(str(path))} as {_CATALOG}{mode}")
    try:
        with closing(cursor(engine)) as connection:
            layout.check_version(connection, path)
            yield connection
    finally:
        engine.execute(f"detach {_CATALOG}")


def cursor(connection: DuckDBPyConnection) -> DuckDBPyConnection:
    """Another connection to a file that is attached."""
    return connection.cursor().execute(f"use {_CATALOG}")


@lru_cache(maxsize=1)
def _engine(path: Path) -> DuckDBPyConnection:
    return duckdb.connect(config={"temp_directory": f"{path}.tmp"})


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    if not path.exists():
        demo = path.parent / DEMO
        step = (
            f"For the demo's, add --data {demo}"
            if (demo / path.name).exists()
            else f"{FIRST_STEPS} Or name another data folder with --data."
        )
        raise HouseAssetsError(f"There is no warehouse at {path} yet. {step}")
    try:
        yield
    except duckdb.Error as error:
        if holder := _holder(error):
            raise BusyError(path, holder) from None
        raise HouseAssetsError(
            f"Can't open {path}: {error} If it is damaged, move it away and run "
            "`house-assets rebuild`."
        ) from error


def _holder(error: duckdb.Error) -> str | None:
    if isinstance(error, duckdb.ConnectionException) or "file handle conflict" in str(error):
        return THIS_PROCESS
    if named := re.search(r"(?:held in|already open in)\s+(.+?\(PID \d+\))", str(error)):
        return named[1]
    return "another program" if re.search(r"\block\b|another process", str(error)) else None
