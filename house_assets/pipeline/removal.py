"""Undoing a day or a market, and starting the tables afresh."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

from filelock import FileLock, Timeout

from house_assets.domain.errors import HouseAssetsError, UsageError
from house_assets.pipeline.project import Project
from house_assets.pipeline.steps import STEPS
from house_assets.warehouse import ledger, tables
from house_assets.warehouse.file import Connection


@dataclass(frozen=True, slots=True)
class Removal:
    market: str
    days: list[date]
    documents: int
    details_lost: dict[date, int]
    """For each later day, how many of its listings take their details from these days' pages."""


def plan_removal(project: Project, market: str, day: date | None) -> Removal:
    archived = project.archive.days(market)
    days = [one for one in archived if day in {None, one}]
    if not days:
        raise UsageError(f"Nothing of {market} is archived{f' for {day}' if day else ''}.")
    documents, lost = 0, {}
    for one in archived:
        with project.archive.open(market, one) as stored:
            if one in days:
                imports = filter(
                    None, (manifest.imports for manifest in stored.manifests().values())
                )
                documents += stored.document_count() + sum(len(some.tables) for some in imports)
            elif count := sum(reused in days for reused in stored.reused().values()):
                lost[one] = count
    return Removal(market, days, documents, lost)


def remove(project: Project, removal: Removal) -> None:
    """The rows go first: if that can't be done, the pages are still there."""
    with _not_crawling(project, removal.market):
        with project.warehouse.writing() as connection:
            tables.define_all(connection)
            is_all = removal.days == project.archive.days(removal.market)
            _delete_rows(connection, removal.market, None if is_all else removal.days)
        project.archive.remove(removal.market, removal.days)


def start_afresh(project: Project) -> dict[str, list[date]]:
    """Make every partition stale. Drop and return the days that are no longer archived."""
    dropped = {}
    with project.warehouse.writing() as connection:
        tables.define_all(connection)
        for market, days in ledger.days_by_market(connection).items():
            archived = project.archive.days(market)
            if gone := sorted(set(days) - set(archived)):
                _delete_rows(connection, market, gone if archived else None)
                dropped[market] = gone
        ledger.make_stale(connection)
    return dropped


def _delete_rows(connection: Connection, market: str, days: list[date] | None) -> None:
    for step in STEPS.values():
        if days is None or not step.spans_days:
            tables.delete(connection, step.table, market, days)
    ledger.forget(connection, market, days)


@contextmanager
def _not_crawling(project: Project, market: str) -> Iterator[None]:
    try:
        with FileLock(project.folder.market_lock(market), timeout=0):
            yield
    except Timeout:
        raise HouseAssetsError(f"{market} is being crawled. Stop that run first.") from None
