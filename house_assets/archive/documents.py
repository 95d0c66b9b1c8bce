"""What the archive stores."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from house_assets.domain.pages import Page, PageKind, Reading


class Role(StrEnum):
    """What a crawl asked for. What it got is the reading's kind."""

    SEARCH = "search"
    DETAIL = "detail"


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    source: str
    role: Role
    listing: str | None = None
    is_answer: bool = True
    portal: str
    page: Page
    reader_version: str
    reading: Reading

    @property
    def is_on_sale(self) -> bool:
        return self.reading.kind is PageKind.DETAIL and not self.reading.records[0].availability


class Card(NamedTuple):
    listing: str
    url: str | None
    digest: str


class Entry(NamedTuple):
    """A stored document, without its contents."""

    id: int
    source: str
    role: Role
    url: str
    listing: str | None
    portal: str
    reader_version: str
