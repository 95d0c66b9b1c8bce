"""Imported tables as records."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache

import pandas as pd

from house_assets.archive.files import Files
from house_assets.domain.errors import HouseAssetsError, UnreadableError
from house_assets.domain.manifest import IMPORTS, ImportedTable, Imports
from house_assets.imports.days import row_days
from house_assets.imports.tables import read_table


class TableParser:
    def __init__(self, files: Files) -> None:
        self._files = files
        # A table of many days is read once for them all.
        self._read = lru_cache(maxsize=1)(self._read_anew)

    def parse_day(self, imports: Imports, day: date) -> Iterator[pd.DataFrame]:
        for table in imports.tables:
            records = self._records(table)
            if table.is_dated_by_row:
                records = records[row_days(records) == pd.Timestamp(day)]
            yield records.assign(source=IMPORTS, document=table.name, document_row=records["row"])

    def _records(self, table: ImportedTable) -> pd.DataFrame:
        try:
            return self._read(table.name, table.sha256, tuple(table.columns.items()))
        except UnreadableError as error:
            raise HouseAssetsError(
                f"{table.name}, imported earlier, can't be read by this release: {error} "
                "Import it again with --column, or remove its day."
            ) from None

    def _read_anew(
        self, name: str, sha256: str, columns: tuple[tuple[str, str], ...]
    ) -> pd.DataFrame:
        return read_table(name, self._files.get(sha256), dict(columns)).records
