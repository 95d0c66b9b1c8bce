"""The asset that crawls. It never opens the warehouse, since a day not fetched is gone for good."""

from datetime import date

import dagster as dg
import pandas as pd
from pydantic import Field

from house_assets.defs.partitions import named_days, partition_key
from house_assets.defs.progress import showing_progress
from house_assets.defs.reporting import Metadata, as_table, coverage, plain_failures
from house_assets.defs.resources import Data
from house_assets.domain.traffic import Traffic
from house_assets.pipeline.fetch import fetch
from house_assets.pipeline.project import Project


class CrawlConfig(dg.Config):
    details_budget: int | None = Field(
        default=None, description="The most detail pages to fetch, in place of config.toml's."
    )
    extra_days: list[str] = Field(
        default=[], description="More days of the demo to fetch. A range can't skip days."
    )


@dg.asset(kinds={"python"}, backfill_policy=dg.BackfillPolicy.single_run())
def raw_pages(
    context: dg.AssetExecutionContext, data: Data, config: CrawlConfig
) -> dg.MaterializeResult[None]:
    """One archived document per page fetched, byte for byte, with a manifest for each source."""
    extra = [date.fromisoformat(day) for day in config.extra_days]
    with plain_failures():
        project, named = data.project(), named_days(context)
        for market, days in named.items():
            for day in [*extra, *days]:
                with showing_progress(f"{market} {day}") as report:
                    fetch(project, market, day, report, config.details_budget)
            for day in extra:
                metadata = _metadata(project, {market: [day]})
                key = partition_key(market, day)
                context.log_event(dg.AssetMaterialization("raw_pages", None, metadata, key))
        return dg.MaterializeResult(metadata=_metadata(project, named))


def _metadata(project: Project, named: dict[str, list[date]]) -> Metadata:
    archive = project.archive
    stored = [
        (market, day) for market in named for day in named[market] if archive.has(market, day)
    ]
    manifests = [manifest for partition in stored for manifest in archive.manifests(*partition)]
    documents, preview = 0, []
    for partition in stored:
        with archive.open(*partition) as archived:
            entries = archived.entries()
        documents += len(entries)
        preview = [{"role": entry.role, "url": entry.url} for entry in entries[:5]]
    return coverage(manifests) | {
        "dagster/partition_row_count": documents,
        **sum((one.traffic for one in manifests), Traffic()).summary(),
        "preview": as_table(pd.DataFrame(preview, columns=["role", "url"])),
    }
