"""Tables of listings, typed."""

from house_assets.domain.tables.columns import (
    MARKET,
    PARTITION,
    Table,
    day,
    flag,
    integer,
    number,
    text,
)
from house_assets.domain.tables.records import DETAILS_READ_ON

FLOOR_BANDS = ["地下室", "底层", "低楼层", "中楼层", "高楼层", "顶层", "下叠", "中叠", "上叠"]

LISTING_KEY = {
    "portal": text("The portal. Lianjia and Beike are both `lianjia`.", required=True),
    "listing_id": text("The portal's id, or else `hash:` and a content hash.", required=True),
}

PLACES = {
    "city": text("City (城市)."),
    "district": text("District or county (区县)."),
    "business_circle": text("Business circle (商圈)."),
    "community": text("Community (小区)."),
}

LISTING = {
    **LISTING_KEY,
    "url": text("The listing's own page."),
    "title": text("The advert's headline."),
    **PLACES,
    "address": text("Street address (地址)."),
    "rooms": integer("Bedrooms (室).", ge=0),
    "halls": integer("Living and dining rooms (厅).", ge=0),
    "kitchens": integer("Kitchens (厨).", ge=0),
    "bathrooms": integer("Bathrooms (卫).", ge=0),
    "area_sqm": number("Gross floor area (建筑面积), which is priced.", gt=0, required=True),
    "inner_area_sqm": number("Inner area (套内面积).", gt=0),
    "total_price_cny": integer("Asking price (总价), in yuan.", gt=0, required=True),
    "unit_price_cny_per_sqm": number("Total price ÷ area.", gt=0, required=True),
    "portal_unit_price_cny_per_sqm": number("The unit price that the portal shows.", gt=0),
    "floor_band": text(f"One of {'、'.join(FLOOR_BANDS)}.", isin=FLOOR_BANDS),
    "building_floors": integer("The building's height in floors (总楼层).", gt=0),
    "facing": text("Aspects (朝向), clockwise from 东, parted by spaces: `南 北`, `东南`."),
    "decoration": text("Decoration (装修), such as 毛坯, 简装, 精装 or 其他."),
    "build_year": integer("Year built (建成年代).", ge=1800),
    "building_type": text("Building type (建筑类型), such as 板楼."),
    "building_structure": text("Construction (建筑结构), such as 钢混结构."),
    "floor_plan": text("Levels within the flat (户型结构), such as 平层 or 复式."),
    "has_elevator": flag("Whether the building has a lift (配备电梯)."),
    "elevator_ratio": text("Lifts and flats on a floor (梯户比例), such as 两梯四户."),
    "heating": text("Heating (供暖方式)."),
    "property_use": text("Use (房屋用途), such as 普通住宅, 别墅 or 车库."),
    "ownership": text("Kind of title (交易权属), such as 商品房."),
    "co_ownership": text("Whether the title is shared (产权所属): 共有 or 非共有."),
    "years_held": text("How long the seller has held it (房屋年限), such as 满五年."),
    "tenure_years": integer("Length of the land lease (产权年限).", gt=0),
    "has_mortgage": flag("Whether it is mortgaged (抵押信息)."),
    "mortgage": text("The mortgage in the portal's words."),
    "listed_on": day("When it was listed (挂牌时间). See `listed_on_precision`."),
    "listed_on_precision": text(
        "`day` if `listed_on` is exact; `week`, `month` or `year` if the portal said no more "
        "than `2个月以前发布` or `2019.06`.",
        isin=["day", "week", "month", "year"],
    ),
    "last_traded_on": day("When it last changed hands (上次交易), if given to the day."),
    "followers": integer("People who follow the advert (关注).", ge=0),
    "tags": text("The portal's tags, joined by `|`."),
    "longitude": number(
        "The community's longitude, as the portal gives it (reported to be BD-09).",
        ge=-180,
        le=180,
    ),
    "latitude": number("The community's latitude, likewise.", ge=-90, le=90),
    "is_parking": flag("A parking space or garage. It is in no statistic.", required=True),
    "is_outlier": flag("Its price is implausible. It is in no statistic.", required=True),
    "outlier_reason": text("Which rule flagged the price."),
    "has_portal_id": flag("False if `listing_id` is a content hash.", required=True),
    **DETAILS_READ_ON,
    "sources": text("The sources that showed it that day, parted by spaces.", required=True),
    "record_count": integer("Parsed records merged into this row.", gt=0, required=True),
}

CLEANED_LISTINGS = Table(
    "cleaned_listings",
    "One row per market, day and listing on sale.",
    {**PARTITION, **LISTING},
    key=["market", "day", "portal", "listing_id"],
)

CURRENT_LISTINGS = Table(
    "current_listings",
    "One row per market and listing on sale now: the latest full observation of each source, "
    "and whatever was seen since.",
    {
        **MARKET,
        "day": day("The day that this row's values are from.", required=True),
        **LISTING,
        "first_seen_on": day("The first day on which it was seen with a price.", required=True),
        "last_seen_on": day("The last day on which it was seen.", required=True),
        "first_price_cny": integer("Its asking price when first seen.", gt=0, required=True),
        "price_cuts": integer("Its `price_cut` events.", ge=0, required=True),
        "days_on_market": integer("Days from its listing to `last_seen_on`.", ge=0, required=True),
    },
    key=["market", "portal", "listing_id"],
)
