"""The rows of `crawls`: each manifest, and what its records show of it."""

from datetime import date

import pandas as pd

from house_assets.domain.manifest import IMPORTS
from house_assets.market.fullness import judge_imports
from house_assets.market.queries import select_rows
from house_assets.parse.frames import list_crawls
from house_assets.pipeline.project import Project


def describe_crawls(project: Project, market: str, days: list[date]) -> pd.DataFrame:
    crawls = list_crawls(project.archive, market, days)
    is_import = crawls["source"] == IMPORTS
    if not is_import.any():
        return crawls
    with project.warehouse.reading() as connection:
        seen = select_rows(connection, "imported_listings", market)
    verdicts = judge_imports(project.archive.imports(market), seen)
    rows = pd.DataFrame(
        [verdicts[day.date()] for day in crawls.loc[is_import, "day"]], crawls.index[is_import]
    )
    crawls.loc[is_import, list(rows)] = rows
    return crawls
