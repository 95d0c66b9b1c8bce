"""The day to which an imported file belongs: that of its capture, never of its listings."""

import re
from contextlib import suppress
from datetime import date

import pandas as pd

from house_assets.domain import clock

EARLIEST = date(2000, 1, 1)
_SPELLED = r"(20\d\d) ?[-_.年 ] ?(\d\d?) ?[-_.月 ] ?(\d\d?)"
# Perhaps with the time of day. A longer or shorter run of digits is an id.
_RUN_TOGETHER = r"(20\d\d)(\d\d)(\d\d)(?:\d{4}|\d{6})?"


def day_in_name(name: str) -> date | None:
    """The full date in a file's own name, or else in that of the zip around it."""
    *around, own = re.split(r"[/\\]", name)
    zips = (part for part in reversed(around) if part.lower().endswith(".zip"))
    return next(filter(None, map(only_day, [own, *zips])), None)


def only_day(text: str) -> date | None:
    days = set()
    for pattern in (_SPELLED, _RUN_TOGETHER):
        for found in re.finditer(rf"(?<!\d){pattern}(?!\d)", text):
            with suppress(ValueError):
                days.add(date(*map(int, found.groups())))
    return days.pop() if len(days) == 1 and min(days) <= clock.today() else None


def row_days(records: pd.DataFrame) -> pd.Series:
    """A row that doesn't say when it was captured goes with the one above it."""
    return records["captured_on"].ffill().bfill()
