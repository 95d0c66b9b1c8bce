"""Fang (房天下). It prints no total, and its ids are unique only within a city."""

import math
import re
from dataclasses import dataclass, replace

from house_assets.domain.pages import PageKind, Reading
from house_assets.domain.records import Record
from house_assets.portals import markup, results
from house_assets.portals.blocks import kind_without_listings
from house_assets.portals.fang.cards import read_card
from house_assets.portals.fang.urls import LISTING_PATH, Search, city_label, portal_in
from house_assets.portals.interface import Axis, Portal, Ranges
from house_assets.portals.markup import Element, find, first, select, text
from house_assets.portals.origin import declared_addresses, declared_city, host_of

_RANGE_TOKENS = {Axis.PRICE: ("c2", "d2"), Axis.AREA: ("j2", "k2")}
_LISTING = re.compile(r"/(?:chushou|esf/\w+)/(\d+_\d+)(?:_\w+)?\.htm")
_COMMUNITY = re.compile(r"fang\.com/(?:housing|xiaoqu|loupan)/")


@dataclass(frozen=True, kw_only=True)
class Fang(Portal):
    page_size = 60
    page_cap = 100
    example_url = "https://nt.esf.fang.com/house-a01088/"
    reads_details = False
    signs = (
        rf"""<a\s[^<>]*href=["']?[^\s<>]*{LISTING_PATH}(?s:.{{0,4000}}?)"""
        + markup.tag_with_class("tel_shop|iconAdress"),
    )

    def listing_at(self, url: str) -> tuple[str, str] | None:
        match = _LISTING.search(url)
        return (portal_in(self.name, url), match[1]) if match and city_label(url) else None

    def read_html(self, html: str, url: str) -> Reading:
        root = markup.parse(html)
        addresses = [one for one in (url, *declared_addresses(html)) if host_of(one)]
        # A listing's own page recommends homes, in the markup of results.
        is_own_page = any(map(self.listing_at, addresses))
        reading = None if is_own_page else self._read_search(root, addresses, declared_city(html))
        otherwise = PageKind.OTHER if any(map(_COMMUNITY.search, addresses)) else PageKind.UNKNOWN
        reading = reading or Reading(kind=kind_without_listings(root) or otherwise)
        return replace(reading, is_cut_short=markup.is_cut_short(html))

    def search_url(self, url: str) -> str | None:
        search = Search.parse(url)
        return search.url() if search else None

    def page_url(self, search_url: str, number: int, order: str = "") -> str:
        return Search.of(search_url).url(number, order)

    def filters(self, search_url: str) -> Ranges:
        search = Search.of(search_url)
        return {
            axis: (search.number(low), search.number(high) or math.inf)
            for axis, (low, high) in _RANGE_TOKENS.items()
        }

    def _read_search(self, root: Element, addresses: list[str], city: str | None) -> Reading | None:
        base = _base(addresses)
        pager = first(root, "div.page_al")
        pager = first(root, "div.fanye") if pager is None else pager
        districts = _districts(root)
        shared = _from_crumbs(root, Record(city=city))
        shown = [*select(root, "div.shop_list dl")] or [*select(root, "div.houseList dl")]
        cards = results.detached(results.before_recommendations(shown))
        records = tuple(
            replace(record, portal=portal_in(self.name, record.url or "", *addresses))
            for card in cards
            if (record := read_card(card, base, shared, districts.values()))
        )
        if not records and (cards or not (shown or results.says_nothing_was_found(root))):
            return None
        return results.reading_without_total(records, pager, base, addresses, Search)


def _base(addresses: list[str]) -> str:
    """What the cards' links are relative to, even where only the mobile twin is named."""
    if desktop := next((one for one in addresses if host_of(one) != "m.fang.com"), None):
        return desktop
    label = city_label(addresses[0]) if addresses else None
    return f"https://{label}.esf.fang.com/".replace("//bj.", "//") if label else ""


def _districts(root: Element) -> dict[str, str | None]:
    """Their names, by their spelling in URLs."""
    links = [*select(root, "li.screen_list a")] or [*select(root, "div.qxName a")]
    found = ((find(r"/house-(a\d+)/", link.get("href")), text(link)) for link in links)
    # The chosen district comes up again, in the links of every other filter.
    names: dict[str, str | None] = {}
    for place, name in found:
        if place:
            names.setdefault(place, name)
    return names


def _from_crumbs(root: Element, shared: Record) -> Record:
    for link in root.xpath("//a[. = '房天下' or . = '搜房网']/following-sibling::a"):
        search, name = Search.parse(link.get("href", "")), find(r"(.+?)二手房", text(link))
        if search and name and not search.filters:
            if search.section == "house":
                shared = replace(shared, city=shared.city or name)
            elif re.fullmatch(r"house-a\d+", search.section):
                shared = replace(shared, district=name)
    return shared
