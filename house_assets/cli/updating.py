"""What the commands that run assets share."""

import signal
from collections.abc import Callable, Sequence
from datetime import date

import typer

from house_assets.cli.output import say
from house_assets.defs.launch import RunOptions, update
from house_assets.domain import clock
from house_assets.domain.errors import PARTIAL, HouseAssetsError
from house_assets.domain.manifest import Status
from house_assets.pipeline.project import Project
from house_assets.pipeline.status import gone_stale


def update_markets(project: Project, markets: Sequence[str], options: RunOptions) -> int:
    """Crawl each market and update its tables. Return the exit status."""

    def crawl(market: str) -> int:
        day = clock.today()
        _warn(update(project, market, day, options))
        manifests = project.archive.manifests(market, day)
        shortfalls = dict.fromkeys(one.shortfall for one in manifests if one.shortfall)
        for shortfall in shortfalls:
            say(f"{market}: {shortfall}")
        has_kept = any(one.listings_seen or one.status is Status.BLOCKED for one in manifests)
        return 0 if not shortfalls else PARTIAL if has_kept else 1

    project.check_formats()
    exit_status = _each(markets, crawl)
    _warn([f"{name}: {age}" for name in project.markets() if (age := gone_stale(project, name))])
    return exit_status


def update_tables(project: Project, markets: Sequence[str], new_days: Sequence[date] = ()) -> int:
    """Update each market's tables from the archive alone. Return the exit status."""

    def remake(market: str) -> int:
        *earlier, last = new_days or project.archive.days(market)[-1:]
        _warn(update(project, market, last, RunOptions(is_offline=True, days=earlier)))
        return 0

    return _each(markets, remake)


def _each(markets: Sequence[str], work: Callable[[str], int]) -> int:
    """Go on to the next market whatever became of the last. A failure outranks a partial crawl."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    statuses = set()
    for market in markets:
        try:
            statuses.add(work(market))
        except HouseAssetsError as error:
            say(f"{market}: {error}")
            statuses.add(error.exit_status)
        except KeyboardInterrupt:
            say("Stopped. What was fetched is saved, and the next run continues from there.")
            raise typer.Exit(PARTIAL) from None
    return min(statuses - {0}, default=0)


def _warn(warnings: Sequence[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}")
