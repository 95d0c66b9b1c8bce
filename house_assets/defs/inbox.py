"""The sensor that takes up files dropped into a market's inbox."""

import json
from collections.abc import Iterator

import dagster as dg

from house_assets.defs.partitions import CATCH_UP_TAG, partition_key
from house_assets.defs.raw_pages import CrawlConfig
from house_assets.defs.resources import Data
from house_assets.domain import clock
from house_assets.imports.inbox import inbox_state


def inbox_sensor(job: str, markets: list[str]) -> dg.SensorDefinition:
    @dg.sensor(
        job_name=job, minimum_interval_seconds=10, default_status=dg.DefaultSensorStatus.RUNNING
    )
    def inbox(context: dg.SensorEvaluationContext, data: Data) -> Iterator[dg.RunRequest]:
        """Imports the files in inbox/<market> in the data folder."""
        folder, before = data.project().folder, json.loads(context.cursor or "{}")
        now = {}
        for market in markets:
            state = inbox_state(folder, market)
            last_state, was_taken = before.get(market, (None, False))
            # A file that is still being copied differs from one look to the next.
            is_settled = state == last_state
            now[market] = (state, is_settled)
            if state and is_settled and not was_taken:
                yield dg.RunRequest(
                    partition_key=partition_key(market, clock.today()),
                    run_config=dg.RunConfig({"raw_pages": CrawlConfig(offline=True, inbox=True)}),
                    tags={CATCH_UP_TAG: "true"},
                )
        context.update_cursor(json.dumps(now))

    return inbox
