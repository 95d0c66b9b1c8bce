"""Remaking partitions: build, check, and only then store."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from house_assets.pipeline.project import Project
from house_assets.pipeline.steps import Step, due_stamps, stale
from house_assets.warehouse import layout, ledger, tables
from house_assets.warehouse.ledger import Stamps

# Days are made together, which is quicker, up to this many listings, which bounds the memory.
_BATCH_LISTINGS = 40_000


@dataclass(slots=True)
class Refresh:
    """One table of one market, and what has been remade of it."""

    project: Project
    step: Step
    market: str
    row_counts: dict[date | None, int] = field(default_factory=dict)
    accounts: Counter[str] = field(default_factory=Counter)

    def remake(self, days: Sequence[date] | None) -> None:
        """These days, whether stale or not, or with None whatever is stale."""
        due, stored = self._compare(self._stored_stamps())
        if self.step.spans_days:
            # Another run may store a day meanwhile, and then these rows are already behind.
            while due != stored:
                due, stored = self._compare(self._make([], due))
            return
        wanted = filter(None, stale(due, stored)) if days is None else days
        for batch in self._batches(sorted(wanted)):
            self._make(batch, due)

    def _stored_stamps(self) -> Mapping[str, Stamps]:
        with self.project.warehouse.reading() as connection:
            if not layout.pending_migrations(connection) and not tables.outdated(connection):
                return ledger.read(connection, self.market)
        with self.project.warehouse.writing() as connection:
            tables.define_all(connection)
            return ledger.read(connection, self.market)

    def _compare(self, stamps: Mapping[str, Stamps]) -> tuple[Stamps, Stamps]:
        return due_stamps(self.project, self.step, self.market, stamps), stamps[self.step.name]

    def _make(self, days: list[date], due: Stamps) -> Mapping[str, Stamps]:
        """Return the market's stamps as they then are."""
        from house_assets.pipeline.builds import Batch, checked_rows

        table, market = self.step.table, self.market
        rows = checked_rows(table, Batch(self.project, market, days, self.accounts))
        counts: dict[date | None, int] = {day: int((rows["day"] == str(day)).sum()) for day in days}
        counts = counts or {None: len(rows)}
        with self.project.warehouse.writing() as connection:
            tables.replace(connection, table, market, days or None, rows)
            ledger.write(connection, table.name, market, {day: due.get(day) for day in counts})
            self.row_counts |= counts
            return ledger.read(connection, market)

    def _batches(self, days: list[date]) -> Iterator[list[date]]:
        batch: list[date] = []
        size = 0
        for day in days:
            manifests = self.project.archive.manifests(self.market, day)
            listings = sum(one.listings_seen for one in manifests)
            if batch and size + listings > _BATCH_LISTINGS:
                yield batch
                batch, size = [], 0
            batch.append(day)
            size += listings
        if batch:
            yield batch
