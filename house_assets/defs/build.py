"""The definitions for one data folder, whose markets and days are the partitions."""

import dagster as dg

from house_assets.defs import checks, outputs
from house_assets.defs.inbox import inbox_sensor
from house_assets.defs.partitions import market_days
from house_assets.defs.raw_pages import raw_pages
from house_assets.defs.resources import Data
from house_assets.defs.schedules import daily_schedule
from house_assets.defs.tables import table_asset
from house_assets.pipeline.project import Project
from house_assets.pipeline.steps import RAW_PAGES, STEPS

JOB = "update_market"


def build_definitions(project: Project) -> dg.Definitions:
    partitions = market_days(project)

    def partitioned(spec: dg.AssetSpec) -> dg.AssetSpec:
        name = spec.key.to_user_string()
        is_daily = name == RAW_PAGES or (name in STEPS and not STEPS[name].spans_days)
        return spec.replace_attributes(partitions_def=partitions) if is_daily else spec

    exports = [outputs.database_export] if project.settings.export.database_url else []
    assets = [raw_pages, *map(table_asset, STEPS.values()), outputs.report, *exports]
    return dg.Definitions(
        assets=[asset.map_asset_specs(partitioned) for asset in assets],
        asset_checks=[checks.fields_are_filled, checks.markets_are_fresh, checks.crawl_is_complete],
        jobs=[dg.define_asset_job(JOB, description="Crawl a market and update its tables.")],
        schedules=[
            daily_schedule(JOB, name, settings)
            for name, settings in project.configured.items()
            if settings.url
        ],
        sensors=[inbox_sensor(JOB, list(project.settings.markets))],
        resources={"data": Data(folder=str(project.folder.root))},
        # A process for each step would spend longer importing than working.
        executor=dg.in_process_executor,
    )
