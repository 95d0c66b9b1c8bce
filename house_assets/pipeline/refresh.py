"""Remaking partitions: build, check, and only then store."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import pandas as pd
from pandera.pandas import DataFrameSchema

from house_assets.pipeline.checks import validate
from house_assets.pipeline.project import Project
from house_assets.pipeline.steps import STEPS, due_stamps, stale
from house_assets.warehouse import layout, ledger, tables
from house_assets.warehouse.ledger import Stamps

Build = Callable[[str, list[date]], pd.DataFrame]
"""Makes a market's rows for some days. A table that spans days is given none."""

# Days are made together, which is quicker, up to this many listings, which bounds the memory.
_BATCH_LISTINGS = 40_000


@dataclass(frozen=True, slots=True)
class Selection:
    market: str
    days: Sequence[date] = ()
    """Remade whether stale or not."""
    catch_up: bool = False
    """Whether to remake whatever else is stale."""


def refresh(
    project: Project, schema: DataFrameSchema, selection: Selection, build: Build
) -> dict[date | None, int]:
    """Return the row count of each partition that was remade."""
    table, market = str(schema.name), selection.market
    due, stored = _stamps(project, table, market)
    counts: dict[date | None, int] = {}
    if STEPS[table].spans_days:
        # Another run may store a day meanwhile, and then these rows are already behind.
        while due != stored:
            rows = validate(build(market, []), schema)
            _store(project, schema, market, None, rows, due)
            counts[None] = len(rows)
            due, stored = _stamps(project, table, market)
        return counts
    behind = filter(None, stale(due, stored) if selection.catch_up else [])
    for days in _batches(project, market, sorted({*selection.days, *behind})):
        rows = validate(build(market, days), schema)
        _store(project, schema, market, days, rows, due)
        sizes = rows["day"].value_counts()
        counts |= {day: int(sizes.get(pd.Timestamp(day), 0)) for day in days}
    return counts


def _stamps(project: Project, table: str, market: str) -> tuple[Stamps, Stamps]:
    with project.warehouse.reading() as connection:
        is_current = not layout.pending_migrations(connection) and not tables.outdated(connection)
        stamps = ledger.read(connection, market) if is_current else None
    if stamps is None:
        with project.warehouse.writing() as connection:
            tables.define_all(connection)
            stamps = ledger.read(connection, market)
    return due_stamps(project, table, market, stamps), stamps[table]


def _store(
    project: Project,
    schema: DataFrameSchema,
    market: str,
    days: list[date] | None,
    rows: pd.DataFrame,
    due: Stamps,
) -> None:
    with project.warehouse.writing() as connection:
        tables.replace(connection, schema, market, days, rows)
        made: Sequence[date | None] = days or [None]
        ledger.write(connection, str(schema.name), market, {day: due.get(day) for day in made})


def _batches(project: Project, market: str, days: list[date]) -> Iterator[list[date]]:
    batch: list[date] = []
    size = 0
    for day in days:
        listings = sum(one.listings_seen for one in project.archive.manifests(market, day))
        if batch and size + listings > _BATCH_LISTINGS:
            yield batch
            batch, size = [], 0
        batch.append(day)
        size += listings
    if batch:
        yield batch
