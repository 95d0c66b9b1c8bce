"""The manual's pages, and the examples in them."""

import re
from pathlib import Path

from typer.main import get_command

from house_assets.cli import app

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
COMMANDS = get_command(app).commands


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(language, *names):
    pattern = rf"```{language}\n(.*?)```"
    return [one for name in names or PAGES for one in re.findall(pattern, page(name), re.DOTALL)]


def command_lines(program):
    """Each distinct line that calls the program, in the manual and then in --help."""
    text = "\n".join([*blocks("sh"), *(command.help for command in COMMANDS.values())])
    return list(dict.fromkeys(re.findall(rf"(?m)^ *{program} (.+)$", text)))
