"""The order in which a sheet's columns are told apart: the surest first."""

from collections.abc import Mapping

from house_assets.imports.tables.amounts import choose_amounts
from house_assets.imports.tables.choice import Choice
from house_assets.imports.tables.columns import parts, whole_columns
from house_assets.imports.tables.dates import choose_dates, choose_undecided_dates
from house_assets.imports.tables.given import take_given, take_own_export
from house_assets.imports.tables.ids import choose_ids
from house_assets.imports.tables.places import choose_names
from house_assets.imports.tables.sheets import Sheet
from house_assets.imports.tables.traits import choose_traits


def choose_columns(
    sheet: Sheet, file_name: str, given: Mapping[str, str], needs_price: bool
) -> Choice:
    choice = Choice(whole_columns(sheet), needs_price=needs_price)
    take_own_export(choice)
    if not choice.is_own_export:
        choice.columns += [part for column in choice.columns for part in parts(column)]
    take_given(choice, given)
    if choice.is_own_export:
        return choice
    choose_dates(choice)
    choose_traits(choice)
    choose_amounts(choice)
    choose_ids(choice)
    choose_names(choice)
    choose_undecided_dates(choice, f"{file_name} {sheet.title}")
    if unread := choice.unread():
        choice.notes.append(f"Not read: {', '.join(unread)}.")
    return choice
