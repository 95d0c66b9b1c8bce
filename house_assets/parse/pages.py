"""One day's archived pages as records: each card, joined with its listing's detail page."""

from collections.abc import Iterator
from datetime import date

from house_assets.archive.day import ArchivedDay
from house_assets.archive.documents import Entry, Role
from house_assets.archive.store import Archive
from house_assets.domain.pages import PageKind, Reading
from house_assets.domain.records import RECORD_FIELDS, Record
from house_assets.portals import PORTALS, READER_VERSION

Row = dict[str, object]

# What moves from day to day is taken from the card. The detail page is more exact on the rest.
_CARD_WINS = ("url", "title", "total_price", "unit_price", "area", "followers", "tags")


def parse_day(archive: Archive, market: str, day: date) -> Iterator[Row]:
    if not archive.has(market, day):
        return
    with archive.open(market, day) as archived:
        entries = archived.entries()
        details = {entry.listing: entry for entry in entries if entry.role is Role.DETAIL}
        for entry in entries:
            if entry.role is not Role.SEARCH:
                continue
            for card in _records(archived, entry, PageKind.SEARCH):
                row: Row = {"source": entry.source, "document": entry.url} | _filled(card)
                for detail in _records(archived, details.get(card.key), PageKind.DETAIL):
                    row |= _filled(detail) | {name: getattr(card, name) for name in _wins(card)}
                    row["details_read_on"] = day
                yield row


def _records(archived: ArchivedDay, entry: Entry | None, kind: PageKind) -> tuple[Record, ...]:
    reading = entry and _reading(archived, entry)
    return reading.records if reading and reading.kind is kind else ()


def _reading(archived: ArchivedDay, entry: Entry) -> Reading:
    if entry.reader_version == READER_VERSION:
        return archived.stored_reading(entry)
    return PORTALS[entry.portal].read(archived.page(entry))


def _filled(record: Record) -> Row:
    return {name: value for name in RECORD_FIELDS if (value := getattr(record, name))}


def _wins(card: Record) -> Iterator[str]:
    return (name for name in _CARD_WINS if getattr(card, name))
