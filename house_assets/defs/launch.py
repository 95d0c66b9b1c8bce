"""Running the job in this process, for the commands."""

from collections.abc import Sequence
from datetime import date

import dagster as dg

from house_assets.defs.build import JOB, build_definitions
from house_assets.defs.instance import open_instance
from house_assets.defs.partitions import CATCH_UP_TAG, EXTRA_DAYS_TAG, partition_key
from house_assets.domain.errors import HouseAssetsError
from house_assets.pipeline.project import Project

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def update(project: Project, market: str, day: date, extra_days: Sequence[date] = ()) -> list[str]:
    """Crawl the day and bring the market's tables up to date. Return the checks' warnings."""
    tags = {CATCH_UP_TAG: "true"}
    if extra_days:
        tags[EXTRA_DAYS_TAG] = " ".join(map(str, extra_days))
    job = build_definitions(project).resolve_job_def(JOB)
    with open_instance(project.folder) as instance:
        result = job.execute_in_process(
            run_config=_QUIET,
            instance=instance,
            partition_key=partition_key(market, day),
            tags=tags,
            raise_on_error=False,
        )
    if not result.success:
        raise _failure(result)
    checks = result.get_asset_check_evaluations()
    return [str(check.description) for check in checks if not check.passed]


def _failure(result: dg.ExecuteInProcessResult) -> BaseException:
    for event in result.get_step_failure_events():
        data = event.step_failure_data
        if data.error and data.error.cls_name == "DagsterExecutionInterruptedError":
            return KeyboardInterrupt()
        if data.user_failure_data:
            return HouseAssetsError(data.user_failure_data.description)
        return HouseAssetsError(f"{event.step_key} failed unexpectedly:\n{data.error}")
    return KeyboardInterrupt()
