"""Finding text in HTML."""

import re
from collections.abc import Iterable
from functools import cache

from lxml import etree
from lxml.cssselect import CSSSelector

Element = etree._Element

_EARLY_END = re.compile(r"</(?:html|body)\s*>", re.IGNORECASE)
_selector = cache(CSSSelector)


def parse(html: str) -> Element:
    # Some pages close the document before their cards, and libxml2 may drop what follows.
    whole = _EARLY_END.sub("", html).encode(errors="replace")
    root = etree.fromstring(whole, etree.HTMLParser(encoding="utf-8", remove_comments=True))
    return etree.Element("html") if root is None else root


def is_cut_short(html: str) -> bool:
    return "</html>" not in html and "</HTML>" not in html


def select(within: Element | None, css: str) -> list[Element]:
    return [] if within is None else _selector(css)(within)


def first(within: Element | None, css: str) -> Element | None:
    return next(iter(select(within, css)), None)


def text(within: Element | None, css: str | None = None) -> str | None:
    """All the text in an element, or in the first match within it."""
    element = first(within, css) if css else within
    return None if element is None else tidy(element.itertext())


def own_text(element: Element | None) -> str | None:
    """An element's text without that of its children."""
    if element is None:
        return None
    return tidy([element.text, *(f" {child.tail or ''}" for child in element)])


def tidy(pieces: Iterable[str | None]) -> str | None:
    return " ".join("".join(piece or "" for piece in pieces).split()) or None


def find(pattern: str, within: str | None) -> str | None:
    """The pattern's first group, or its whole match where it has none."""
    match = re.search(pattern, within or "")
    return match and match[1 if match.re.groups else 0]
