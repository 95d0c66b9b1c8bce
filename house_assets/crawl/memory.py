"""What the archive's earlier days tell today's crawl."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date

from house_assets.archive.store import Archive
from house_assets.domain.manifest import Status

_MOST_DAYS_BACK = 30


@dataclass(frozen=True, slots=True)
class EarlierDetails:
    day: date
    card_digest: str | None
    """The listing's card on that day. If today's differs, the listing has changed."""


@dataclass(frozen=True, slots=True)
class Memory:
    on_sale: dict[str, dict[str, str]] = field(default_factory=dict)
    """By source: the URL of each listing that it showed lately, and that isn't known to be gone."""
    details: dict[str, EarlierDetails | None] = field(default_factory=dict)
    """By listing: its latest detail page, or None if that said that it was gone."""


def recall(archive: Archive, market: str, today: date, sources: Collection[str]) -> Memory:
    """Look back as far as each source's last complete crawl, and at the pages that it reused."""
    memory = Memory(on_sale={source: {} for source in sources})
    earlier = [day for day in reversed(archive.days(market)) if day < today]
    unsettled, reused = set(sources), set[date]()
    for number, day in enumerate(earlier):
        if number >= _MOST_DAYS_BACK:
            unsettled.clear()
        if not unsettled and day not in reused:
            continue
        with archive.open(market, day) as archived:
            for listing, is_on_sale, digest in archived.detail_pages():
                memory.details.setdefault(
                    listing, EarlierDetails(day, digest) if is_on_sale else None
                )
            for source, manifest in archived.manifests().items() if unsettled else []:
                reused.update(manifest.reused_days)
                for card in archived.cards(source) if source in unsettled else []:
                    is_gone = card.listing in memory.details and not memory.details[card.listing]
                    if card.url and not is_gone:
                        memory.on_sale[source].setdefault(card.listing, card.url)
                if manifest.status is Status.COMPLETE:
                    unsettled.discard(source)
    return memory
