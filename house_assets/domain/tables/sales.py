"""The table of closed deals."""

from house_assets.domain.tables.columns import MARKET, Table, day, integer, number
from house_assets.domain.tables.listings import LISTING

_NOT_OF_A_DEAL = {"followers", "details_read_on", "sources"}

SALES = Table(
    "sales",
    "One row per market and closed deal, however often it was seen.",
    {
        **MARKET,
        "day": day("The first day on which the deal was seen.", required=True),
        "sold_on": day("When it was closed (成交日期). Null unless the very day is known."),
        "sold_month": day("The first day of the month in which it was closed."),
        **{name: column for name, column in LISTING.items() if name not in _NOT_OF_A_DEAL},
        "total_price_cny": integer("The deal's price (成交价). Null unless exact.", gt=0),
        "unit_price_cny_per_sqm": number("Total price ÷ area. Null unless exact.", gt=0),
        "price_low_cny": integer("The least that the price can be: 100万 for `1**`.", gt=0),
        "price_high_cny": integer("The most that it can be: 199万 for `1**`.", gt=0),
        "asking_price_cny": integer("What was asked (挂牌价). Null unless given.", gt=0),
        "discount_share": number("1 − price ÷ asking price. Negative if it sold for more.", lt=1),
        "days_to_sell": integer(
            "Days from listing to the deal (成交周期), as given or from two exact dates.", ge=0
        ),
    },
    key=["market", "portal", "listing_id"],
)
