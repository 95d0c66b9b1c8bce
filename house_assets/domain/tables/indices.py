"""Tables of how prices move, and of what moves them."""

import pandera.pandas as pa

from house_assets.domain.tables.columns import (
    BASES,
    COUNT,
    MARKET,
    POSITIVE,
    SHARE,
    day,
    integer,
    number,
    table,
    text,
    within_bounds,
)

METHODS = ["stratified", "hedonic", "repeat"]

_BASIS = {"basis": text("`asking` or `sold`.", pa.Check.isin(BASES), required=True)}

PRICE_INDEX = table(
    "price_index",
    "One row per market, basis, method and month: the price of the same homes over time.",
    {
        **MARKET,
        **_BASIS,
        "method": text(
            "`stratified`, `hedonic` or `repeat`.", pa.Check.isin(METHODS), required=True
        ),
        "period": day("The month's first day.", required=True),
        "index_value": number("The first month with enough data is 100.", POSITIVE),
        "low": number("The lower end of its 95% confidence interval.", POSITIVE),
        "high": number("The upper end.", POSITIVE),
        "sample_size": integer(
            "The month's homes that the method could use; for `repeat`, pairs of prices.",
            COUNT,
            required=True,
        ),
        "median_unit_price_cny_per_sqm": number(
            "The plain median of the month's homes, to compare with.", POSITIVE
        ),
        "reason": text("Why there is no value."),
    },
    key=["market", "basis", "method", "period"],
    checks=within_bounds("index_value", "low", "high"),
)

PRICE_DRIVERS = table(
    "price_drivers",
    "One row per market, basis and trait: what it adds to the total price, all else equal.",
    {
        **MARKET,
        **_BASIS,
        "trait": text(
            "`size`, `rooms`, `age`, `lift`, `facing_south`, `floor_band`, `decoration`, "
            "`building_height` or `villa`.",
            required=True,
        ),
        "level": text("Which floor band or decoration."),
        "reference": text("The one that it is compared with."),
        "comparison": text("What is compared, such as `10 years older`.", required=True),
        "effect_share": number("The effect on the price: 0.03 is 3% more.", pa.Check.gt(-1)),
        "low_share": number("The lower end of its 95% confidence interval."),
        "high_share": number("The upper end."),
        "coefficient": number("The effect on the log of the price."),
        "standard_error": number("The coefficient's robust standard error.", COUNT),
        "p_value": number("Two-sided, against no effect.", SHARE),
        "sample_size": integer(
            "Homes that have the trait or, for a quantity, give it.", COUNT, required=True
        ),
        "homes_in_model": integer("Homes in the regression.", POSITIVE, required=True),
        "r_squared": number("The share of the variance in log price that it explains.", SHARE),
        "reason": text("Why there is no effect."),
    },
    key=["market", "basis", "trait", "level"],
    checks=within_bounds("effect_share", "low_share", "high_share"),
)
