"""The checks that rows must pass before they are stored."""

from functools import cache

import pandas as pd
import pandera.pandas as pa
from pandera.errors import SchemaErrors

from house_assets.clean.listings import reject
from house_assets.clean.sales import is_deal
from house_assets.domain.errors import CheckError
from house_assets.domain.tables.columns import Table
from house_assets.pipeline.steps import RECORDS_ADD_UP, SCHEMA

_SAMPLE_ROWS = 5


@cache
def schema_of(table: Table) -> pa.DataFrameSchema:
    columns = {
        name: pa.Column(
            column.dtype,
            [getattr(pa.Check, check)(argument) for check, argument in column.checks.items()],
            nullable=not column.is_required,
        )
        for name, column in table.columns.items()
    }
    rules = [pa.Check(rule, name=name) for name, rule in table.rules.items()]
    return pa.DataFrameSchema(columns, rules, unique=table.key, strict=True, coerce=True)


def validate(rows: pd.DataFrame, table: Table) -> pd.DataFrame:
    if rows.empty:
        return pd.DataFrame(columns=list(table.columns))
    try:
        return schema_of(table).validate(rows, lazy=True)
    except SchemaErrors as errors:
        cases = errors.failure_cases
    keys = [name for name in table.key if name in rows]
    sample = (
        cases[["column", "check", "failure_case", "index"]].groupby("column").head(_SAMPLE_ROWS)
    )
    sample = sample.astype({"index": "Int64"}).join(rows[keys].astype("str"), on="index")
    sample = sample.drop(columns="index")
    summary = "; ".join(
        f"{column} fails {check} in {size:,} row(s)"
        for (column, check), size in cases.value_counts(["column", "check"]).to_dict().items()
    )
    said = f"{table.name} is left as it was: {summary}. For example:"
    raise CheckError(SCHEMA, f"{said}\n{sample.to_string(index=False)}", sample.to_dict("records"))


def account_for(records: pd.DataFrame, listings: pd.DataFrame) -> dict[str, int]:
    """How many records went each way. They must add up to those parsed."""
    rejected = reject(records)
    counts = {
        "cleaned": len(listings),
        "merged": int(listings["record_count"].sum()) - len(listings),
        "rejected": len(rejected),
        "sold": int(is_deal(records).sum() - is_deal(rejected).sum()),
    }
    if sum(counts.values()) != len(records):
        raise CheckError(
            RECORDS_ADD_UP,
            f"cleaned_listings is left as it was: {counts} don't add up to {len(records)} parsed.",
        )
    return counts | {"parsed": len(records)}
