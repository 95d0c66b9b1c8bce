"""The checks that rows must pass before they are stored."""

import pandas as pd
from pandera.errors import SchemaErrors
from pandera.pandas import DataFrameSchema

from house_assets.clean.listings import reject
from house_assets.clean.sales import is_deal

SCHEMA = "schema"
RECORDS_ADD_UP = "records_add_up"
_SAMPLE_ROWS = 5


class CheckError(Exception):
    """Rows failed a check, so the stored ones stay as they were."""

    def __init__(self, check: str, message: str, sample: pd.DataFrame | None = None) -> None:
        super().__init__(message)
        self.check = check
        self.sample = sample


def validate(rows: pd.DataFrame, schema: DataFrameSchema) -> pd.DataFrame:
    if rows.empty:
        return pd.DataFrame(columns=list(schema.columns))
    try:
        return schema.validate(rows, lazy=True)
    except SchemaErrors as errors:
        cases = errors.failure_cases
    keys = [name for name in schema.unique or [] if name in rows]
    sample = (
        cases[["column", "check", "failure_case", "index"]].groupby("column").head(_SAMPLE_ROWS)
    )
    sample = sample.astype({"index": "Int64"}).join(rows[keys].astype("str"), on="index")
    sample = sample.drop(columns="index")
    summary = "; ".join(
        f"{column} fails {check} in {size:,} row(s)"
        for (column, check), size in cases.value_counts(["column", "check"]).to_dict().items()
    )
    message = f"{schema.name} is left as it was: {summary}. For example:"
    raise CheckError(SCHEMA, f"{message}\n{sample.to_string(index=False)}", sample)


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
