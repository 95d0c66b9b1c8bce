"""Chinese second-hand-housing listings, kept as a DuckDB warehouse."""

from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

__all__ = ["connect"]


def connect(data: str | PathLike[str] | None = None) -> "DuckDBPyConnection":
    """Open the warehouse to read. `data` defaults to $HOUSE_ASSETS_DATA, then to ./data."""
    # Imported here so that `house-assets --help` doesn't wait for DuckDB.
    from house_assets.domain.folder import DataFolder
    from house_assets.warehouse.file import Warehouse

    return Warehouse(DataFolder.locate(data)).connect()
