"""Searches are /sale/[place/][token-token/], and listings /prop/view/<id>."""

import re
from dataclasses import dataclass
from typing import Self

from yarl import URL

from house_assets.portals.searches import SearchUrl, untracked

_TOKEN = re.compile(r"[a-z]{1,2}\d+(?:_\d+)*")
_PAGE_OR_ORDER = re.compile(r"[po]\d+")
_TRACKING = re.compile(r"from|pi|spread|utm_\w+|stats_key|now_time")


@dataclass(frozen=True, slots=True)
class Search(SearchUrl):
    site: URL
    """The search's URL, of which only the origin and the query count."""
    places: tuple[str, ...]
    filters: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> Self | None:
        if (url := untracked(text, _TRACKING)) is None:
            return None
        section, *steps = [step for step in url.parts[1:] if step] or [""]
        if section != "sale":
            return None
        tokens = steps[-1].split("-") if steps else []
        if not all(map(_TOKEN.fullmatch, tokens)):
            tokens = []
        filters = tuple(token for token in tokens if not _PAGE_OR_ORDER.fullmatch(token))
        return cls(url, tuple(steps[:-1] if tokens else steps), filters)

    def url(self, page: int = 1, order: str = "") -> str:
        tokens = [*sorted(self.filters), order, f"p{page}" if page > 1 else ""]
        steps = ["sale", *self.places, "-".join(filter(None, tokens))]
        return str(self.site.with_path(f"/{'/'.join(filter(None, steps))}/", keep_query=True))
