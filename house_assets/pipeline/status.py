"""Where each market stands."""

from house_assets.pipeline.project import Project
from house_assets.pipeline.steps import STEPS, due_stamps, stale
from house_assets.settings import DEMO
from house_assets.warehouse import ledger

COLUMNS = (
    *("market", "day", "source", "status", "listings_seen", "listings_expected", "coverage"),
    *("details_missing", "days_stored", "stale_tables", "note"),
)
INVENTED = "Invented data."


def market_status(project: Project, market: str) -> list[dict[str, object]]:
    """A row for each source of the market's latest day."""
    days = project.archive.days(market)
    shared = dict.fromkeys(COLUMNS) | {"market": market, "days_stored": len(days)}
    label = [INVENTED] if market == DEMO else []
    if not days:
        return [
            shared | {"note": " ".join([*label, "Nothing yet. Start with `house-assets run`."])}
        ]
    shared["stale_tables"] = ", ".join(stale_tables(project, market)) or None
    return [
        shared
        | manifest.model_dump(include=set(COLUMNS))
        | {
            "coverage": manifest.coverage,
            "note": " ".join(filter(None, [*label, manifest.shortfall])) or None,
        }
        for manifest in project.archive.manifests(market, days[-1])
    ]


def stale_tables(project: Project, market: str) -> list[str]:
    """The tables in which the next run would redo a partition."""
    if not project.warehouse.path.exists():
        return list(STEPS)
    with project.warehouse.connect() as connection:
        stamps = ledger.read(connection, market)
    found: list[str] = []
    for table, step in STEPS.items():
        follows = any(name in found for name in step.upstream)
        if follows or stale(due_stamps(project, table, market, stamps), stamps[table]):
            found.append(table)
    return found
