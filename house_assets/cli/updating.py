"""What the commands that run assets share."""

import signal
from collections.abc import Sequence
from datetime import date

import typer

from house_assets.cli.output import PARTIAL, say
from house_assets.defs.launch import update
from house_assets.domain import clock
from house_assets.domain.errors import HouseAssetsError
from house_assets.domain.manifest import Status
from house_assets.pipeline.project import Project


def update_markets(
    project: Project, markets: Sequence[str], extra_days: Sequence[date] = ()
) -> int:
    """Update each market, whatever became of the one before. Return the exit status."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        statuses = {_update(project, market, extra_days) for market in markets}
    except KeyboardInterrupt:
        say("Stopped. What was fetched is saved, and the next run continues from there.")
        raise typer.Exit(PARTIAL) from None
    return min(statuses - {0}, default=0)


def _update(project: Project, market: str, extra_days: Sequence[date]) -> int:
    day = clock.today()
    try:
        for warning in update(project, market, day, extra_days):
            say(f"Warning: {warning}")
    except HouseAssetsError as error:
        say(f"{market}: {error}")
        return error.exit_status
    manifests = project.archive.manifests(market, day)
    if not (shortfalls := dict.fromkeys(one.shortfall for one in manifests if one.shortfall)):
        return 0
    for shortfall in shortfalls:
        say(f"{market}: {shortfall}")
    has_kept = any(one.listings_seen or one.status is Status.BLOCKED for one in manifests)
    return PARTIAL if has_kept else HouseAssetsError.exit_status
