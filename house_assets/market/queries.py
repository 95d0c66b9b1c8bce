"""The tables that are a question in SQL, each in the file of its name."""

from collections.abc import Sequence
from datetime import date

import pandas as pd

from house_assets.domain.sql import read_sql
from house_assets.warehouse.file import Connection
from house_assets.warehouse.tables import fetch


def select_rows(
    connection: Connection, table: str, market: str, days: Sequence[date] = ()
) -> pd.DataFrame:
    values = {"market": market} | ({"days": list(days)} if days else {})
    return fetch(connection, read_sql(__package__, table), values)
