from pathlib import Path
from typing import Annotated

import typer

from house_assets.cli.options import DataOption, DayOption, MarketOption
from house_assets.cli.output import say
from house_assets.domain import clock
from house_assets.domain.folder import DataFolder


def export(
    table: Annotated[str, typer.Argument(metavar="TABLE", help="Such as current_listings.")],
    destination: Annotated[Path, typer.Argument(metavar="DEST", help="A .csv file to write.")],
    market: MarketOption = None,
    day: DayOption = None,
    data: DataOption = None,
) -> None:
    """Write a table as a CSV file that Excel can open.

    \b
    Example:
      house-assets export cleaned_listings haidian.csv --market haidian --day 2026-03-01
    """
    from house_assets.pipeline.project import Project
    from house_assets.report import export as exports

    project = Project.open(DataFolder.locate(data))
    project.markets(market)
    chosen_day = clock.read_day(day, "--day") if day else None
    with project.warehouse.connect() as connection:
        count = exports.export(connection, table, destination.expanduser(), market, chosen_day)
    say(f"Wrote {count:,} rows to {destination}.")
