"""What each stored partition was made from."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from house_assets.warehouse.file import Connection


class Stamp(NamedTuple):
    input_hash: str
    code_version: str


Stamps = Mapping[date | None, Stamp]
"""A table's stamps for one market, by day. A table that spans days has one, under None."""


def read(connection: Connection, market: str) -> Mapping[str, Stamps]:
    rows = connection.execute(
        "select table_name, day, input_hash, code_version from _house_assets.partitions "
        "where market = ? order by day",
        [market],
    )
    ledger: dict[str, dict[date | None, Stamp]] = defaultdict(dict)
    for table, day, *stamp in rows.fetchall():
        ledger[table][day] = Stamp(*stamp)
    return ledger


def write(
    connection: Connection, table: str, market: str, stamps: Mapping[date | None, Stamp | None]
) -> None:
    """A partition that was made from nothing gets no stamp, like one that was never made."""
    connection.executemany(
        "delete from _house_assets.partitions "
        "where table_name = ? and market = ? and day is not distinct from ?",
        [(table, market, day) for day in stamps],
    )
    if rows := [(table, market, day, *stamp) for day, stamp in stamps.items() if stamp]:
        connection.executemany("insert into _house_assets.partitions values (?, ?, ?, ?, ?)", rows)


def days_by_market(connection: Connection) -> dict[str, list[date]]:
    query = "select market, list(distinct day) from _house_assets.partitions where day is not null"
    return dict(connection.execute(f"{query} group by market").fetchall())


def forget(connection: Connection, market: str, days: list[date] | None) -> None:
    connection.execute(
        "delete from _house_assets.partitions "
        "where market = $market and coalesce(list_contains($days::date[], day), $days is null)",
        {"market": market, "days": days},
    )


def make_stale(connection: Connection) -> None:
    connection.execute("update _house_assets.partitions set input_hash = ''")
