"""The manual's examples run, and it leaves nothing out."""

import re
import runpy
from pathlib import Path

import pytest

import house_assets
from house_assets.cli import app
from house_assets.report.charts import SECTIONS
from house_assets.settings.sections import (
    ClusterSettings,
    CrawlSettings,
    ExportSettings,
    MarketSettings,
    ReportSettings,
    SiteSettings,
)

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def test_the_data_dictionary_is_made_from_the_schemas():
    render = runpy.run_path(str(ROOT / "scripts" / "data_dictionary.py"))["render"]
    assert page("docs/data-dictionary.md") == render(), "run `make docs`"


def test_the_recipes_give_rows_on_the_demo(user):
    assert user.on("2026-01-12")("demo", "--data", user.folder.root).status == 0
    pages = ("recipes", "indices", "valuation")
    for query in [block for name in pages for block in blocks(f"docs/{name}.md", "sql")]:
        with house_assets.connect() as connection:
            rows = connection.sql(query).df()
        assert not rows.empty, query
        if "is_filled" in rows:
            assert rows["is_filled"].any()
            assert rows.filter(like="filled_").notna().all(axis=None)
    for name in ("README.md", "README.zh-CN.md"):
        names = {}
        exec(blocks(name, "python")[0], names)
        assert len(names["listings"]) > 300
    exec(blocks("docs/indices.md", "python")[0], names)
    assert names["by_day"]["index_value"].between(95, 105).all()


def test_the_example_configuration_loads(user):
    user.folder.config.write_text(blocks("docs/configuration.md", "toml")[0], encoding="utf-8")
    assert user.project.markets() == ["haidian", "长宁两居"]


def test_every_key_and_command_is_documented():
    sections = (ClusterSettings, CrawlSettings, MarketSettings, ReportSettings, ExportSettings)
    for key in [key for section in sections for key in section.model_fields]:
        assert f"`{key}`" in page("docs/configuration.md")
    for key in SiteSettings.model_fields:
        assert f"| `{key}`" in page("docs/other-sites.md")
    for name in [name for charts in SECTIONS.values() for name in charts]:
        assert f"`{name}`" in page("docs/report.md")
    for command in app.registered_commands:
        assert f"| `{command.name or command.callback.__name__}" in page("docs/commands.md")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!http)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
