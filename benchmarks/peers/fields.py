"""What every peer reads, and how it is called: `python PEER.py SEARCH_URL OUT.jsonl`."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

CONCURRENCY = 20
SEARCH_URL, OUT = sys.argv[1], Path(sys.argv[2])

CARDS = "ul.sellListContent > li"
LINK = "div.title a"
PAGER = "div.house-lst-page-box"
CARD_FIELDS = {
    "title": LINK,
    "place": "div.positionInfo",
    "summary": "div.houseInfo",
    "followers": "div.followInfo",
    "tags": "div.tag",
    "total_price": "div.totalPrice",
    "unit_price": "div.unitPrice",
}
DETAIL_FIELDS = {
    "listing_id": "div.houseRecord .info",
    "community": "div.communityName .info",
    "district": "div.areaName .info",
    "layout": "div.room .mainInfo",
    "floor": "div.room .subInfo",
    "facing": "div.type .mainInfo",
    "area": "div.area .mainInfo",
    "built": "div.area .subInfo",
}
FACTS = "div.base li, div.transaction li"
POSITION = r"resblockPosition:\s*'([^']*)'"


def later_pages(page_data: str) -> list[str]:
    count = json.loads(page_data)["totalPage"]
    return [urljoin(SEARCH_URL, f"pg{number}/") for number in range(2, count + 1)]


def save(rows: Iterable[dict[str, Any]]) -> None:
    with OUT.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
