"""Lianjia (链家) and Beike (贝壳), which share one inventory, one id space and one layout."""

import math
from dataclasses import dataclass, replace

from house_assets.domain.pages import PageKind, Reading
from house_assets.portals import markup
from house_assets.portals.blocks import block_in
from house_assets.portals.interface import Axis, Portal, Ranges
from house_assets.portals.lianjia.detail_page import read_detail_page
from house_assets.portals.lianjia.search_page import read_search_page
from house_assets.portals.lianjia.urls import Search

_RANGE_TOKENS = {Axis.PRICE: ("bp", "ep"), Axis.AREA: ("ba", "ea")}
# The portal's own links treat a band, which differs by city, and a range as alternatives.
_BAND_TOKENS = {Axis.PRICE: "p", Axis.AREA: "a"}
# Ranges have only been seen with both ends given.
_NO_LIMIT = 100_000
_MOST_ROOMS = 6


@dataclass(frozen=True, kw_only=True)
class Lianjia(Portal):
    page_size = 30
    page_cap = 100
    # Newest, and by total price, unit price and area.
    orders = ("", "co32", "co21", "co41", "co11")
    example_url = "https://bj.lianjia.com/ershoufang/haidian/"

    def read_html(self, html: str, url: str) -> Reading:
        # Listings come first: an advert's title can say anything, and normal pages hold 验证码.
        if not (reading := read_detail_page(html, url, self.name)):
            root = markup.parse(html)
            reading = read_search_page(root, url, self.name) or Reading(kind=_kind_of_other(root))
        return replace(reading, is_cut_short=markup.is_cut_short(html))

    def search_url(self, url: str) -> str | None:
        search = Search.parse(url)
        return search.url() if search else None

    def page_url(self, search_url: str, number: int, order: str = "") -> str:
        return Search.of(search_url).url(number, order)

    def filters(self, search_url: str) -> Ranges:
        search = Search.of(search_url)
        ranges = {
            axis: (min(search.numbers(low) or [0]), max(search.numbers(high) or [0]) or math.inf)
            for axis, (low, high) in _RANGE_TOKENS.items()
        }
        if rooms := search.numbers("l"):
            ranges[Axis.ROOMS] = (
                min(rooms),
                max(rooms) if max(rooms) < _MOST_ROOMS - 1 else math.inf,
            )
        return ranges

    def open_ranges(self, search_url: str) -> Ranges:
        search, ranges = Search.of(search_url), self.filters(search_url)
        return {
            axis: (ranges[axis][0], min(ranges[axis][1], _NO_LIMIT))
            for axis, band in _BAND_TOKENS.items()
            if not search.numbers(band)
        }

    def narrowed(self, search_url: str, axis: Axis, low: float, high: float) -> str:
        ends = dict(zip(_RANGE_TOKENS[axis], (low, high), strict=True))
        return Search.of(search_url).with_filters(**ends).url()

    def parts(self, search_url: str, first_page: Reading) -> list[str]:
        search = Search.of(search_url)
        # Not from a district to its business circles, some of which reach into the next district.
        if not search.places and first_page.places:
            return [replace(search, places=(place,)).url() for place in first_page.places]
        rooms = search.numbers("l") or range(1, _MOST_ROOMS + 1)
        return [search.with_filters(l=count).url() for count in rooms] if len(rooms) > 1 else []


def _kind_of_other(root: markup.Element) -> PageKind:
    if kind := block_in(root):
        return kind
    if markup.has(root, ".dealTotalPrice") or root.xpath("//span[. = '未找到页面']"):
        return PageKind.GONE
    return PageKind.UNKNOWN
