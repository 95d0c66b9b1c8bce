"""Tables of what changed."""

from house_assets.domain.tables.columns import MARKET, Table, day, flag, integer, number, text
from house_assets.domain.tables.listings import LISTING_KEY, PLACES
from house_assets.domain.tables.market import group_columns

EVENTS = ["listed", "price_cut", "price_rise", "delisted", "relisted"]

LISTING_EVENTS = Table(
    "listing_events",
    "One row per change in a listing.",
    {
        **MARKET,
        "day": day("The day on which the change was first observed.", required=True),
        **LISTING_KEY,
        "event": text(
            ", ".join(f"`{event}`" for event in EVENTS) + ". Delisted doesn't mean sold.",
            isin=EVENTS,
            required=True,
        ),
        "previous_price_cny": integer("The asking price before the event.", gt=0),
        "total_price_cny": integer("The asking price after it. If delisted, the last.", gt=0),
        "is_confirmed": flag("If delisted: true where the portal said so, false if by absence."),
        "days_on_market": integer("Days from its listing to the event.", ge=0, required=True),
        **PLACES,
        "is_parking": flag("A parking space or garage. It is in no statistic.", required=True),
        "is_outlier": flag("Either price is an outlier. It is in no statistic.", required=True),
    },
    key=["market", "day", "portal", "listing_id", "event"],
)

MARKET_ACTIVITY = Table(
    "market_activity",
    "One row per market, week or month, and place, without outliers and parking spaces.",
    {
        **MARKET,
        "period_kind": text("`week` or `month`.", isin=["week", "month"], required=True),
        "period": day("The period's first day. Weeks start on Monday.", required=True),
        **group_columns("market", "district", "business_circle"),
        "inventory": integer(
            "Listings on the period's last fully observed day. Null if it had none.", ge=0
        ),
        "listings_followed": integer(
            "Distinct listings with a portal's id that were seen in the period.",
            ge=0,
            required=True,
        ),
        **{
            f"{event}_count": integer(f"`{event}` events in the period.", ge=0, required=True)
            for event in EVENTS
        },
        "share_with_cut": number(
            "The share of `listings_followed` with at least one cut.", ge=0, le=1
        ),
        "median_cut_share": number(
            "The median cut, as a share of the price before it.", ge=0, le=1
        ),
        "median_cut_cny": number("The median cut, in yuan.", gt=0),
        "median_days_on_market": number(
            "The median `days_on_market` of the listings delisted in the period.", ge=0
        ),
    },
    key=["market", "period_kind", "period", "level", "name", "city", "district"],
)
