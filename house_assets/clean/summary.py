"""A card's one-line summary holds several fields, in an order that differs by portal and year."""

from collections.abc import Iterable

import pandas as pd

from house_assets.clean.text import extract, known

_ROOMS = r"[\d一二两三四五六七八九零-]"
_NOT_INNER = r"(?<!套内)(?<!套内面积)(?<!套内面积[:：])(?<!套内面积': ')"
SUMMARY_PATTERNS = {
    "layout": (
        r"((?:(?:\d+|--)\s*(?:室|房间?|居室?)|[一二两三四五六七八九]室(?=.厅))"
        rf"(?:\s*{_ROOMS}{{1,2}}\s*[厅厨卫])*)|(?:^|[|/])\s*(车位)\s*(?:$|[|/])"
    ),
    "area": rf"(?<![\d.]){_NOT_INNER}((?:\d,(?=\d{{3}}))?\d[\d.]*\s*(?:平方?米|㎡|m[²2]|平\b))",
    "floor": (
        r"((?:[低中高顶底](?:楼层|层|区)|地下室|[上中下]叠|\d+层(?=\s*[(（/]\s*共))"
        r"(?:\s*[(（/]\s*共?\d+层[)）]?)?|(?:\d+/|共)?\d+层)"
    ),
    "built": r"(?<!\d)(\d{4}年(?!\d+月)(?:建[造成]?)?)",
    "building_type": r"(板塔结合|板楼|塔楼|平房)",
    "facing": r"(?<!\w)朝?([东南西北][东南西北 ]*)向?(?!\w)",
    "decoration": r"(?<!\w)(毛坯|[简精中豪]装修?|豪华装修|其他)(?!\w)",
    "elevator": r"([有无])电梯",
    "property_use": r"(?:独栋|联排|双拼|叠拼)(别墅)|(?<!\w)(别墅)(?!\w)",
}


def unpack_summary(
    records: pd.DataFrame, only: Iterable[str] = tuple(SUMMARY_PATTERNS)
) -> pd.DataFrame:
    """Fill the fields that a record lacks from its summary, by pattern and never by position."""
    unpacked = {}
    for field in only:
        own = known(records[field])
        wanted = records["summary"][own.isna()].dropna()
        unpacked[field] = own.fillna(extract(wanted, SUMMARY_PATTERNS[field]).str.strip())
    return records.assign(**unpacked)
