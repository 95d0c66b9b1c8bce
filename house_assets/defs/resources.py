"""What the assets are given."""

from pathlib import Path

import dagster as dg

from house_assets.domain.folder import DataFolder
from house_assets.pipeline.project import Project


class Data(dg.ConfigurableResource[None]):
    """The data folder. Its config.toml is read afresh for each step."""

    folder: str

    def project(self) -> Project:
        return Project.open(DataFolder(Path(self.folder)))
