"""Finding text in HTML."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from lxml import etree

Element = etree._Element

_EARLY_END = re.compile(r"</(?:html|body)\s*>", re.IGNORECASE)


def tag_with_class(names: str) -> str:
    """A pattern for a real tag of one of these classes, which a page that quotes one won't have."""
    return rf"""<\w+\s[^<>]*?class=["']?(?:[\w-]+ +)*(?:{names})(?![\w-])"""


def parse(html: str) -> Element:
    # Some pages close the document before their cards, and libxml2 may drop what follows.
    whole = _EARLY_END.sub("", html).encode(errors="replace")
    root = etree.fromstring(whole, etree.HTMLParser(encoding="utf-8", remove_comments=True))
    return etree.Element("html") if root is None else root


def is_cut_short(html: str) -> bool:
    return html.rfind("</html>") < 0 and html.rfind("</HTML>") < 0


def select(within: Element | None, path: str) -> Iterator[Element]:
    """The descendants on a path of `tag`, `.class` and `tag.class` steps, as in CSS.

    It is lazy, and several times quicker than the XPath that CSS selectors compile to.
    """
    if within is None:
        return
    tag, name, rest = _first_step(path)
    for element in within.iterdescendants(tag):
        if not name or (name in (classes := element.get("class", "")) and name in classes.split()):
            if rest:
                yield from select(element, rest)
            else:
                yield element


@cache
def _first_step(path: str) -> tuple[str, str, str]:
    step, _, rest = path.partition(" ")
    tag, _, name = step.partition(".")
    return tag or "*", name, rest


def first(within: Element | None, path: str) -> Element | None:
    return next(select(within, path), None)


def either(within: Element | None, current: str, older: str) -> Element | None:
    """The first match of today's path or, failing that, of an older layout's."""
    found = first(within, current)
    return first(within, older) if found is None else found


def has(within: Element | None, path: str) -> bool:
    return first(within, path) is not None


def text(within: Element | None, path: str | None = None) -> str | None:
    """All the text in an element, or in the first match within it."""
    element = first(within, path) if path else within
    if element is None:
        return None
    return tidy(element.itertext() if len(element) else [element.text])


def own_text(element: Element | None) -> str | None:
    """An element's text without that of its children."""
    if element is None:
        return None
    return tidy([element.text, *(f" {child.tail or ''}" for child in element)])


def tidy(pieces: Iterable[str | None]) -> str | None:
    return " ".join("".join(filter(None, pieces)).split()) or None


def find(pattern: str, within: str | None) -> str | None:
    """The pattern's first group, or its whole match where it has none."""
    match = re.search(pattern, within or "")
    return match and match[1 if match.re.groups else 0]
