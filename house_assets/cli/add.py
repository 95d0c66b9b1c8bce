from typing import Annotated

import typer

from house_assets.cli.options import DataOption
from house_assets.cli.output import command_line, say
from house_assets.domain.folder import DataFolder


def add(
    name: Annotated[str, typer.Argument(metavar="NAME", help="What to call the market.")],
    urls: Annotated[
        list[str], typer.Argument(metavar="URL...", help="Searches, copied from your browser.")
    ],
    portal: Annotated[
        str | None, typer.Option(metavar="NAME", help="Needed only where the URL doesn't tell.")
    ] = None,
    details: Annotated[bool, typer.Option(help="Also fetch each listing's own page.")] = True,
    data: DataOption = None,
) -> None:
    """Add a market to config.toml.

    \b
    Example:
      house-assets add haidian https://bj.lianjia.com/ershoufang/haidian/
    """
    from house_assets.crawl.source import sources_of
    from house_assets.settings import add_market

    folder = DataFolder.locate(data)
    market: dict[str, object] = {"url": urls[0] if len(urls) == 1 else urls}
    market |= ({"portal": portal} if portal else {}) | ({} if details else {"details": False})
    add_market(folder.config, name, market, check=sources_of)
    say(f"Added {name} to {folder.config}. Crawl it with: {command_line(folder, 'run')}")
