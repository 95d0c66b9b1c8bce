"""The table that says how far to trust each day."""

import pandera.pandas as pa

from house_assets.domain.manifest import Status
from house_assets.domain.tables.columns import (
    BASES,
    COUNT,
    PARTITION,
    SHARE,
    SOURCE,
    flag,
    integer,
    number,
    table,
    text,
)

CRAWLS = table(
    "crawls",
    "One row per market, day and source: how much of it was seen, and at what cost.",
    {
        **PARTITION,
        **SOURCE,
        "portal": text("The portal that served the source, or `imports`.", required=True),
        "basis": text(
            "`sold` if the source gave closed deals alone, and else `asking`.",
            pa.Check.isin(BASES),
            required=True,
        ),
        "status": text(
            "`complete` (not blocked, and 99.9% of the portal's total seen), `partial`, "
            "`blocked` or `imported`.",
            pa.Check.isin([status.value for status in Status]),
            required=True,
        ),
        "is_full": flag("Whether this counts as a sight of the whole source.", required=True),
        "listings_expected": integer("The portal's own total for the search.", COUNT),
        "listings_seen": integer("Distinct listings or deals seen.", COUNT, required=True),
        "coverage": number("Seen ÷ expected, at most 1.", SHARE),
        "details_missing": integer("Listings whose detail page is still to be fetched.", COUNT),
        "failed_pages": text("Pages that failed for good, a line each, with the cause."),
        "note": text("What is missing and what to do about it, or why an import is full or not."),
        "requests": integer("HTTP requests sent, over all of the day's runs.", COUNT),
        "retries": integer("How many of them were a further try after a fault.", COUNT),
        "statuses": text("Responses by HTTP status, such as `200: 90, 503: 2, error: 1`."),
        "bytes_received": integer("The size of the responses, decompressed.", COUNT),
        **{
            f"latency_p{rank}_ms": integer(
                f"{rank}% of responses took no longer than this, to two significant figures.", COUNT
            )
            for rank in (50, 95, 99)
        },
    },
    key=["market", "day", "source"],
)
