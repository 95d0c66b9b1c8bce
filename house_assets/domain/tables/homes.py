"""Tables of homes: which adverts are one flat, and what each would be asked for."""

from house_assets.domain.tables.columns import MARKET, Table, integer, number, text, within_bounds
from house_assets.domain.tables.listings import LISTING_KEY

HOMES = Table(
    "homes",
    "One row per market and listing ever seen, with the flat that it advertises.",
    {
        **MARKET,
        **LISTING_KEY,
        "home_id": text("`portal:listing_id` of the flat's first advert.", required=True),
        "advert_count": integer("Listings that share this `home_id`.", gt=0, required=True),
        "link": text(
            "`relisted` or `other_portal`. Null for a flat with one advert.",
            isin=["relisted", "other_portal"],
        ),
        "linked_portal": text("The portal of the advert that this one is closest to."),
        "linked_listing_id": text("That advert's id."),
        "evidence": text("What the two have in common."),
    },
    key=["market", "portal", "listing_id"],
    rules={
        "each_link_has_evidence": lambda rows: (
            (rows["advert_count"] > 1) == rows["evidence"].notna()
        )
    },
)

VALUATIONS = Table(
    "valuations",
    "One row per market and listing on sale now: what it would be asked for, judged without its "
    "own price.",
    {
        **MARKET,
        **LISTING_KEY,
        "total_price_cny": integer("What it asks.", gt=0, required=True),
        "estimate_cny": integer("The estimate of its asking price.", gt=0),
        "low_cny": integer("The lower end of the 80% interval.", gt=0),
        "high_cny": integer("The upper end.", gt=0),
        "gap_share": number("Price ÷ estimate − 1. Negative if it asks less.", ge=-1),
        "based_on": text(
            "The narrowest place that informs it: `community`, `business_circle`, `district`, "
            "`city` or `market`."
        ),
        "comparables": text(
            "Up to five listings with most weight, as `portal:listing_id`, parted by spaces."
        ),
        "reason": text("Why there is no estimate."),
    },
    key=["market", "portal", "listing_id"],
    rules=within_bounds("estimate_cny", "low_cny", "high_cny"),
)

VALUATION_ERRORS = Table(
    "valuation_errors",
    "One row per market and model: its cross-validated error on the homes on sale now.",
    {
        **MARKET,
        "model": text(
            "`valuation`, or the baseline, `community_median`: the median unit price of the "
            "community's other homes × area.",
            isin=["valuation", "community_median"],
            required=True,
        ),
        "home_count": integer("Homes behind the figures.", gt=0, required=True),
        "median_error_share": number("The median of |estimate ÷ price − 1|.", ge=0, required=True),
        "share_within_10_percent": number(
            "Estimates that close to the price.", ge=0, le=1, required=True
        ),
        "share_inside_interval": number("Prices inside their 80% interval.", ge=0, le=1),
    },
    key=["market", "model"],
)
