"""What each table is made from, and so when a partition of it is stale."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from house_assets.domain.versions import code_version, digest
from house_assets.pipeline.project import Project
from house_assets.warehouse.ledger import Stamp, Stamps

RAW_PAGES = "raw_pages"


@dataclass(frozen=True, slots=True)
class Step:
    upstream: tuple[str, ...]
    code: tuple[str, ...]
    """Patterns for the package's files that decide the rows."""
    spans_days: bool = False

    @property
    def code_version(self) -> str:
        return code_version(*self.code)


_PARSING = (
    *("parse/*.py", "portals/**/*.py", "domain/records.py", "domain/tables/records.py"),
    # A table's columns are told by what cleaning makes of their values.
    *("imports/tables/*.py", "imports/days.py", "clean/*.py", "domain/headers.toml"),
)
_CLEANING = ("clean/*.py", "domain/tables/records.py", "domain/tables/listings.py")
_SALES = (*_CLEANING, "domain/tables/sales.py", "market/sql/deal_records.sql")
_CRAWLS = (
    *("parse/frames.py", "domain/manifest.py", "domain/traffic.py", "domain/tables/crawls.py"),
    *("pipeline/crawls.py", "market/fullness.py", "market/sql/imported_listings.sql"),
)
_AGGREGATES = ("market/sql/market_aggregates.sql", "market/sql/market_days.sql")
_HISTORY = (
    *(f"market/sql/{name}.sql" for name in ("listing_*", "current_listings", "market_activity")),
    *(f"market/sql/{name}.sql" for name in ("market_days", "sightings", "withdrawals")),
    *("domain/tables/history.py", "domain/tables/listings.py"),
)
_HOMES = ("market/homes.py", "market/places.py", "market/sql/adverts.sql", "domain/tables/homes.py")
_MODELS = ("clean/reasons.py", "market/places.py", "market/regression.py")
_INDICES = (
    *(*_MODELS, "market/indices/*.py", "market/drivers.py", "market/hedonic_model.py"),
    *("market/sql/monthly_prices.sql", "domain/tables/indices.py"),
)
_VALUATION = (*_MODELS, "market/valuation/*.py", "market/sql/*value*.sql", "domain/tables/homes.py")
_PRICED = ("cleaned_listings", "sales", "homes")
_OBSERVED = ("cleaned_listings", "rejected_records", "sales", "crawls")

STEPS = {
    "parsed_records": Step((RAW_PAGES,), _PARSING),
    "crawls": Step((RAW_PAGES, "parsed_records"), _CRAWLS),
    "rejected_records": Step(("parsed_records",), _CLEANING),
    "cleaned_listings": Step(("parsed_records",), _CLEANING),
    "sales": Step(("parsed_records",), _SALES, spans_days=True),
    "market_aggregates": Step(("cleaned_listings", "crawls"), _AGGREGATES),
    "listing_events": Step(_OBSERVED, _HISTORY, spans_days=True),
    "current_listings": Step((*_OBSERVED, "listing_events"), _HISTORY, spans_days=True),
    "market_activity": Step(
        ("cleaned_listings", "crawls", "listing_events"), _HISTORY, spans_days=True
    ),
    "homes": Step(("cleaned_listings", "current_listings"), _HOMES, spans_days=True),
    "price_index": Step(_PRICED, _INDICES, spans_days=True),
    "price_drivers": Step(_PRICED, _INDICES, spans_days=True),
    "valuations": Step(("current_listings", "homes"), _VALUATION, spans_days=True),
    "valuation_errors": Step(("valuations",), _VALUATION, spans_days=True),
}


def due_stamps(project: Project, table: str, market: str, ledger: Mapping[str, Stamps]) -> Stamps:
    """The stamp that each partition would get if it were made now, from what is stored."""
    step = STEPS[table]
    inputs = [
        project.archive.digests(market) if name == RAW_PAGES else ledger[name]
        for name in step.upstream
    ]
    settings = _settings(project, table, market)
    if step.spans_days:
        return {None: Stamp(digest(inputs, settings), step.code_version)} if any(inputs) else {}
    days = sorted(filter(None, {day for one in inputs for day in one}))
    hashes = {day: digest([one.get(day) for one in inputs], settings) for day in days}
    if table == "crawls":
        # Whether an import is full depends on those before it.
        for earlier, day in pairwise(project.archive.imports(market)):
            hashes[day] = digest(hashes[day], hashes[earlier])
    return {day: Stamp(hashes[day], step.code_version) for day in days}


def _settings(project: Project, table: str, market: str) -> object:
    """What config.toml says that bears on the table's rows."""
    if table == "parsed_records":
        return sorted({portal.version for portal in project.portals.values()})
    if table in {"price_index", "price_drivers"}:
        return project.market(market).least_sample
    return (
        project.market(market).unit_price_band if table in {"cleaned_listings", "sales"} else None
    )


def stale(due: Stamps, stored: Stamps) -> list[date | None]:
    # A day whose archive has been moved away keeps its rows until the user says otherwise.
    return [day for day, stamp in due.items() if stored.get(day) != stamp]
