"""Tables of statistics."""

from house_assets.domain.tables.columns import PARTITION, Column, Table, flag, integer, number, text

_STATISTICS = {"median": "Median", "mean": "Mean", "p25": "Lower quartile", "p75": "Upper quartile"}
_PRICES = {
    "unit_price_cny_per_sqm": "the unit price, in yuan per m²",
    "total_price_cny": "the asking price, in yuan",
}


def group_columns(*levels: str) -> dict[str, Column]:
    return {
        "level": text(
            "What is grouped by: " + ", ".join(f"`{level}`" for level in levels) + ".",
            isin=levels,
            required=True,
        ),
        "name": text("The group. Listings that lack the field are in none.", required=True),
        "city": text("The city of a place, since names repeat across cities."),
        "district": text("The district of a place, since names repeat across districts."),
    }


MARKET_AGGREGATES = Table(
    "market_aggregates",
    "One row per market, day and group: asking prices, without outliers and parking spaces.",
    {
        **PARTITION,
        **group_columns("market", "district", "business_circle", "community", "rooms", "area_band"),
        "is_full": flag(
            "Whether the whole market was seen that day. If not, the count isn't the supply.",
            required=True,
        ),
        "listing_count": integer("Listings behind the statistics.", gt=0, required=True),
        **{
            f"{statistic}_{price}": number(f"{label} of {meaning}.", gt=0, required=True)
            for price, meaning in _PRICES.items()
            for statistic, label in _STATISTICS.items()
        },
    },
    key=["market", "day", "level", "name", "city", "district"],
)
