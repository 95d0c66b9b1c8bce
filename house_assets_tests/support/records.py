"""Parsed records with invented values."""

from datetime import date

import pandas as pd

from house_assets.clean.listings import clean
from house_assets.domain.tables import CLEANED_LISTINGS, PARSED_RECORDS
from house_assets.pipeline.checks import schema_of

_USUAL = {
    "market": "m",
    "day": date(2026, 3, 2),
    "source": "s",
    "document": "d",
    "portal": "lianjia",
    "total_price": "560万",
    "area": "90平米",
}


def records(*rows):
    filled = [
        _USUAL | {"record_number": number, "listing_id": f"L{number:03}"} | row
        for number, row in enumerate(rows, start=1)
    ]
    types = PARSED_RECORDS.dtypes
    return pd.DataFrame(filled, columns=list(types), dtype=object).astype(types)


def cleaned(*rows, **options):
    """The rows as dicts, with None for whatever is missing."""
    listings = schema_of(CLEANED_LISTINGS).validate(clean(records(*rows), **options))
    return listings.astype(object).where(listings.notna(), None).to_dict("records")
