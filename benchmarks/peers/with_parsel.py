"""The fields, read with Parsel, as Scrapy and Crawlee do."""

import re
from typing import Any

from fields import CARD_FIELDS, CARDS, DETAIL_FIELDS, FACTS, LINK, POSITION
from parsel import Selector


def cards(page: Selector) -> dict[str, dict[str, Any]]:
    return {card.css(LINK).attrib["href"]: _texts(card, CARD_FIELDS) for card in page.css(CARDS)}


def details(page: Selector, html: str) -> dict[str, Any]:
    facts = page.css(FACTS).xpath("normalize-space()").getall()
    return _texts(page, DETAIL_FIELDS) | {"facts": facts, "position": re.findall(POSITION, html)}


def _texts(within: Selector, fields: dict[str, str]) -> dict[str, Any]:
    return {name: within.css(css).xpath("normalize-space()").get() for name, css in fields.items()}
