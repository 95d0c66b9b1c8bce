"""What the rest of the program may ask of a portal."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from w3lib.encoding import html_to_unicode
from yarl import URL

from house_assets.domain.pages import Page, PageKind, Reading

_KIND_BY_STATUS = {
    401: PageKind.LOGIN,
    403: PageKind.REFUSAL,
    404: PageKind.GONE,
    410: PageKind.GONE,
    418: PageKind.REFUSAL,
}


@dataclass(frozen=True, kw_only=True)
class Portal(ABC):
    name: str
    domains: tuple[str, ...]

    page_size: ClassVar[int]
    page_cap: ClassVar[int]
    example_url: ClassVar[str]

    def domain_of(self, url: URL) -> str | None:
        host = f".{url.host}"
        return next((domain for domain in self.domains if host.endswith(f".{domain}")), None)

    def read(self, page: Page) -> Reading:
        if kind := _KIND_BY_STATUS.get(page.status):
            return Reading(kind=kind)
        _, html = html_to_unicode(page.content_type, page.body)
        return self.read_html(html, page.url)

    @abstractmethod
    def read_html(self, html: str, url: str) -> Reading:
        """Tell the page's kind from its content, and extract its records."""

    @abstractmethod
    def block_at(self, url: URL) -> PageKind | None:
        """The kind of block that a redirect to this URL means, if any."""

    @abstractmethod
    def search_url(self, url: str) -> str | None:
        """The same search without its page number and sort order, or None if it isn't a search."""

    @abstractmethod
    def page_url(self, search_url: str, number: int) -> str:
        """One page of a search."""
