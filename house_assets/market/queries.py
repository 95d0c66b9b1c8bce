"""The tables that are a question in SQL, each in the file of its name."""

import re
from collections.abc import Sequence
from datetime import date

import pandas as pd

from house_assets.domain.sql import read_sql
from house_assets.warehouse.file import Connection
from house_assets.warehouse.tables import fetch

_SHARED_STEPS = ("market_days", "sightings", "withdrawals", "listing_facts")


def select_rows(
    connection: Connection, table: str, market: str, days: Sequence[date] = ()
) -> pd.DataFrame:
    query = read_sql(__package__, table)
    for step in _SHARED_STEPS:
        if re.search(rf"(from|join) {step}\b", query):
            statement = f"create or replace temp table {step} as\n{read_sql(__package__, step)}"
            connection.execute(statement, {"market": market})
    values = {"market": market} | ({"days": list(days)} if "$days" in query else {})
    return fetch(connection, query, values)
