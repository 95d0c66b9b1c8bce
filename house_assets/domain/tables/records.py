"""Tables of text as it was found."""

from house_assets.domain.records import RECORD_FIELDS
from house_assets.domain.tables.columns import PARTITION, SOURCE, Table, day, integer, text

REASONS = {
    "withdrawn": "the portal says that the listing is gone",
    "no_price": "no total price",
    "unit_price_as_total": "a unit price stands in the total's place",
    "inexact_price": "an asking price that is a range or masked",
    "unusable_price": "the total isn't a positive amount",
    "no_area": "no area",
    "unusable_area": "the area isn't between 1 and 100,000 m²",
}

DETAILS_READ_ON = {"details_read_on": day("The day on which the detail page was fetched.")}

_RECORD = {
    **PARTITION,
    **SOURCE,
    "record_number": integer("The record's place in its partition, from 1.", required=True),
    "document": text("The archived page or file in which the record was found.", required=True),
    "document_row": integer("Its row there, if that is a table."),
    **{name: text(description) for name, description in RECORD_FIELDS.items()},
    **DETAILS_READ_ON,
}
_KEY = ["market", "day", "record_number"]

PARSED_RECORDS = Table(
    "parsed_records",
    "One row per sighting of a listing or deal, as text: a card with its detail page, or a row.",
    _RECORD,
    key=_KEY,
)

REJECTED_RECORDS = Table(
    "rejected_records",
    "One row per parsed record that is no usable listing or deal, with the text as found.",
    {
        **PARTITION,
        "reason": text(
            "; ".join(f"`{reason}`: {meaning}" for reason, meaning in REASONS.items()) + ".",
            isin=list(REASONS),
            required=True,
        ),
        **_RECORD,
    },
    key=_KEY,
)
