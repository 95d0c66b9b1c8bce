"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


DataOption = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="DIR",
        help="The data folder. Default: $HOUSE_ASSETS_DATA, or else ./data.",
        show_default=False,
    ),
]
MarketOption = Annotated[
    str | None, typer.Option("--market", metavar="NAME", help="Only this market.")
]
DayOption = Annotated[
    str | None, typer.Option("--day", metavar="DAY", help="Only this day, such as 2026-03-01.")
]
FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print.")
]
