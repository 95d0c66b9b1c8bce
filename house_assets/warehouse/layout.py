"""The warehouse's own bookkeeping, which lives in a schema apart from the tables."""

from contextlib import closing
from pathlib import Path

import duckdb

from house_assets.domain.errors import HouseAssetsError, NewerFormatError
from house_assets.domain.sql import read_sql

FORMAT_VERSION = 1


def create(path: Path) -> None:
    with closing(duckdb.connect()) as connection:
        # The oldest storage version, so that older clients open the file too.
        connection.execute(f"attach {literal(str(path))} as made (storage_version 'v1.0.0')")
        connection.execute("use made")
        connection.execute(read_sql(__package__, "bookkeeping"))
        connection.execute("insert into _house_assets.format values (?)", [FORMAT_VERSION])


def check_version(connection: duckdb.DuckDBPyConnection, path: Path) -> None:
    try:
        [(version,)] = connection.execute("select version from _house_assets.format").fetchall()
    except duckdb.CatalogException:
        raise HouseAssetsError(
            f"{path} wasn't made by house-assets. Move it away, or use another data folder."
        ) from None
    if version > FORMAT_VERSION:
        raise NewerFormatError(path, version, FORMAT_VERSION)


def literal(text: str) -> str:
    """Text for the few statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"
