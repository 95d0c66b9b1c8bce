"""A page of search results."""

import re
from dataclasses import replace
from urllib.parse import urljoin

from house_assets.domain.pages import PageKind, Reading
from house_assets.domain.records import Record
from house_assets.portals.lianjia.places import read_crumbs, read_districts
from house_assets.portals.lianjia.urls import listing_id
from house_assets.portals.markup import Element, find, first, has, own_text, select, text, tidy


def read_search_page(root: Element, url: str, portal: str) -> Reading | None:
    total = find(r"\d[\d,]*", text(root, "h2.total"))
    has_no_results = has(root, ".m-noresult")
    if not has_no_results and not has(root, ".sellListContent") and total != "0":
        return None
    pager = root.find(".//*[@page-data]")
    page_count = None if pager is None else find(r"totalPage\D+(\d+)", pager.get("page-data"))
    city, district, business_circle = read_crumbs(first(root, "div.crumbs"))
    shared = Record(portal=portal, city=city, district=district, business_circle=business_circle)
    places = read_districts(root, url)
    cards = (_read_card(card, url, shared) for card in _results(root))
    return Reading(
        kind=PageKind.SEARCH,
        records=tuple(card for card in cards if card),
        total=int(total.replace(",", "")) if total else 0 if has_no_results else None,
        page_count=int(page_count) if page_count else None,
        places=places,
    )


def _results(root: Element) -> list[Element]:
    """The cards that answer the search, without the recommended ones that share their markup."""
    recommended = set(root.iterfind(".//*[@id='lessResultIds']//li"))
    if (notice := first(root, ".m-noresult")) is not None:
        recommended.update(notice.xpath("descendant::li | following::li"))
    cards = list(dict.fromkeys(select(root, ".sellListContent li")))
    # An unclosed tag nests each card inside the one before, whose gaps it would then fill.
    for card in cards:
        if (parent := card.getparent()) is not None:
            parent.remove(card)
    return [one for one in cards if one not in recommended and "daoliu" not in one.get("class", "")]


def _read_card(card: Element, page_url: str, shared: Record) -> Record | None:
    link = first(card, ".title a")
    url = None if link is None else urljoin(page_url, re.split("[?#]", link.get("href", ""))[0])
    if not listing_id(url):
        return None
    house, position = first(card, ".houseInfo"), first(card, ".positionInfo")
    links = [*select(house, "a"), *select(position, "a")]
    circles = [one for one in links if re.search("/ershoufang/(?!c[0-9])", one.get("href", ""))]
    communities = [one for one in links if one not in circles]
    summary = _summary(house, position)
    follow = first(card, ".followInfo")
    return replace(
        shared,
        listing_id=listing_id(url),
        url=url,
        title=text(link),
        business_circle=text(circles[0]) if circles else shared.business_circle,
        community=text(communities[0]) if communities else None,
        total_price=text(card, ".totalPrice"),
        unit_price=text(card, ".unitPrice"),
        area=find(r"[\d.,]+ ?(?:平米|平方米|㎡|m²)", summary),
        summary=summary,
        followers=find(r"\d+人关注", own_text(follow)),
        listed=find(r"[^\s/]+发布", f"{own_text(follow)} {text(follow, '.timeInfo')}"),
        tags="|".join(filter(None, map(text, select(first(card, ".tag"), "span")))) or None,
    )


def _summary(*lines: Element | None) -> str | None:
    """The lines' fields, without the linked names, parted by `|` whatever the year's separator."""
    pieces: list[str | None] = []
    for line in lines:
        if line is not None:
            pieces += [line.text, "|"]
            for child in line:
                is_field = child.tag != "a" and child.get("class") != "divide"
                pieces += [text(child) if is_field else None, "|", child.tail, "|"]
    fields = (field.strip(" -") for field in (tidy(pieces) or "").split("|"))
    return " | ".join(filter(None, fields)) or None
