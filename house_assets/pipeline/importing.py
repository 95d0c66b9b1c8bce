"""Importing files into a market, which is created once there is something to keep in it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import ValidationError

from house_assets.crawl.job import Report
from house_assets.domain.errors import UsageError
from house_assets.imports import inbox
from house_assets.imports.intake import Choices, Intake, Show
from house_assets.imports.outcome import Outcome
from house_assets.imports.shelf import Shelf
from house_assets.imports.walk import find
from house_assets.pipeline.project import Project
from house_assets.settings import Settings, add_market


def import_files(
    project: Project,
    market: str,
    paths: Iterable[Path],
    choices: Choices,
    report: Report,
    show: Show,
) -> Outcome:
    @cache
    def create_market() -> None:
        if market not in project.settings.markets:
            add_market(project.folder.config, market, {}, check=lambda *_: None)

    _check_name(project, market)
    with _turn(project, market, report):
        shelf = Shelf(project.archive, market, before_storing=create_market)
        intake = Intake(shelf, project.portals, choices, show)
        try:
            for number, found in enumerate(find(paths), start=1):
                report("files and pages", number, None)
                intake.take(found)
        finally:
            intake.finish()
    return intake.outcome


def import_inbox(project: Project, market: str, show: Show) -> Outcome:
    folder = project.folder
    if not (entries := inbox.settled_entries(folder, market)):
        return Outcome()
    paths = [folder.inbox(market)]
    outcome = import_files(project, market, paths, Choices(), lambda *_: None, show)
    inbox.clear(folder, market, entries, outcome.problems)
    return outcome


def _check_name(project: Project, market: str) -> None:
    try:
        Settings.model_validate(
            {"markets": {name: {} for name in [*project.settings.markets, market]}}
        )
    except ValidationError as error:
        raise UsageError(f"--market {market}: {error.errors()[0]['ctx']['error']}.") from None


@contextmanager
def _turn(project: Project, market: str, report: Report) -> Iterator[None]:
    lock = FileLock(project.folder.market_lock(market))
    while True:
        try:
            with lock.acquire(timeout=1):
                yield
                return
        except Timeout:
            report("waiting for another run of this market", 0, None)
