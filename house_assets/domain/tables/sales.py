"""The table of closed deals."""

import pandera.pandas as pa

from house_assets.domain.tables.columns import COUNT, MARKET, POSITIVE, day, integer, number, table
from house_assets.domain.tables.listings import LISTING

_NOT_OF_A_DEAL = {"followers", "details_read_on", "sources"}

SALES = table(
    "sales",
    "One row per market and closed deal, however often it was seen.",
    {
        **MARKET,
        "day": day("The first day on which the deal was seen.", required=True),
        "sold_on": day("When it was closed (成交日期). Null unless the very day is known."),
        "sold_month": day("The first day of the month in which it was closed."),
        **{name: column for name, column in LISTING.items() if name not in _NOT_OF_A_DEAL},
        "total_price_cny": integer("The deal's price (成交价). Null unless exact.", POSITIVE),
        "unit_price_cny_per_sqm": number("Total price ÷ area. Null unless exact.", POSITIVE),
        "price_low_cny": integer("The least that the price can be: 100万 for `1**`.", POSITIVE),
        "price_high_cny": integer("The most that it can be: 199万 for `1**`.", POSITIVE),
        "asking_price_cny": integer("What was asked (挂牌价). Null unless given.", POSITIVE),
        "discount_share": number(
            "1 − price ÷ asking price. Negative if it sold for more.", pa.Check.lt(1)
        ),
        "days_to_sell": integer(
            "Days from listing to the deal (成交周期), as given or from two exact dates.", COUNT
        ),
    },
    key=["market", "portal", "listing_id"],
)
