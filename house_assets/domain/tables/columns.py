"""What a table is declared with. It is plain data, so that reading it loads no library."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

Rules = Mapping[str, Callable[["pd.DataFrame"], "pd.Series"]]
"""By name: which rows keep a rule that spans columns."""


@dataclass(frozen=True, slots=True)
class Column:
    dtype: str
    sql_type: str
    description: str
    is_required: bool
    checks: Mapping[str, object]
    """The argument for each of pandera's checks, by its name: `gt`, `le`, `isin`…"""


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    name: str
    description: str
    columns: Mapping[str, Column]
    key: list[str]
    rules: Rules = field(default_factory=dict)

    @property
    def dtypes(self) -> dict[str, str]:
        return {name: column.dtype for name, column in self.columns.items()}


def _column(
    dtype: str, sql_type: str, description: str, *, required: bool = False, **checks: object
) -> Column:
    return Column(dtype, sql_type, description, required, checks)


text = partial(_column, "str", "VARCHAR")
integer = partial(_column, "Int64", "BIGINT")
number = partial(_column, "float64", "DOUBLE")
flag = partial(_column, "boolean", "BOOLEAN")
day = partial(_column, "datetime64[ns]", "DATE")

BASES = ["asking", "sold"]

MARKET = {"market": text("The market's name. `demo` is invented data.", required=True)}
PARTITION = {**MARKET, "day": day("The day observed, in China's time.", required=True)}
SOURCE = {"source": text("The search URL that was crawled, or `imports`.", required=True)}


def within_bounds(value: str, low: str, high: str) -> Rules:
    """The rules of a table of estimates, which says in `reason` why one is missing."""
    return {
        "value_is_within_its_bounds": lambda rows: (
            ~((rows[value] < rows[low]) | (rows[value] > rows[high])).fillna(False)
        ),
        "value_or_reason": lambda rows: rows[value].isna() == rows["reason"].notna(),
    }
