"""What a page says of one listing, as text. Portals extract it; cleaning interprets it."""

from dataclasses import dataclass, field, fields
from typing import Any

WITHDRAWN = "已下架"
SOLD = "已成交"
SOLD_SUFFIX = "#sold"
HASH_PREFIX = "hash:"
"""Starts an id that was made from the content, for want of the portal's own."""


def _text(description: str) -> Any:
    return field(default=None, metadata={"description": description})


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    portal: str | None = _text("The portal. Lianjia and Beike are both `lianjia`.")
    listing_id: str | None = _text("The portal's id of the listing.")
    url: str | None = _text("The listing's own page.")
    availability: str | None = _text(f"{WITHDRAWN} if the listing is gone; {SOLD} for a deal.")
    title: str | None = _text("The advert's headline.")
    city: str | None = _text("City (城市).")
    district: str | None = _text("District or county (区县).")
    business_circle: str | None = _text("Business circle (商圈).")
    community: str | None = _text("Community (小区).")
    address: str | None = _text("Street address (地址).")
    total_price: str | None = _text("Asking price (总价), or a deal's price, such as `350万`.")
    unit_price: str | None = _text("The portal's unit price (单价), such as `25,347元/平`.")
    area: str | None = _text("Gross floor area (建筑面积), such as `89.5平米`.")
    inner_area: str | None = _text("Inner area (套内面积).")
    layout: str | None = _text("Rooms (户型), such as `3室2厅1厨2卫`.")
    floor: str | None = _text("Floor (楼层), such as `中楼层 (共18层)`.")
    facing: str | None = _text("Aspects (朝向).")
    decoration: str | None = _text("Decoration (装修).")
    built: str | None = _text("When it was built (建成年代).")
    building_type: str | None = _text("Building type (建筑类型).")
    building_structure: str | None = _text("Construction (建筑结构).")
    floor_plan: str | None = _text("Levels within the flat (户型结构).")
    elevator: str | None = _text("Whether there is a lift (配备电梯).")
    elevator_ratio: str | None = _text("Lifts and flats on a floor (梯户比例).")
    heating: str | None = _text("Heating (供暖方式).")
    property_use: str | None = _text("Use (房屋用途).")
    ownership: str | None = _text("Kind of title (交易权属).")
    co_ownership: str | None = _text("Whether the title is shared (产权所属).")
    years_held: str | None = _text("How long the seller has held it (房屋年限).")
    tenure: str | None = _text("Length of the land lease (产权年限).")
    mortgage: str | None = _text("Mortgage (抵押信息).")
    listed: str | None = _text("When it was listed (挂牌时间): a date, or such as `7天前发布`.")
    last_traded: str | None = _text("When it last changed hands (上次交易).")
    followers: str | None = _text("People who follow the advert (关注).")
    tags: str | None = _text("The portal's tags, joined by `|`.")
    longitude: str | None = _text("The community's longitude.")
    latitude: str | None = _text("The community's latitude.")
    sold: str | None = _text("When a deal was closed (成交日期).")
    asking_price: str | None = _text("What was asked before a deal (挂牌价).")
    days_to_sell: str | None = _text("Days from listing to a deal (成交周期).")
    summary: str | None = _text("Several fields in one line, as on a search page's card.")

    @property
    def key(self) -> str:
        """The listing shown. A deal keeps its advert's id, but has a page of its own."""
        return f"{self.portal}:{self.listing_id}" + (
            SOLD_SUFFIX if self.availability == SOLD else ""
        )


RECORD_FIELDS = {one.name: str(one.metadata["description"]) for one in fields(Record)}
