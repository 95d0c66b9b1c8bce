"""What follows the tables: each market's report, and the copy in another database."""

from functools import partial

import dagster as dg

from house_assets.defs.metadata import plain_failures
from house_assets.defs.partitions import markets_to_span
from house_assets.defs.resources import Data
from house_assets.domain.versions import code_version
from house_assets.pipeline.reporting import REPORT_CODE, refresh_report
from house_assets.pipeline.steps import STEPS

# Dagster's command takes a range of partitions only if every asset has this policy.
_last_asset = partial(dg.asset, deps=list(STEPS), backfill_policy=dg.BackfillPolicy.single_run())


@_last_asset(kinds={"html"}, code_version=code_version(*REPORT_CODE))
def report(context: dg.AssetExecutionContext, data: Data) -> dg.MaterializeResult[None]:
    """One HTML file per market, in reports/."""
    with plain_failures():
        project = data.project()
        remade = [
            market
            for market in markets_to_span(context, project)
            if refresh_report(project, market)
        ]
    folder = project.folder.report("").parent
    return dg.MaterializeResult(
        metadata={"folder": dg.MetadataValue.path(folder), "remade": len(remade)}
    )


@_last_asset(kinds={"sql"})
def database_export(context: dg.AssetExecutionContext, data: Data) -> dg.MaterializeResult[None]:
    """The tables' rows, in the database that config.toml names. Only what changed is sent."""
    from house_assets.pipeline.exporting import export_changes

    with plain_failures():
        project = data.project()
        sent = sum(export_changes(project, market) for market in markets_to_span(context, project))
    return dg.MaterializeResult(metadata={"rows_sent": sent})
