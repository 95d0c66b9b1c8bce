"""How a request reaches the warehouse."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb
from fastapi import HTTPException, Request

from house_assets.domain.errors import HouseAssetsError, StaleTablesError
from house_assets.report.queries import Row, fetch_rows, sql
from house_assets.warehouse.file import Connection
from house_assets.warehouse.glances import Glances


@contextmanager
def glance(request: Request, market: str | None = None) -> Iterator[Connection]:
    glances: Glances = request.app.state.glances
    try:
        with glances.glance() as connection:
            query = "from crawls where market = ? limit 1"
            if market is not None and not connection.execute(query, [market]).fetchall():
                raise HTTPException(404, f"market: there is no data for {market}.")
            yield connection
    except duckdb.CatalogException:
        raise HTTPException(503, str(StaleTablesError())) from None
    except HouseAssetsError as error:
        raise HTTPException(503, str(error)) from None


def list_markets(request: Request) -> list[Row]:
    if not request.app.state.glances.warehouse.path.exists():
        return []
    with glance(request) as connection:
        return fetch_rows(connection, sql("markets"))
