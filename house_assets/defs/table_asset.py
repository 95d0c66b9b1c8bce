"""What every asset that is a table in the warehouse shares."""

from collections.abc import Callable, Iterator
from datetime import date

import dagster as dg
from pandera.pandas import DataFrameSchema

from house_assets.defs.partitions import CATCH_UP_TAG, markets_to_span, named_days, partition_key
from house_assets.defs.reporting import Metadata, as_table, coverage, plain_failures
from house_assets.domain.tables.columns import kinds
from house_assets.pipeline.checks import SCHEMA, CheckError
from house_assets.pipeline.project import Project
from house_assets.pipeline.refresh import Build, Selection, refresh
from house_assets.pipeline.steps import STEPS
from house_assets.warehouse import tables

Results = Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]

_PREVIEW_ROWS = 5


def table_asset(
    schema: DataFrameSchema, *checks: dg.AssetCheckSpec
) -> Callable[[Callable[..., Results]], dg.AssetsDefinition]:
    """The decorator for a table's asset. Its function yields from `materialize`."""
    name = str(schema.name)
    step = STEPS[name]
    columns = [
        dg.TableColumn(column, kind.sql_type, schema.columns[column].description)
        for column, kind in kinds(schema).items()
    ]
    conforms = dg.AssetCheckSpec(
        SCHEMA,
        asset=name,
        blocking=True,
        description="The rows fit the table's pandera schema. If not, none is stored.",
    )
    return dg.asset(
        description=schema.description,
        deps=step.upstream,
        kinds={"duckdb"},
        code_version=step.code_version,
        metadata={"dagster/column_schema": dg.TableSchema(columns)},
        check_specs=[conforms, *checks],
        backfill_policy=dg.BackfillPolicy.single_run(),
        # Rows are checked before they are stored, so a failed check leaves no output.
        output_required=False,
    )


def materialize(
    context: dg.AssetExecutionContext, project: Project, schema: DataFrameSchema, build: Build
) -> Results:
    spans_days = STEPS[str(schema.name)].spans_days
    named = (
        {market: [] for market in markets_to_span(context, project)}
        if spans_days
        else named_days(context)
    )
    catch_up = CATCH_UP_TAG in context.run.tags
    remade = 0
    with plain_failures():
        try:
            for market, days in named.items():
                selection = Selection(market, () if catch_up else days, catch_up)
                counts = refresh(project, schema, selection, build)
                remade += len(counts)
                for day in filter(None, counts.keys() - set(days)):
                    context.log_event(_caught_up(schema, market, day, counts[day]))
        except CheckError as error:
            yield _failed(error)
            raise dg.Failure(str(error), allow_retries=False) from None
        metadata = _metadata(project, schema, named) | {"partitions_remade": remade}
    yield dg.MaterializeResult(metadata=metadata)
    yield dg.AssetCheckResult(check_name=SCHEMA, passed=True)


def _caught_up(
    schema: DataFrameSchema, market: str, day: date, rows: int
) -> dg.AssetMaterialization:
    name = str(schema.name)
    return dg.AssetMaterialization(
        name,
        partition=partition_key(market, day),
        metadata={"dagster/partition_row_count": rows},
        tags={"dagster/code_version": STEPS[name].code_version},
    )


def _failed(error: CheckError) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        check_name=error.check,
        passed=False,
        description=str(error).splitlines()[0],
        metadata={} if error.sample is None else {"sample": as_table(error.sample)},
    )


def _metadata(project: Project, schema: DataFrameSchema, named: dict[str, list[date]]) -> Metadata:
    with project.warehouse.reading() as connection:
        counts = {
            market: tables.count(connection, schema, market, days or None)
            for market, days in named.items()
        }
        largest = max(counts, key=lambda market: counts[market])
        preview = tables.read(connection, schema, largest, named[largest] or None, _PREVIEW_ROWS)
        metadata: Metadata = {"preview": as_table(preview)}
        if not any(named.values()):
            [(total,)] = connection.execute(f"select count(*) from {schema.name}").fetchall()
            return metadata | {"dagster/row_count": total}
    manifests = [
        manifest
        for market, days in named.items()
        for day in days
        for manifest in project.archive.manifests(market, day)
    ]
    return metadata | coverage(manifests) | {"dagster/partition_row_count": sum(counts.values())}
