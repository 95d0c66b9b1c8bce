"""Running the job in this process, for the commands."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from uuid import uuid4

import dagster as dg
from filelock import FileLock, Timeout
from sqlalchemy.exc import DBAPIError

from house_assets.defs.build import JOB, build_definitions
from house_assets.defs.checks import crawl_is_complete, markets_are_fresh
from house_assets.defs.instance import open_instance
from house_assets.defs.metadata import EXIT_STATUS
from house_assets.defs.partitions import CATCH_UP_TAG, partition_key
from house_assets.defs.raw_pages import CrawlConfig
from house_assets.domain.errors import HouseAssetsError
from house_assets.domain.folder import DataFolder
from house_assets.pipeline.project import Project

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
_COMMAND_TAG = "house_assets/command"


@dataclass(frozen=True, slots=True, kw_only=True)
class RunOptions:
    is_offline: bool = False
    days: Sequence[date] = ()
    details_budget: int | None = None


def update(project: Project, market: str, day: date, options: RunOptions) -> list[str]:
    """Crawl the day and bring the market's tables up to date. Return the checks' warnings."""
    tags = {CATCH_UP_TAG: "true", _COMMAND_TAG: uuid4().hex}
    config = CrawlConfig(
        offline=options.is_offline,
        extra_days=list(map(str, options.days)),
        details_budget=options.details_budget,
    )
    job = build_definitions(project).resolve_job_def(JOB)
    with _instance(project.folder, tags[_COMMAND_TAG]) as instance:
        result = job.execute_in_process(
            run_config=_QUIET | {"ops": {"raw_pages": {"config": config.model_dump()}}},
            instance=instance,
            partition_key=partition_key(market, day),
            tags=tags,
            raise_on_error=False,
        )
    failures = result.get_step_failure_events()
    if others := [one for one in failures if one.step_key != crawl_is_complete.op.name]:
        raise _error(others[0])
    if not result.success and not failures:
        raise KeyboardInterrupt
    # The commands tell these two in their own words, once every market has had its turn.
    told = {crawl_is_complete.check_key, markets_are_fresh.check_key}
    failed = (one for one in result.get_asset_check_evaluations() if not one.passed)
    return [str(one.description) for one in failed if one.asset_check_key not in told]


@contextmanager
def _instance(folder: DataFolder, command: str) -> Iterator[dg.DagsterInstance]:
    lock = folder.lock(f"command-{command}.lock")
    try:
        with FileLock(lock), open_instance(folder) as instance:
            _fail_killed_runs(folder, instance)
            yield instance
    except DBAPIError as error:
        raise HouseAssetsError(
            f"Can't write Dagster's history in {folder.dagster}: {error.orig}. If the disk is "
            "full, free some space and run again. Deleting that folder loses no data."
        ) from error
    finally:
        # Windows refuses while another run is looking at it.
        with suppress(OSError):
            lock.unlink()


def _fail_killed_runs(folder: DataFolder, instance: dg.DagsterInstance) -> None:
    """They would stay "in progress" for ever, and take up the places in the UI's queue."""
    for run in instance.get_runs(dg.RunsFilter(statuses=[dg.DagsterRunStatus.STARTED])):
        if command := run.tags.get(_COMMAND_TAG):
            lock = folder.lock(f"command-{command}.lock")
            with suppress(Timeout, OSError):
                with FileLock(lock, timeout=0):
                    instance.report_run_failed(run, "The command was killed.")
                lock.unlink()


def _error(event: dg.DagsterEvent) -> BaseException:
    data = event.step_failure_data
    if data.error and data.error.cls_name == "DagsterExecutionInterruptedError":
        return KeyboardInterrupt()
    if not (failure := data.user_failure_data):
        return HouseAssetsError(f"{event.step_key} failed unexpectedly:\n{data.error}")
    status = failure.metadata.get(EXIT_STATUS, dg.IntMetadataValue(1))
    return HouseAssetsError(str(failure.description), exit_status=int(str(status.value)))
