"""From the archive to cleaned listings and deals."""

from collections import Counter
from datetime import date
from functools import partial

import dagster as dg
import pandas as pd

from house_assets.clean.listings import clean, reject
from house_assets.clean.sales import clean_sales
from house_assets.defs.resources import Data
from house_assets.defs.table_asset import Results, materialize, table_asset
from house_assets.domain.tables import (
    CLEANED_LISTINGS,
    CRAWLS,
    PARSED_RECORDS,
    REJECTED_RECORDS,
    SALES,
)
from house_assets.market.queries import select_rows
from house_assets.parse.frames import parse_records
from house_assets.pipeline.checks import RECORDS_ADD_UP, account_for
from house_assets.pipeline.crawls import describe_crawls
from house_assets.pipeline.project import Project
from house_assets.warehouse import tables


@table_asset(PARSED_RECORDS)
def parsed_records(context: dg.AssetExecutionContext, data: Data) -> Results:
    project = data.project()
    yield from materialize(
        context, project, PARSED_RECORDS, partial(parse_records, project.archive, project.portals)
    )


@table_asset(CRAWLS)
def crawls(context: dg.AssetExecutionContext, data: Data) -> Results:
    project = data.project()
    yield from materialize(context, project, CRAWLS, partial(describe_crawls, project))


@table_asset(REJECTED_RECORDS)
def rejected_records(context: dg.AssetExecutionContext, data: Data) -> Results:
    project = data.project()

    def build(market: str, days: list[date]) -> pd.DataFrame:
        return reject(_records(project, market, days))

    yield from materialize(context, project, REJECTED_RECORDS, build)


@table_asset(
    CLEANED_LISTINGS,
    dg.AssetCheckSpec(
        RECORDS_ADD_UP,
        asset="cleaned_listings",
        blocking=True,
        description="Cleaned + merged + rejected + sold = parsed, in the partitions remade.",
    ),
)
def cleaned_listings(context: dg.AssetExecutionContext, data: Data) -> Results:
    project, counts = data.project(), Counter[str]()

    def build(market: str, days: list[date]) -> pd.DataFrame:
        records = _records(project, market, days)
        listings = clean(records, project.market(market).unit_price_band)
        counts.update(account_for(records, listings))
        return listings

    yield from materialize(context, project, CLEANED_LISTINGS, build)
    yield dg.AssetCheckResult(check_name=RECORDS_ADD_UP, passed=True, metadata=dict(counts))


@table_asset(SALES)
def sales(context: dg.AssetExecutionContext, data: Data) -> Results:
    project = data.project()

    def build(market: str, _: list[date]) -> pd.DataFrame:
        with project.warehouse.reading() as connection:
            deals = select_rows(connection, "deal_records", market)
        return deals if deals.empty else clean_sales(deals, project.market(market).unit_price_band)

    yield from materialize(context, project, SALES, build)


def _records(project: Project, market: str, days: list[date]) -> pd.DataFrame:
    with project.warehouse.reading() as connection:
        return tables.read(connection, PARSED_RECORDS, market, days)
