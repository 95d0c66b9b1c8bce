"""Checks on what has been stored. Those that rows must pass first are inside the assets."""

from collections.abc import Iterator

import dagster as dg

from house_assets.defs.metadata import coverage, plain_failures
from house_assets.defs.partitions import latest_days
from house_assets.defs.resources import Data
from house_assets.domain import clock
from house_assets.market.field_health import blank_fields
from house_assets.pipeline.status import gone_stale
from house_assets.pipeline.steps import STEPS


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


@dg.asset_check(asset="raw_pages")
def markets_are_fresh(data: Data) -> dg.AssetCheckResult:
    """Warns of any market that has had no complete crawl for too long."""
    with plain_failures():
        project = data.project()
        warnings = {market: gone_stale(project, market) for market in project.markets()}
    said = " ".join(f"{market}: {warning}" for market, warning in warnings.items() if warning)
    return dg.AssetCheckResult(
        passed=not said, severity=dg.AssetCheckSeverity.WARN, description=said or None
    )


# It depends on every table, so that they get what was seen before it fails the run.
@dg.multi_asset_check(
    specs=[
        dg.AssetCheckSpec(
            "crawl_is_complete",
            asset="current_listings",
            additional_deps=[name for name in STEPS if name != "current_listings"],
            description="Fails the run if a crawl missed something. For a day before yesterday, "
            "it only warns.",
        )
    ]
)
def crawl_is_complete(
    context: dg.AssetCheckExecutionContext, data: Data
) -> Iterator[dg.AssetCheckResult]:
    with plain_failures():
        project = data.project()
        manifests = {
            market: project.archive.manifests(market, day)
            for market, day in latest_days(context, project).items()
        }
    short = [(market, one) for market, some in manifests.items() for one in some if one.shortfall]
    # A crawl keeps the day that it started on, which may be yesterday by now.
    is_recent = any((clock.today() - one.day).days <= 1 for _, one in short)
    said = " ".join(f"{market}, {one.day}: {one.shortfall}" for market, one in short)
    yield dg.AssetCheckResult(
        passed=not short,
        severity=dg.AssetCheckSeverity.ERROR if is_recent else dg.AssetCheckSeverity.WARN,
        description=said or None,
        metadata=coverage([one for some in manifests.values() for one in some]),
    )
    # A blocking check would have to run before the assets that are made from this one.
    if is_recent:
        raise dg.Failure(said, allow_retries=False)
