"""From cleaned listings to answers about the market."""

from datetime import date

import dagster as dg
import pandas as pd
from pandera.pandas import DataFrameSchema

from house_assets.defs.resources import Data
from house_assets.defs.table_asset import Results, materialize, table_asset
from house_assets.domain.tables import (
    CURRENT_LISTINGS,
    LISTING_EVENTS,
    MARKET_ACTIVITY,
    MARKET_AGGREGATES,
)
from house_assets.market.queries import select_rows


@table_asset(MARKET_AGGREGATES)
def market_aggregates(context: dg.AssetExecutionContext, data: Data) -> Results:
    yield from _from_sql(context, data, MARKET_AGGREGATES)


@table_asset(CURRENT_LISTINGS)
def current_listings(context: dg.AssetExecutionContext, data: Data) -> Results:
    yield from _from_sql(context, data, CURRENT_LISTINGS)


@table_asset(LISTING_EVENTS)
def listing_events(context: dg.AssetExecutionContext, data: Data) -> Results:
    yield from _from_sql(context, data, LISTING_EVENTS)


@table_asset(MARKET_ACTIVITY)
def market_activity(context: dg.AssetExecutionContext, data: Data) -> Results:
    yield from _from_sql(context, data, MARKET_ACTIVITY)


def _from_sql(context: dg.AssetExecutionContext, data: Data, schema: DataFrameSchema) -> Results:
    project = data.project()

    def build(market: str, days: list[date]) -> pd.DataFrame:
        with project.warehouse.reading() as connection:
            return select_rows(connection, str(schema.name), market, days)

    return materialize(context, project, schema, build)
