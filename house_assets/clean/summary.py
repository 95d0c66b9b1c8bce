"""A card's one-line summary holds several fields, in an order that differs by portal and year."""

from collections.abc import Iterable

import pandas as pd

from house_assets.clean.text import extract, known

_START, _END = r"(?:^|[|/])\s*", r"\s*(?:$|[|/])"
_PATTERNS = {
    "layout": r"((?:[\d-]+\s*(?:室|房间|厅|厨|卫)\s*)+)|" + f"{_START}(车位){_END}",
    "area": r"([\d.,]+\s*(?:平米|平方米|㎡|m²))",
    "floor": (
        r"((?:[低中高顶底](?:楼层|层|区)|地下室|[上中下]叠)(?:\s*[(（/]\s*共?\d+层[)）]?)?"
        r"|共?\d+层)"
    ),
    "facing": f"{_START}朝?([东南西北][东南西北 ]*)向?{_END}",
    "decoration": f"{_START}(毛坯|[简精中豪]装修?|豪华装修|其他){_END}",
    "built": r"(\d{4}年)",
    "building_type": r"(板塔结合|板楼|塔楼|平房)",
    "elevator": r"([有无])电梯",
    "property_use": r"(别墅)",
}


def unpack_summary(records: pd.DataFrame, only: Iterable[str] = tuple(_PATTERNS)) -> pd.DataFrame:
    """Fill the fields that a record lacks from its summary, by pattern and never by position."""
    unpacked = {}
    for field in only:
        own = known(records[field])
        wanted = records["summary"][own.isna()].dropna()
        unpacked[field] = own.fillna(extract(wanted, _PATTERNS[field]).str.strip())
    return records.assign(**unpacked)
