"""Single values, made safe for the format that they are written in."""

import math
from decimal import Decimal

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def inert(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running an advert's title as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def json_value(value: object) -> object:
    """JSON has no NaN, and no decimal."""
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    return value
