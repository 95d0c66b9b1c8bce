"""Valuing homes that a user describes, against a market's listings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from house_assets.clean.listings import describe
from house_assets.domain.errors import HouseAssetsError, UnreadableError
from house_assets.domain.records import RECORD_FIELDS
from house_assets.imports.found import FoundTable, Refusal
from house_assets.imports.tables import TableReading, read_table
from house_assets.imports.walk import find
from house_assets.market.queries import select_rows
from house_assets.market.valuation import known_homes, value_homes
from house_assets.pipeline.project import Project
from house_assets.warehouse import ledger

_REPEATED = ["listing_id", "community", "area_sqm", "total_price_cny"]


@dataclass(frozen=True, slots=True)
class Valued:
    homes: pd.DataFrame
    """A row for each record. Its `comparables` are positions in `known`."""
    known: pd.DataFrame


def read_homes(
    path: Path, columns: Mapping[str, str], show: Callable[[str, TableReading], None]
) -> pd.DataFrame:
    """The records of every table at the path."""
    tables = []
    for found in find([path]):
        try:
            if isinstance(found, Refusal):
                raise UnreadableError(found.cause)
            if isinstance(found, FoundTable):
                reading = read_table(found.name, found.content, columns, needs_price=False)
                show(found.name, reading)
                # Rows under a repeated header are read apart, while each sheet numbers its own.
                records = reading.records
                tables.append(records.sort_values("row") if records["row"].is_unique else records)
        except UnreadableError as error:
            raise HouseAssetsError(f"Can't read {found.name}: {str(error).rstrip('.')}.") from None
    if not tables:
        raise HouseAssetsError(f"{path} holds no table. Saved pages are valued by importing them.")
    return pd.concat(tables, ignore_index=True)


def one_home(fields: Mapping[str, str]) -> pd.DataFrame:
    """The record of a home whose fields were typed."""
    return pd.DataFrame([fields], columns=list(RECORD_FIELDS), dtype="str").assign(row=1)


def value_records(project: Project, market: str, records: pd.DataFrame) -> Valued:
    listings = _listings(project, market)
    known, last_day = known_homes(listings), listings["day"].max()
    homes = describe(records.assign(day=pd.Timestamp(last_day).as_unit("ns"))).assign(day=last_day)
    # A row that is one of the market's own listings must not be told its own price.
    home_ids = listings.drop_duplicates("listing_id").set_index("listing_id")["home_id"]
    valued = value_homes(homes.assign(home_id=homes["listing_id"].map(home_ids)), known)
    return Valued(records[["row"]].join([homes[_REPEATED], valued]), known)


def _listings(project: Project, market: str) -> pd.DataFrame:
    with project.warehouse.connect() as connection:
        if project.archive.days(market) and not ledger.read(connection, market)["homes"]:
            raise HouseAssetsError(
                f"{market}'s tables are behind its archive. Run `house-assets rebuild` first."
            )
        listings = select_rows(connection, "listings_to_value", market)
    if listings.empty:
        raise HouseAssetsError(f"{market} has no listing on sale to compare a home with.")
    return listings
