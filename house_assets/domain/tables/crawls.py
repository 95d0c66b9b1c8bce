"""The table that says how far to trust each day."""

from house_assets.domain.manifest import Status
from house_assets.domain.tables.columns import (
    BASES,
    PARTITION,
    SOURCE,
    Table,
    flag,
    integer,
    number,
    text,
)

CRAWLS = Table(
    "crawls",
    "One row per market, day and source: how much of it was seen, and at what cost.",
    {
        **PARTITION,
        **SOURCE,
        "portal": text("The portal that served the source, or `imports`.", required=True),
        "basis": text(
            "`sold` if the source gave closed deals alone, and else `asking`.",
            isin=BASES,
            required=True,
        ),
        "status": text(
            "`complete` (not blocked, and 99.9% of the portal's total seen), `partial`, "
            "`blocked` or `imported`.",
            isin=[status.value for status in Status],
            required=True,
        ),
        "is_full": flag("Whether this counts as a sight of the whole source.", required=True),
        "listings_expected": integer("The portal's own total for the search.", ge=0),
        "listings_seen": integer("Distinct listings or deals seen.", ge=0, required=True),
        "coverage": number("Seen ÷ expected, at most 1.", ge=0, le=1),
        "details_missing": integer("Listings whose detail page is still to be fetched.", ge=0),
        "failed_pages": text("Pages that failed for good, a line each, with the cause."),
        "note": text("What is missing and what to do about it, or why an import is full or not."),
        "requests": integer("HTTP requests sent, over all of the day's runs.", ge=0),
        "retries": integer("How many of them were a further try after a fault.", ge=0),
        "statuses": text("Responses by HTTP status, such as `200: 90, 503: 2, error: 1`."),
        "bytes_received": integer("The size of the responses, decompressed.", ge=0),
        **{
            f"latency_p{rank}_ms": integer(
                f"{rank}% of responses took no longer than this, to two significant figures.", ge=0
            )
            for rank in (50, 95, 99)
        },
    },
    key=["market", "day", "source"],
)
