"""A page of the rows that a filter chooses, in an order that is the same every time."""

from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa
from pandera.pandas import DataFrameSchema

from house_assets.report.queries import Row, fetch_rows, sql
from house_assets.report.web.filters import SORTS, Listings, Paging
from house_assets.warehouse.file import Connection

_ON_SALE = "select *, true as is_on_sale from current_listings where market = $market"
_KEY = "portal || ':' || listing_id"


class Page(NamedTuple):
    rows: list[Row]
    total: int


def table_page(
    connection: Connection, schema: DataFrameSchema, market: str, chosen: Paging
) -> Page:
    where, values = chosen.where()
    table, order = schema.name, ", ".join(schema.unique or [])
    ids, total = _ids(
        connection, "rowid", f"{table} where {where}", order, chosen, values | {"market": market}
    )
    query = f"from {table} where rowid in (select unnest($ids::bigint[])) order by {order}"
    return Page(fetch_rows(connection, query, ids=ids), total)


def listings_page(connection: Connection, market: str, chosen: Listings) -> Page:
    source, order, values = _chosen_listings(market, chosen)
    keys, total = _ids(connection, _KEY, source, order, chosen, values)
    return Page(listings_by_key(connection, market, keys, chosen.status), total)


def listings_by_key(
    connection: Connection, market: str, keys: Sequence[str], status: str = "all"
) -> list[Row]:
    """The listings named `portal:listing_id`, in that order."""
    wanted = "listing_id in (select unnest($ids::text[]))"
    query = f"select *, {_KEY} as key from ({_listings(status, wanted)})"
    rows = fetch_rows(connection, query, market=market, ids=[key.partition(":")[2] for key in keys])
    found = {row.pop("key"): row for row in rows}
    return [found[key] for key in keys if key in found]


def all_listings(connection: Connection, market: str, chosen: Listings) -> pa.RecordBatchReader:
    """The rows of every page."""
    source, order, values = _chosen_listings(market, chosen)
    query = f"from {source} order by {order}"
    return connection.sql(query, params=values).to_arrow_reader()


def _chosen_listings(market: str, chosen: Listings) -> tuple[str, str, dict[str, object]]:
    where, values = chosen.where()
    order = f"{SORTS[chosen.sort]}, portal, listing_id"
    return f"({_listings(chosen.status)}) where {where}", order, values | {"market": market}


def _listings(status: str, where: str = "true") -> str:
    parts = {"on_sale": _ON_SALE, "withdrawn": sql("withdrawn_listings")}
    chosen = " union all by name ".join(
        f"({part})" for name, part in parts.items() if status in {name, "all"}
    )
    return f"with chosen as (from ({chosen}) where {where})\n{sql('listings')}"


def _ids(
    connection: Connection,
    key: str,
    source: str,
    order: str,
    page: Paging,
    values: dict[str, object],
) -> tuple[list[str], int]:
    """Only the keys are sorted and skipped, since whole rows would take ten times as long."""
    query = f"""
        select count(*) as total, list({key} order by {order})[$first:$last] as ids from {source}
    """
    bounds = {"first": page.offset + 1, "last": page.offset + page.limit}
    [found] = fetch_rows(connection, query, **values, **bounds)
    return found["ids"] or [], found["total"]
