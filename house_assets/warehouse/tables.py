"""Making the tables from their declarations, and reading and replacing their partitions."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import TYPE_CHECKING

from house_assets.domain.errors import HouseAssetsError
from house_assets.domain.tables import TABLES
from house_assets.domain.tables.columns import Table
from house_assets.domain.versions import digest
from house_assets.warehouse.file import Connection
from house_assets.warehouse.layout import literal

if TYPE_CHECKING:
    import pandas as pd

Days = Sequence[date] | None
"""Some of a market's days, or None for all its rows."""


def outdated(connection: Connection) -> list[Table]:
    """The tables that are missing, or were last defined by another release."""
    query = """
        select name, definition from _house_assets.tables
        where name in (select table_name from duckdb_tables() where schema_name = 'main')
    """
    defined = dict(connection.execute(query).fetchall())
    return [one for one in TABLES if defined.get(one.name) != _fingerprint(one)]


def define_all(connection: Connection) -> None:
    for table in outdated(connection):
        _define(connection, table)


def _define(connection: Connection, table: Table) -> None:
    """Create the table, or give it the columns and comments that it lacks. Its rows stay."""
    name = [table.name]
    exists = connection.execute(
        "from information_schema.tables where table_schema = 'main' and lower(table_name) = ?", name
    ).fetchall()
    is_ours = connection.execute("from _house_assets.tables where name = ?", name).fetchall()
    if exists and not is_ours:
        raise HouseAssetsError(
            f"The warehouse has a table or view of yours called {table.name}, a name that this "
            "release needs. Rename yours, then run again."
        )
    columns = _columns(table)
    if exists:
        making = [f"alter table {table.name} add column if not exists {one}" for one in columns]
    else:
        making = [f"create table {table.name} ({', '.join(columns)})"]
        connection.execute("delete from _house_assets.partitions where table_name = ?", name)
    connection.execute(";".join([*making, *_comments(table)]))
    connection.execute("delete from _house_assets.tables where name = ?", name)
    connection.execute(
        "insert into _house_assets.tables values (?, ?)", [*name, _fingerprint(table)]
    )


def read(connection: Connection, table: Table, market: str, days: Days) -> "pd.DataFrame":
    return fetch(connection, *_in_order(table, market, days)).astype(table.dtypes)


def first_rows(
    connection: Connection, table: Table, market: str, days: Days, limit: int
) -> list[tuple[object, ...]]:
    query, values = _in_order(table, market, days)
    return connection.execute(f"{query} limit {limit}", values).fetchall()


def fetch(connection: Connection, query: str, values: object) -> "pd.DataFrame":
    # By way of Arrow, text never becomes Python objects.
    rows = connection.sql(query, params=values).to_arrow_table()
    frame: pd.DataFrame = rows.to_pandas(date_as_object=False)
    return frame


def count(connection: Connection, table: Table, market: str, days: Days) -> int:
    where, values = _partitions(market, days)
    query = f"select count(*) from {table.name} where {where}"
    return int(connection.execute(query, values).fetchall()[0][0])


def delete(connection: Connection, table: Table, market: str, days: Days) -> None:
    where, values = _partitions(market, days)
    connection.execute(f"delete from {table.name} where {where}", values)


def replace(
    connection: Connection, table: Table, market: str, days: Days, rows: "pd.DataFrame"
) -> None:
    delete(connection, table, market, days)
    if not rows.empty:
        connection.register("new_rows", rows)
        connection.execute(f"insert into {table.name} by name select * from new_rows")
        connection.unregister("new_rows")


def _partitions(market: str, days: Days) -> tuple[str, list[object]]:
    if days is None:
        return "market = ?", [market]
    return f"market = ? and day in ({', '.join('?' * len(days))})", [market, *days]


def _in_order(table: Table, market: str, days: Days) -> tuple[str, list[object]]:
    where, values = _partitions(market, days)
    columns, order = ", ".join(table.columns), ", ".join(table.key)
    return f"select {columns} from {table.name} where {where} order by {order}", values


@cache
def _fingerprint(table: Table) -> str:
    return digest(_columns(table), _comments(table))


def _columns(table: Table) -> list[str]:
    return [f"{name} {column.sql_type}" for name, column in table.columns.items()]


def _comments(table: Table) -> list[str]:
    return [
        f"comment on table {table.name} is {literal(table.description)}",
        *(
            f"comment on column {table.name}.{name} is {literal(column.description)}"
            for name, column in table.columns.items()
        ),
    ]
