"""A daily schedule for each market that is crawled, in China's time."""

import re
from zoneinfo import ZoneInfo

import dagster as dg

from house_assets.defs.partitions import CATCH_UP_TAG, partition_key
from house_assets.domain import clock
from house_assets.domain.versions import digest
from house_assets.settings import MarketSettings


def schedule_name(market: str) -> str:
    """Dagster's names are ASCII, and a market's may be Chinese."""
    plain = re.sub(r"\W", "", market, flags=re.ASCII)
    return f"daily_{market if plain == market else plain + digest(market)[:6]}"


def daily_schedule(job: str, market: str, settings: MarketSettings) -> dg.ScheduleDefinition:
    def request(context: dg.ScheduleEvaluationContext) -> dg.RunRequest:
        day = context.scheduled_execution_time.astimezone(ZoneInfo(clock.TIMEZONE)).date()
        return dg.RunRequest(partition_key=partition_key(market, day), tags={CATCH_UP_TAG: "true"})

    return dg.ScheduleDefinition(
        name=schedule_name(market),
        description=f"Crawl {market} and bring its tables up to date.",
        job_name=job,
        cron_schedule=f"0 {settings.daily_hour} * * *",
        execution_timezone=clock.TIMEZONE,
        execution_fn=request,
    )
