"""Where each market stands."""

from datetime import date

from house_assets.domain import clock
from house_assets.domain.manifest import IMPORTS, Status
from house_assets.pipeline.project import Project
from house_assets.pipeline.steps import STEPS, due_stamps, stale
from house_assets.settings import DEMO
from house_assets.warehouse import ledger
from house_assets.warehouse.opening import BusyError

COLUMNS = (
    *("market", "day", "source", "status", "listings_seen", "listings_expected", "coverage"),
    *("details_missing", "days_stored", "stale_tables", "note"),
)


def market_status(project: Project, market: str) -> list[dict[str, object]]:
    """A row for each source of the market's latest day."""
    days = project.archive.days(market)
    shared = dict.fromkeys(COLUMNS) | {"market": market, "days_stored": len(days)}
    notes = ["Invented data." if market == DEMO else None, gone_stale(project, market)]
    if not days:
        command = "run" if project.market(market).url else "import"
        return [
            shared | {"note": _joined(*notes, f"Nothing yet. Start with `house-assets {command}`.")}
        ]
    imported: dict[str, object] = {}
    try:
        behind = stale_tables(project, market)
        shared["stale_tables"] = ", ".join(behind) or None
        imported = {} if "crawls" in behind else _imported(project, market, days[-1])
    except BusyError as error:
        notes.append(str(error))
    return [
        shared
        | manifest.model_dump(include=set(COLUMNS))
        | {"coverage": manifest.coverage, "note": _joined(*notes, manifest.shortfall)}
        | (imported if manifest.imports else {})
        for manifest in project.archive.manifests(market, days[-1])
    ]


def _imported(project: Project, market: str, day: date) -> dict[str, object]:
    """An import's manifest counts rows. Only the tables know how many listings those are."""
    query = "select listings_seen from crawls where market = ? and day = ? and source = ?"
    with project.warehouse.connect(wait=False) as connection:
        row = connection.execute(query, [market, day, IMPORTS]).fetchone()
    return {"listings_seen": row[0]} if row else {}


def gone_stale(project: Project, market: str) -> str | None:
    """A warning if a market that is crawled has had no complete crawl for too long."""
    settings, days = project.market(market), project.archive.days(market)
    if market == DEMO or not settings.url or not days:
        return None
    complete = (
        day
        for day in reversed(days)
        if any(one.status is Status.COMPLETE for one in project.archive.manifests(market, day))
    )
    age = (clock.today() - next(complete, days[0])).days
    return f"Stale: no complete crawl for {age} days." if age > settings.stale_after_days else None


def stale_tables(project: Project, market: str) -> list[str]:
    """The tables in which the next run would redo a partition."""
    if not project.warehouse.path.exists():
        return list(STEPS)
    with project.warehouse.connect(wait=False) as connection:
        stamps = ledger.read(connection, market)
    found: list[str] = []
    for table, step in STEPS.items():
        follows = any(name in found for name in step.upstream)
        if follows or stale(due_stamps(project, step, market, stamps), stamps[table]):
            found.append(table)
    return found


def _joined(*notes: str | None) -> str | None:
    return " ".join(filter(None, notes)) or None
