"""The assets that fit models. Each imports its libraries only once a market has changed."""

from collections.abc import Callable
from datetime import date
from functools import partial

import dagster as dg
import pandas as pd
from pandera.pandas import DataFrameSchema

from house_assets.defs.resources import Data
from house_assets.defs.table_asset import Results, materialize, table_asset
from house_assets.domain.tables import (
    HOMES,
    PRICE_DRIVERS,
    PRICE_INDEX,
    VALUATION_ERRORS,
    VALUATIONS,
)
from house_assets.market.queries import select_rows
from house_assets.settings import MarketSettings

Method = Callable[[pd.DataFrame, MarketSettings], pd.DataFrame]


@table_asset(HOMES)
def homes(context: dg.AssetExecutionContext, data: Data) -> Results:
    def method(adverts: pd.DataFrame, _: MarketSettings) -> pd.DataFrame:
        from house_assets.market.homes import link_homes

        return link_homes(adverts)

    yield from _fitted(context, data, HOMES, "adverts", method)


@table_asset(PRICE_INDEX)
def price_index(context: dg.AssetExecutionContext, data: Data) -> Results:
    def method(prices: pd.DataFrame, settings: MarketSettings) -> pd.DataFrame:
        from house_assets.market.indices import price_index

        return _by_basis(prices, partial(price_index, least_sample=settings.least_sample))

    yield from _fitted(context, data, PRICE_INDEX, "monthly_prices", method)


@table_asset(PRICE_DRIVERS)
def price_drivers(context: dg.AssetExecutionContext, data: Data) -> Results:
    def method(prices: pd.DataFrame, settings: MarketSettings) -> pd.DataFrame:
        from house_assets.market.drivers import price_drivers

        return _by_basis(prices, partial(price_drivers, least_sample=settings.least_sample))

    yield from _fitted(context, data, PRICE_DRIVERS, "monthly_prices", method)


@table_asset(VALUATIONS)
def valuations(context: dg.AssetExecutionContext, data: Data) -> Results:
    def method(listings: pd.DataFrame, _: MarketSettings) -> pd.DataFrame:
        from house_assets.market.valuation.tables import value_listings

        return value_listings(listings)

    yield from _fitted(context, data, VALUATIONS, "listings_to_value", method)


@table_asset(VALUATION_ERRORS)
def valuation_errors(context: dg.AssetExecutionContext, data: Data) -> Results:
    def method(valued: pd.DataFrame, _: MarketSettings) -> pd.DataFrame:
        from house_assets.market.valuation.tables import valuation_errors

        return valuation_errors(valued)

    yield from _fitted(context, data, VALUATION_ERRORS, "valued_listings", method)


def _fitted(
    context: dg.AssetExecutionContext,
    data: Data,
    schema: DataFrameSchema,
    query: str,
    method: Method,
) -> Results:
    project = data.project()

    def build(market: str, _: list[date]) -> pd.DataFrame:
        with project.warehouse.reading() as connection:
            rows = select_rows(connection, query, market)
        return rows if rows.empty else method(rows, project.market(market)).assign(market=market)

    return materialize(context, project, schema, build)


def _by_basis(prices: pd.DataFrame, method: Callable[[pd.DataFrame], pd.DataFrame]) -> pd.DataFrame:
    results = (method(rows).assign(basis=basis) for basis, rows in prices.groupby("basis"))
    return pd.concat(results, ignore_index=True)
