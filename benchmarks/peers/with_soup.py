"""The fields, read with BeautifulSoup."""

import re
from typing import Any

from bs4 import BeautifulSoup, Tag
from fields import CARD_FIELDS, CARDS, DETAIL_FIELDS, FACTS, LINK, PAGER, POSITION, later_pages


def search(html: str) -> tuple[dict[str, dict[str, Any]], list[str]]:
    page = BeautifulSoup(html, "lxml")
    cards = {
        card.select_one(LINK)["href"]: _texts(card, CARD_FIELDS) for card in page.select(CARDS)
    }
    return cards, later_pages(page.select_one(PAGER)["page-data"])


def details(html: str) -> dict[str, Any]:
    page = BeautifulSoup(html, "lxml")
    facts = [one.get_text(" ", strip=True) for one in page.select(FACTS)]
    return _texts(page, DETAIL_FIELDS) | {"facts": facts, "position": re.findall(POSITION, html)}


def _texts(within: Tag, fields: dict[str, str]) -> dict[str, Any]:
    found = {name: within.select_one(css) for name, css in fields.items()}
    return {name: one and one.get_text(" ", strip=True) for name, one in found.items()}
