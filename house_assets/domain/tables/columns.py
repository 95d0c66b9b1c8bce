"""The kinds of column that a table can have, each with its pandas and its DuckDB type."""

from dataclasses import dataclass

import pandera.pandas as pa


@dataclass(frozen=True, slots=True)
class ColumnKind:
    dtype: str
    sql_type: str

    def __call__(self, description: str, *checks: pa.Check, required: bool = False) -> pa.Column:
        return pa.Column(
            self.dtype,
            checks=list(checks),
            nullable=not required,
            description=description,
            metadata={"kind": self},
        )


text = ColumnKind("str", "VARCHAR")
integer = ColumnKind("Int64", "BIGINT")
number = ColumnKind("float64", "DOUBLE")
flag = ColumnKind("boolean", "BOOLEAN")
day = ColumnKind("datetime64[ns]", "DATE")

POSITIVE = pa.Check.gt(0)
COUNT = pa.Check.ge(0)
SHARE = pa.Check.in_range(0, 1)

BASES = ["asking", "sold"]

MARKET = {"market": text("The market's name. `demo` is invented data.", required=True)}
PARTITION = {**MARKET, "day": day("The day observed, in China's time.", required=True)}
SOURCE = {"source": text("The search URL that was crawled, or `imports`.", required=True)}


def kinds(schema: pa.DataFrameSchema) -> dict[str, ColumnKind]:
    return {name: column.metadata["kind"] for name, column in schema.columns.items()}


def dtypes(schema: pa.DataFrameSchema) -> dict[str, str]:
    return {name: kind.dtype for name, kind in kinds(schema).items()}


def within_bounds(value: str, low: str, high: str) -> list[pa.Check]:
    """The checks of a table of estimates, which says in `reason` why one is missing."""
    return [
        pa.Check(
            lambda rows: ~((rows[value] < rows[low]) | (rows[value] > rows[high])).fillna(False),
            name="value_is_within_its_bounds",
        ),
        pa.Check(lambda rows: rows[value].isna() == rows["reason"].notna(), name="value_or_reason"),
    ]


def table(
    name: str,
    description: str,
    columns: dict[str, pa.Column],
    *,
    key: list[str] | None = None,
    checks: list[pa.Check] | None = None,
) -> pa.DataFrameSchema:
    return pa.DataFrameSchema(
        columns, checks, name=name, description=description, unique=key, strict=True, coerce=True
    )
