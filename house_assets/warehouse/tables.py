"""Making the tables from their schemas, and reading and replacing their partitions."""

from collections.abc import Sequence
from datetime import date
from functools import cache

import pandas as pd
from pandera.pandas import DataFrameSchema

from house_assets.domain.errors import HouseAssetsError
from house_assets.domain.tables import TABLES
from house_assets.domain.tables.columns import dtypes, kinds
from house_assets.domain.versions import digest
from house_assets.warehouse.file import Connection
from house_assets.warehouse.layout import literal

Days = Sequence[date] | None
"""Some of a market's days, or None for all its rows."""


def outdated(connection: Connection) -> list[DataFrameSchema]:
    """The tables that are missing, or were last defined by another release."""
    query = """
        select name, definition from _house_assets.tables
        where name in (select table_name from duckdb_tables() where schema_name = 'main')
    """
    defined = dict(connection.execute(query).fetchall())
    return [one for one in TABLES if defined.get(one.name) != _fingerprint(str(one.name))]


def require_current(connection: Connection) -> None:
    if outdated(connection):
        raise HouseAssetsError(
            "The tables are from an earlier release. Run `house-assets rebuild` to update them."
        )


def define_all(connection: Connection) -> None:
    for schema in outdated(connection):
        _define(connection, schema)


def _define(connection: Connection, schema: DataFrameSchema) -> None:
    """Create the table, or give it the columns and comments that it lacks. Its rows stay."""
    name = [schema.name]
    exists = connection.execute(
        "from information_schema.tables where table_schema = 'main' and lower(table_name) = ?", name
    ).fetchall()
    is_ours = connection.execute("from _house_assets.tables where name = ?", name).fetchall()
    if exists and not is_ours:
        raise HouseAssetsError(
            f"The warehouse has a table or view of yours called {schema.name}, a name that this "
            "release needs. Rename yours, then run again."
        )
    if not exists:
        connection.execute("delete from _house_assets.partitions where table_name = ?", name)
    connection.execute(";".join(_definition(schema)))
    connection.execute("delete from _house_assets.tables where name = ?", name)
    connection.execute(
        "insert into _house_assets.tables values (?, ?)", [*name, _fingerprint(str(schema.name))]
    )


def read(
    connection: Connection,
    schema: DataFrameSchema,
    market: str,
    days: Days,
    limit: int | None = None,
) -> pd.DataFrame:
    where, values = _partitions(market, days)
    columns, order = ", ".join(schema.columns), ", ".join(schema.unique or ["all"])
    query = f"select {columns} from {schema.name} where {where} order by {order} limit ?"
    return fetch(connection, query, [*values, limit]).astype(dtypes(schema))


def fetch(connection: Connection, query: str, values: object) -> pd.DataFrame:
    # By way of Arrow, text never becomes Python objects.
    table = connection.sql(query, params=values).to_arrow_table()
    frame: pd.DataFrame = table.to_pandas(date_as_object=False)
    return frame


def count(connection: Connection, schema: DataFrameSchema, market: str, days: Days) -> int:
    where, values = _partitions(market, days)
    query = f"select count(*) from {schema.name} where {where}"
    return int(connection.execute(query, values).fetchall()[0][0])


def delete(connection: Connection, schema: DataFrameSchema, market: str, days: Days) -> None:
    where, values = _partitions(market, days)
    connection.execute(f"delete from {schema.name} where {where}", values)


def replace(
    connection: Connection, schema: DataFrameSchema, market: str, days: Days, rows: pd.DataFrame
) -> None:
    delete(connection, schema, market, days)
    if not rows.empty:
        connection.register("new_rows", rows)
        connection.execute(f"insert into {schema.name} by name select * from new_rows")
        connection.unregister("new_rows")


def _partitions(market: str, days: Days) -> tuple[str, list[object]]:
    if days is None:
        return "market = ?", [market]
    return f"market = ? and day in ({', '.join('?' * len(days))})", [market, *days]


@cache
def _fingerprint(table: str) -> str:
    return digest(_definition(next(one for one in TABLES if one.name == table)))


def _definition(schema: DataFrameSchema) -> list[str]:
    table = schema.name
    columns = [f"{name} {kind.sql_type}" for name, kind in kinds(schema).items()]
    return [
        f"create table if not exists {table} ({', '.join(columns)})",
        *(f"alter table {table} add column if not exists {column}" for column in columns),
        f"comment on table {table} is {literal(str(schema.description))}",
        *(
            f"comment on column {table}.{name} is {literal(column.description)}"
            for name, column in schema.columns.items()
        ),
    ]
