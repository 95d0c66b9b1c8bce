from pathlib import Path
from typing import Annotated

import typer

from house_assets.cli.options import DataOption, LanguageOption, MarketOption
from house_assets.cli.output import say
from house_assets.domain.errors import UsageError
from house_assets.domain.folder import DataFolder


def chart(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="Such as drivers. A wrong name lists them all.")
    ],
    destination: Annotated[Path, typer.Argument(metavar="DEST", help="A .svg or .png file.")],
    market: MarketOption = None,
    language: LanguageOption = None,
    data: DataOption = None,
) -> None:
    """Save one of the report's charts, for a paper.

    \b
    Example:
      house-assets chart unit-prices 单价分布.png --market haidian
    """
    from house_assets.pipeline.project import Project
    from house_assets.pipeline.reporting import draw_chart
    from house_assets.report.charts.image import save_chart

    project = Project.open(DataFolder.locate(data))
    if len(markets := project.markets(market)) > 1:
        raise UsageError(f"Choose a market with --market: {', '.join(markets)}.")
    drawn = draw_chart(project, markets[0], name, language or project.settings.report.language)
    save_chart(drawn, destination.expanduser())
    say(f"Wrote {destination}.")
