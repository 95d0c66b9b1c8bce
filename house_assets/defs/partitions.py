"""Partitions are day × market, and a run's tags can widen what it covers."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date

import dagster as dg

from house_assets.domain import clock
from house_assets.pipeline.project import Project

CATCH_UP_TAG = "house_assets/catch_up"
"""Redo exactly the market's stale partitions, instead of those that the run names."""


def market_days(project: Project) -> dg.MultiPartitionsDefinition:
    markets = project.markets()
    days = [clock.today(), *(day for market in markets for day in project.archive.days(market))]
    calendar = dg.DailyPartitionsDefinition(
        start_date=str(min(clock.FIRST_DAY, *days)),
        timezone=clock.TIMEZONE,
        # Today is a partition too, and a replay may put it ahead of the real clock.
        end_offset=1 + max((max(days) - clock.now().date()).days, 0),
    )
    return dg.MultiPartitionsDefinition(
        {"day": calendar, "market": dg.StaticPartitionsDefinition(markets)}
    )


def partition_key(market: str, day: date) -> dg.MultiPartitionKey:
    return dg.MultiPartitionKey({"day": str(day), "market": market})


def named_days(
    context: dg.AssetExecutionContext | dg.AssetCheckExecutionContext,
) -> dict[str, list[date]]:
    """The run's partitions, by market."""
    run, days = context.op_execution_context, defaultdict(list)
    for key in run.partition_keys if run.has_partitions else []:
        day, market = key.split("|")
        days[market].append(date.fromisoformat(day))
    return days


def is_range(named: Mapping[str, list[date]]) -> bool:
    """Dagster copies a run's metadata to each of its partitions, so a range's would mislead."""
    return sum(map(len, named.values())) > 1


def markets_to_span(context: dg.AssetExecutionContext, project: Project) -> list[str]:
    """A run that catches one market up leaves the others to their own runs."""
    own = context.run.tags.get("dagster/partition/market")
    return [own] if own and CATCH_UP_TAG in context.run.tags else project.markets()


def latest_days(context: dg.AssetCheckExecutionContext, project: Project) -> dict[str, date]:
    """The last day that the run names in each market. With none named, the last one archived."""
    days = named_days(context) or {name: project.archive.days(name) for name in project.markets()}
    return {market: max(days[market]) for market in days if days[market]}
