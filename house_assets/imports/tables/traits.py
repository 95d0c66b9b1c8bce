"""The columns that say what a flat is like."""

from house_assets.clean.summary import SUMMARY_PATTERNS
from house_assets.imports.tables.choice import Choice
from house_assets.imports.tables.columns import Column
from house_assets.imports.tables.forms import ALLOWED, PACKED, TELLING
from house_assets.imports.tables.headers import NAMES

_TRAITS = [*ALLOWED, "listed"]
_MOST = 0.6


def choose_traits(choice: Choice) -> None:
    """The best pair of a field and a column goes first. Of equals, the fuller column does."""
    pairs = [
        (score, len(column.known), field, column)
        for column in choice.free()
        if not choice.is_packed(column) or column.hint("tags")
        for field in _TRAITS
        if (score := _score(field, column))
    ]
    for _, _, field, column in sorted(pairs, key=lambda pair: pair[:2], reverse=True):
        if choice.wants(field) and column in choice.free():
            choice.chosen[field] = column


def _score(field: str, column: Column) -> float:
    if column.part:
        return (column.part == field) * (1 + len(column.known) / len(column.sample))
    is_allowed = field in ALLOWED and column.share(ALLOWED[field].search) >= 0.4
    by_header = 2 * column.hint(field) * is_allowed
    # That 别墅 is in most of a column's values doesn't make it a column of uses.
    is_told = field in TELLING and column.share(TELLING[field].fullmatch) >= _MOST
    is_found = field in PACKED and field not in TELLING and column.share(PACKED[field].search) >= _MOST
    is_named = column.hint("title", "community", "address") == NAMES and field not in SUMMARY_PATTERNS
    return by_header + 3 * ((is_told or is_found) and not is_named)
