"""The languages of the report, the dashboard and exported headers."""

import tomllib
from enum import StrEnum
from functools import cache
from importlib.resources import files


class Language(StrEnum):
    ZH = "zh"
    EN = "en"


@cache
def chinese_headers() -> dict[str, str]:
    """By the column's name in the warehouse."""
    return tomllib.loads(files(__package__).joinpath("headers.toml").read_text(encoding="utf-8"))
