"""Tables of how prices move, and of what moves them."""

from house_assets.domain.tables.columns import (
    BASES,
    MARKET,
    Table,
    day,
    integer,
    number,
    text,
    within_bounds,
)

METHODS = ["stratified", "hedonic", "repeat"]

_BASIS = {"basis": text("`asking` or `sold`.", isin=BASES, required=True)}

PRICE_INDEX = Table(
    "price_index",
    "One row per market, basis, method and month: the price of the same homes over time.",
    {
        **MARKET,
        **_BASIS,
        "method": text("`stratified`, `hedonic` or `repeat`.", isin=METHODS, required=True),
        "period": day("The month's first day.", required=True),
        "index_value": number("The first month with enough data is 100.", gt=0),
        "low": number("The lower end of its 95% confidence interval.", gt=0),
        "high": number("The upper end.", gt=0),
        "sample_size": integer(
            "The month's homes that the method could use; for `repeat`, pairs of prices.",
            ge=0,
            required=True,
        ),
        "median_unit_price_cny_per_sqm": number(
            "The plain median of the month's homes, to compare with.", gt=0
        ),
        "reason": text("Why there is no value."),
    },
    key=["market", "basis", "method", "period"],
    rules=within_bounds("index_value", "low", "high"),
)

PRICE_DRIVERS = Table(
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
        "effect_share": number("The effect on the price: 0.03 is 3% more.", gt=-1),
        "low_share": number("The lower end of its 95% confidence interval."),
        "high_share": number("The upper end."),
        "coefficient": number("The effect on the log of the price."),
        "standard_error": number("The coefficient's robust standard error.", ge=0),
        "p_value": number("Two-sided, against no effect.", ge=0, le=1),
        "sample_size": integer(
            "Homes that have the trait or, for a quantity, give it.", ge=0, required=True
        ),
        "homes_in_model": integer("Homes in the regression.", gt=0, required=True),
        "r_squared": number("The share of the variance in log price that it explains.", ge=0, le=1),
        "reason": text("Why there is no effect."),
    },
    key=["market", "basis", "trait", "level"],
    rules=within_bounds("effect_share", "low_share", "high_share"),
)
