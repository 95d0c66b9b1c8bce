"""Lianjia (链家) and Beike (贝壳), which share one inventory, one id space and one layout."""

from dataclasses import dataclass, replace

from yarl import URL

from house_assets.domain.pages import PageKind, Reading
from house_assets.portals import markup
from house_assets.portals.interface import Portal
from house_assets.portals.lianjia.detail_page import read_detail_page
from house_assets.portals.lianjia.search_page import read_search_page
from house_assets.portals.lianjia.urls import Search

_BLOCK_BY_TITLE = {
    "CAPTCHA": PageKind.CAPTCHA,
    "人机认证": PageKind.CAPTCHA,
    "访问已被拦截": PageKind.REFUSAL,
    "登录": PageKind.LOGIN,
}
_BLOCK_BY_PATH = {
    "captcha": PageKind.CAPTCHA,
    "forbidden": PageKind.REFUSAL,
    "login": PageKind.LOGIN,
}
_BLOCK_BY_HOST = {"hip": PageKind.CAPTCHA, "clogin": PageKind.LOGIN}


@dataclass(frozen=True, kw_only=True)
class Lianjia(Portal):
    page_size = 30
    page_cap = 100
    example_url = "https://bj.lianjia.com/ershoufang/haidian/"

    def read_html(self, html: str, url: str) -> Reading:
        # Listings come first: an advert's title can say anything, and normal pages hold 验证码.
        if not (reading := read_detail_page(html, url, self.name)):
            root = markup.parse(html)
            reading = read_search_page(root, url, self.name) or Reading(kind=_kind_of_other(root))
        return replace(reading, is_cut_short=markup.is_cut_short(html))

    def block_at(self, url: URL) -> PageKind | None:
        by_host = _BLOCK_BY_HOST.get((url.host or "").split(".")[0])
        return _BLOCK_BY_PATH.get(url.path.strip("/")) or by_host

    def search_url(self, url: str) -> str | None:
        search = Search.parse(url)
        return search.url() if search else None

    def page_url(self, search_url: str, number: int) -> str:
        return Search.of(search_url).url(page=number)


def _kind_of_other(root: markup.Element) -> PageKind:
    title = markup.text(root, "title") or ""
    for start, kind in _BLOCK_BY_TITLE.items():
        if title.upper().startswith(start):
            return kind
    if root.xpath("//meta[@name = 'ke-passport']"):
        return PageKind.LOGIN
    if markup.has(root, ".dealTotalPrice") or root.xpath("//span[. = '未找到页面']"):
        return PageKind.GONE
    return PageKind.UNKNOWN
