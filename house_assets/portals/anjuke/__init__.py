"""Anjuke (安居客). It prints no total."""

import re
from dataclasses import dataclass, replace

from house_assets.domain.pages import PageKind, Reading
from house_assets.domain.records import Record
from house_assets.portals import markup, results
from house_assets.portals.anjuke.cards import LISTING_PATH, read_card
from house_assets.portals.anjuke.urls import Search
from house_assets.portals.blocks import kind_without_listings
from house_assets.portals.interface import Portal
from house_assets.portals.markup import Element, find, first, select, text
from house_assets.portals.origin import declared_addresses, declared_city, host_of

_LISTING = re.compile(
    r"\s*(?:https?:)?(?://)?(?:[\w-]+\.)*anjuke\.com/(?:prop/view|[a-z]+/sale)/([A-Z]?\d{6,})\b"
)
_COMMUNITY = re.compile(r"anjuke\.com/(?:[a-z]+/)?community/(?!props/sale)")


@dataclass(frozen=True, kw_only=True)
class Anjuke(Portal):
    page_size = 60
    page_cap = 50
    example_url = "https://wuhan.anjuke.com/sale/hongshana/"
    reads_details = False
    signs = (
        rf"""<a\s[^<>]*href=["']?[^\s<>]*{LISTING_PATH}(?s:.{{0,4000}}?)"""
        + markup.tag_with_class("property-content|details-item"),
    )

    def listing_at(self, url: str) -> tuple[str, str] | None:
        match = _LISTING.match(url)
        return (self.name, match[1]) if match else None

    def read_html(self, html: str, url: str) -> Reading:
        root = markup.parse(html)
        addresses = [one for one in (url, *declared_addresses(html)) if host_of(one)]
        is_community = any(map(_COMMUNITY.search, addresses))
        # A listing's or a community's own page recommends homes, in the markup of results.
        is_own_page = is_community or any(map(self.listing_at, addresses))
        shared = Record(portal=self.name, city=declared_city(html) or _city_in_crumbs(root))
        reading = None if is_own_page else _read_search(root, addresses, shared)
        otherwise = PageKind.OTHER if is_community else PageKind.UNKNOWN
        reading = reading or Reading(kind=kind_without_listings(root) or otherwise)
        return replace(reading, is_cut_short=markup.is_cut_short(html))

    def search_url(self, url: str) -> str | None:
        search = Search.parse(url)
        return search.url() if search else None

    def page_url(self, search_url: str, number: int, order: str = "") -> str:
        return Search.of(search_url).url(number, order)


def _read_search(root: Element, addresses: list[str], shared: Record) -> Reading | None:
    base = addresses[0] if addresses else ""
    pager = first(root, "div.pagination")
    pager = first(root, "div.multi-page") if pager is None else pager
    shown = [*select(root, "div.property")] or [*select(root, "li.list-item")]
    cards = results.detached(results.before_recommendations(shown, "list-guess-title"))
    records = tuple(filter(None, (read_card(card, base, shared) for card in cards)))
    if not records and (cards or not (shown or results.says_nothing_was_found(root))):
        return None
    return results.reading_without_total(records, pager, base, addresses, Search)


def _city_in_crumbs(root: Element) -> str | None:
    return find(r"^(\w+?)(?:房产网|安居客|二手房)", text(root, "div.crumbs a"))
