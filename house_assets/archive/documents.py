"""What the archive stores."""

from dataclasses import dataclass
from enum import StrEnum

from house_assets.domain.pages import Page, Reading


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


@dataclass(frozen=True, slots=True)
class Entry:
    """A stored document, without its contents."""

    id: int
    source: str
    role: Role
    url: str
    listing: str | None
    portal: str
    reader_version: str
