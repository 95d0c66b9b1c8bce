"""Checks on what has been stored. Those that rows must pass first are inside the assets."""

import dagster as dg

from house_assets.defs.partitions import latest_days
from house_assets.defs.reporting import plain_failures
from house_assets.defs.resources import Data
from house_assets.market.field_health import blank_fields


@dg.asset_check(asset="cleaned_listings", additional_deps=["rejected_records", "crawls"])
def fields_are_filled(context: dg.AssetCheckExecutionContext, data: Data) -> dg.AssetCheckResult:
    """Warns when a field that is normally filled has gone blank, as after a redesign."""
    project = data.project()
    with plain_failures(), project.warehouse.reading() as connection:
        warnings = [
            f"{market}: {field} is {shares}."
            for market, day in latest_days(context, project).items()
            for field, shares in blank_fields(connection, market, day).items()
        ]
    return dg.AssetCheckResult(
        passed=not warnings,
        severity=dg.AssetCheckSeverity.WARN,
        description=" ".join([*warnings, "The portal's layout may have changed."])
        if warnings
        else None,
    )
