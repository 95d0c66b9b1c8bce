"""What an import came to, as small tables to print."""

from collections.abc import Iterator
from datetime import date

from house_assets.domain.sql import read_sql
from house_assets.warehouse.file import Connection


def summarise(
    connection: Connection, market: str, days: list[date]
) -> Iterator[tuple[list[str], list[tuple[object, ...]]]]:
    for part in ("listings", "deals", "rejections"):
        query = read_sql(__package__, f"import_summary/{part}")
        result = connection.execute(query, {"market": market, "days": days})
        if rows := result.fetchall():
            yield [column[0] for column in result.description], rows
