"""One listing's own page."""

import re

from house_assets.domain.pages import PageKind, Reading
from house_assets.domain.records import WITHDRAWN, Record
from house_assets.portals.lianjia.places import read_crumbs
from house_assets.portals.lianjia.urls import listing_id
from house_assets.portals.markup import Element, find, first, own_text, select, text, tidy

_FIELD_BY_LABEL = {
    "房屋户型": "layout",
    "所在楼层": "floor",
    "建筑面积": "area",
    "套内面积": "inner_area",
    "户型结构": "floor_plan",
    "建筑类型": "building_type",
    "建筑结构": "building_structure",
    "建成年代": "built",
    "房屋朝向": "facing",
    "装修情况": "decoration",
    "梯户比例": "elevator_ratio",
    "供暖方式": "heating",
    "配备电梯": "elevator",
    "产权年限": "tenure",
    "挂牌时间": "listed",
    "交易权属": "ownership",
    "上次交易": "last_traded",
    "房屋用途": "property_use",
    "房屋年限": "years_held",
    "房本年限": "years_held",
    "产权所属": "co_ownership",
    "房权所属": "co_ownership",
    "抵押信息": "mortgage",
}
_POSITION = re.compile(r"""resblockPosition['"]?\s*:\s*['"]([\d.]+),\s*([\d.]+)""")


def read_detail_page(root: Element, html: str, url: str, portal: str) -> Reading | None:
    overview = first(root, "div.overview")
    if first(overview, ".aroundInfo, .price .total") is None:
        return None
    heading = first(root, "h1.main")
    heading = first(root, "h1") if heading is None else heading
    is_withdrawn = WITHDRAWN in map(text, select(heading, "h1 *")) or select(overview, ".isRemove")
    city, *crumb_places = read_crumbs(first(root, "div.l-txt"))
    places = [text(link) for link in select(overview, ".areaName .info a")] or crumb_places
    position = _POSITION.search(html)
    canonical = root.find("head/link[@rel='canonical']")
    address = url if listing_id(url) or canonical is None else canonical.get("href")
    fields = {
        "portal": portal,
        "listing_id": find(r"\w+", own_text(first(overview, ".houseRecord .info")))
        or listing_id(address),
        "url": address,
        "availability": WITHDRAWN if is_withdrawn else None,
        "title": own_text(heading),
        "city": city,
        "district": places[0],
        "business_circle": places[1] if len(places) > 1 else None,
        "community": text(overview, ".communityName .info"),
        "total_price": tidy([text(overview, ".price .total"), text(overview, ".price .unit")]),
        "unit_price": text(overview, ".unitPrice"),
        "layout": text(overview, ".room .mainInfo"),
        "floor": own_text(first(overview, ".room .subInfo")),
        "facing": text(overview, ".type .mainInfo"),
        "area": text(overview, ".area .mainInfo"),
        "built": find(r"\d{4}年建?", own_text(first(overview, ".area .subInfo"))),
        "followers": text(root.find(".//*[@id='favCount']")),
        "tags": "|".join(filter(None, map(text, select(root, "div.tags a.tag")))) or None,
        "longitude": position and position[1],
        "latitude": position and position[2],
    }
    return Reading(kind=PageKind.DETAIL, records=(Record(**fields | _labelled(root)),))


def _labelled(root: Element) -> dict[str, str]:
    found = {}
    for label in select(root, "div.base li > .label, div.transaction li > .label"):
        # The value is bare text or a plain span. Beike follows it with a link's text.
        value = tidy([label.tail]) or text(label.getnext())
        if value and (field := _FIELD_BY_LABEL.get(text(label) or "")):
            found[field] = value
    return found
