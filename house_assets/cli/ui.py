from typing import Annotated

import typer

from house_assets.cli.options import DataOption
from house_assets.cli.output import say
from house_assets.domain.folder import DataFolder


def ui(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port, on 127.0.0.1.")] = 3000,
    data: DataOption = None,
) -> None:
    """Start Dagster's UI, until Ctrl+C.

    \b
    Example:
      house-assets ui --port 3000
    """
    from house_assets.defs.instance import serve_ui
    from house_assets.pipeline.project import Project

    folder = Project.open(DataFolder.locate(data)).folder
    say(f"Starting Dagster's UI at http://127.0.0.1:{port} for {folder.root}")
    raise typer.Exit(serve_ui(folder, port))
