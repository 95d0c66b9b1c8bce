"""An asset for each table in the warehouse."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date

import dagster as dg

from house_assets.defs.metadata import Metadata, as_table, coverage, plain_failures
from house_assets.defs.partitions import (
    CATCH_UP_TAG,
    is_range,
    markets_to_span,
    named_days,
    partition_key,
)
from house_assets.defs.resources import Data
from house_assets.domain.errors import CheckError
from house_assets.domain.tables.columns import Table
from house_assets.pipeline.project import Project
from house_assets.pipeline.refresh import Refresh
from house_assets.pipeline.steps import CHECKS, RECORDS_ADD_UP, Step
from house_assets.warehouse import tables

Results = Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]

_PREVIEW_ROWS = 5


def table_asset(step: Step) -> dg.AssetsDefinition:
    columns = [
        dg.TableColumn(name, column.sql_type, column.description)
        for name, column in step.table.columns.items()
    ]

    @dg.asset(
        name=step.name,
        description=step.table.description,
        deps=step.upstream,
        kinds={"duckdb"},
        code_version=step.code_version,
        metadata={"dagster/column_schema": dg.TableSchema(columns)},
        check_specs=[
            dg.AssetCheckSpec(name, asset=step.name, blocking=True, description=CHECKS[name])
            for name in step.checks
        ],
        backfill_policy=dg.BackfillPolicy.single_run(),
        # Rows are checked before they are stored, so a failed check leaves no output.
        output_required=False,
    )
    def asset(context: dg.AssetExecutionContext, data: Data) -> Results:
        with plain_failures():
            try:
                yield from _materialize(context, data.project(), step)
            except CheckError as error:
                yield _failed(error)
                raise

    return asset


def _materialize(context: dg.AssetExecutionContext, project: Project, step: Step) -> Results:
    named = (
        {market: [] for market in markets_to_span(context, project)}
        if step.spans_days
        else named_days(context)
    )
    remade, accounts = 0, Counter[str]()
    for market, days in named.items():
        refresh = Refresh(project, step, market)
        refresh.remake(None if CATCH_UP_TAG in context.run.tags else days)
        remade += len(refresh.row_counts)
        accounts.update(refresh.accounts)
        for day in filter(None, refresh.row_counts.keys() - set(days)):
            context.log_event(_caught_up(step, market, day, refresh.row_counts[day]))
    shown = {} if is_range(named) else _metadata(project, step.table, named)
    yield dg.MaterializeResult(metadata=shown | {"partitions_remade": remade})
    for name in step.checks:
        metadata = dict(accounts) if name == RECORDS_ADD_UP else None
        yield dg.AssetCheckResult(check_name=name, passed=True, metadata=metadata)


def _caught_up(step: Step, market: str, day: date, rows: int) -> dg.AssetMaterialization:
    return dg.AssetMaterialization(
        step.name,
        partition=partition_key(market, day),
        metadata={"dagster/partition_row_count": rows},
        tags={"dagster/code_version": step.code_version},
    )


def _failed(error: CheckError) -> dg.AssetCheckResult:
    sample = error.sample
    return dg.AssetCheckResult(
        check_name=error.check,
        passed=False,
        description=str(error).splitlines()[0],
        metadata={"sample": as_table(sample[0], map(dict.values, sample))} if sample else {},
    )


def _metadata(project: Project, table: Table, named: Mapping[str, list[date]]) -> Metadata:
    with project.warehouse.reading() as connection:
        counts = {
            market: tables.count(connection, table, market, days or None)
            for market, days in named.items()
        }
        largest = max(counts, key=lambda market: counts[market])
        rows = tables.first_rows(connection, table, largest, named[largest] or None, _PREVIEW_ROWS)
        metadata: Metadata = {"preview": as_table(table.columns, rows)}
        if not any(named.values()):
            [(total,)] = connection.execute(f"select count(*) from {table.name}").fetchall()
            return metadata | {"dagster/row_count": total}
    manifests = [
        manifest
        for market, days in named.items()
        for day in days
        for manifest in project.archive.manifests(market, day)
    ]
    return metadata | coverage(manifests) | {"dagster/partition_row_count": sum(counts.values())}
