"""One listing's own page."""

import re

from house_assets.domain.pages import PageKind, Reading
from house_assets.domain.records import WITHDRAWN, Record
from house_assets.portals.lianjia.places import read_crumbs
from house_assets.portals.lianjia.urls import listing_id
from house_assets.portals.markup import (
    Element,
    find,
    first,
    has,
    own_text,
    parse,
    select,
    text,
    tidy,
)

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
_CANONICAL = r"""<link (?=[^>]*canonical)[^>]*href=["']([^"']+)"""
_POSITION = re.compile(r"""resblockPosition['"]?\s*:\s*['"]([\d.]+),\s*([\d.]+)""")


def read_detail_page(html: str, url: str, portal: str) -> Reading | None:
    if "overview" not in html:
        return None
    root = parse(_relevant_part(html))
    overview = first(root, "div.overview")
    if not has(overview, "div.aroundInfo") and not has(overview, "div.price .total"):
        return None
    heading = first(root, "h1.main" if has(root, "h1.main") else "h1")
    is_withdrawn = WITHDRAWN in map(text, select(heading, "*")) or has(overview, "div.isRemove")
    city, *crumb_places = read_crumbs(first(root, "div.l-txt"))
    places = [text(link) for link in select(overview, "div.areaName .info a")] or crumb_places
    position = _POSITION.search(html)
    address = url if listing_id(url) else find(_CANONICAL, html)
    fields = {
        "portal": portal,
        "listing_id": find(r"\w+", own_text(first(overview, "div.houseRecord .info")))
        or listing_id(address),
        "url": address,
        "availability": WITHDRAWN if is_withdrawn else None,
        "title": own_text(heading),
        "city": city,
        "district": places[0],
        "business_circle": places[1] if len(places) > 1 else None,
        "community": text(overview, "div.communityName .info"),
        "total_price": tidy(
            [text(overview, "div.price .total"), text(overview, "div.price .unit")]
        ),
        "unit_price": text(overview, "div.unitPrice"),
        "layout": text(overview, "div.room .mainInfo"),
        "floor": own_text(first(overview, "div.room .subInfo")),
        "facing": text(overview, "div.type .mainInfo"),
        "area": text(overview, "div.area .mainInfo"),
        "built": find(r"\d{4}年建?", own_text(first(overview, "div.area .subInfo"))),
        "followers": text(root.find(".//span[@id='favCount']")),
        "tags": "|".join(filter(None, map(text, select(root, "div.tags a.tag")))) or None,
        "longitude": position and position[1],
        "latitude": position and position[2],
    }
    return Reading(kind=PageKind.DETAIL, records=(Record(**fields | _labelled(root)),))


def _relevant_part(html: str) -> str:
    """From the heading to the agent's remarks, which is a fifth of the page."""
    start = max(html.find("<h1"), 0)
    last_needed = max(html.find('class="transaction', start), html.find('class="tags', start))
    end = html.find('class="baseattribute', last_needed) if last_needed > 0 else -1
    return html[start:end] if end > 0 else html


def _labelled(root: Element) -> dict[str, str]:
    found = {}
    for section in ("div.base", "div.transaction"):
        for label in select(first(root, section), "span.label"):
            # The value is bare text or a plain span. Beike follows it with a link's text.
            value = tidy([label.tail]) or text(label.getnext())
            if value and (field := _FIELD_BY_LABEL.get(text(label) or "")):
                found[field] = value
    return found
