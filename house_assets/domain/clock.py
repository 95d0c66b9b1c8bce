"""Days are China's, wherever the program runs."""

import os
from datetime import date, datetime
from zoneinfo import ZoneInfo

from house_assets.domain.errors import UsageError

TIMEZONE = "Asia/Shanghai"
TODAY_VARIABLE = "HOUSE_ASSETS_TODAY"
FIRST_DAY = date(2026, 1, 1)


def now() -> datetime:
    return datetime.now(ZoneInfo(TIMEZONE))


def today() -> date:
    if not (given := os.environ.get(TODAY_VARIABLE)):
        return now().date()
    return read_day(given, TODAY_VARIABLE)


def read_day(text: str, name: str) -> date:
    """A day typed year first, for the option or variable called `name`."""
    for pattern in ("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日"):
        try:
            return datetime.strptime(text.strip(), pattern).date()  # noqa: DTZ007
        except ValueError:
            continue
    raise UsageError(f"{name} must be a day such as 2026-03-01, not {text!r}.")
