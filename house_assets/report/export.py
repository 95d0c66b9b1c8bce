"""A table as a file."""

import csv
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from house_assets.domain.errors import UsageError
from house_assets.domain.files import replacing
from house_assets.warehouse.file import Connection

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_BATCH_ROWS = 10_000


def export(
    connection: Connection, table: str, path: Path, market: str | None, day: date | None
) -> int:
    """Write the table's rows, and return how many there were."""
    if path.suffix.lower() != ".csv":
        raise UsageError(f"Can't export to {path}: the file's name must end in .csv.")
    columns = _select(connection, table, {"market": market, "day": day})
    count = 0
    # Excel takes a file without a BOM for GBK.
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        for row in _rows(connection):
            writer.writerow(map(inert, row))
            count += 1
    return count


def _select(connection: Connection, table: str, filters: dict[str, object]) -> list[str]:
    names = [name for (name,) in connection.execute("show tables").fetchall()]
    if not (found := [name for name in names if name.lower() == table.lower()]):
        raise UsageError(f"There is no table called {table}. The tables are: {', '.join(names)}.")
    quoted = '"' + found[0].replace('"', '""') + '"'
    columns = [column[0] for column in connection.execute(f"from {quoted} limit 0").description]
    given = {name: value for name, value in filters.items() if value is not None}
    if missing := given.keys() - set(columns):
        name = missing.pop()
        raise UsageError(f"{table} has no column {name}, so leave out --{name}.")
    where = " and ".join(f"{name} = ${name}" for name in given) or "true"
    order = ", ".join(name for name in filters if name in columns)
    query = f"from {quoted} where {where}" + (f" order by {order}, columns(*)" if order else "")
    connection.execute(query, given)
    return columns


def _rows(connection: Connection) -> Iterator[tuple[object, ...]]:
    while batch := connection.fetchmany(_BATCH_ROWS):
        yield from batch


def inert(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running an advert's title as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
