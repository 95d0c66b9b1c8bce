"""An invented market whose prices follow a known rule."""

import numpy as np
import pandas as pd

WORTH = {"lift": 0.05, "facing_south": 0.03, "精装": 0.06, "毛坯": -0.04, "age": -0.02}
"""Each trait's effect on the log of the price."""


def homes(count, seed=0, communities=30, noise=0.03):
    draw = np.random.default_rng(seed)
    community = draw.integers(communities, size=count)
    district = community % 3
    area = draw.uniform(45, 160, count).round(2)
    rows = pd.DataFrame(
        {
            "portal": "lianjia",
            "listing_id": [f"{seed}{number:06}" for number in range(count)],
            "day": pd.Timestamp("2026-03-01"),
            "district": [f"第{one}区" for one in district],
            "business_circle": [f"河桥{one}" for one in community % 6],
            "community": [f"青禾花园{one}期" for one in community],
            "area_sqm": area,
            "rooms": (area // 40).astype(int),
            "floor_band": draw.choice(["低楼层", "中楼层", "高楼层"], count),
            "building_floors": draw.choice([6, 18, 33], count),
            "facing": draw.choice(["南", "南 北", "东"], count),
            "decoration": draw.choice(["毛坯", "简装", "精装"], count),
            "build_year": draw.integers(1995, 2021, count),
            "has_elevator": draw.random(count) < 0.6,
            "is_parking": False,
            "is_outlier": False,
        }
    )
    worth = (
        np.log(10_000 * 2.0**district)
        + 0.15 * np.sin(community)
        + WORTH["lift"] * rows["has_elevator"]
        + WORTH["facing_south"] * (rows["facing"] != "东")
        + rows["decoration"].map(WORTH).fillna(0)
        + WORTH["age"] * (2020 - rows["build_year"]) / 10
    )
    price = (np.exp(worth + draw.normal(0, noise, count)) * area).round()
    return rows.assign(total_price_cny=price, home_id="lianjia:" + rows["listing_id"])


def in_months(rows, month, monthly=0.99):
    """As `monthly_prices.sql` gives them, with all prices changing at one rate."""
    month = np.broadcast_to(month, len(rows))
    return rows.assign(
        period=pd.date_range("2026-01-01", periods=24, freq="MS")[month],
        total_price_cny=(rows["total_price_cny"] * monthly**month).round(),
        repeat_id=rows["home_id"],
    )


def dearer_with_time(rows, months, seed=0):
    """A month for each home, such that dear districts become more common."""
    unit_price = rows["total_price_cny"] / rows["area_sqm"]
    dearness = unit_price.groupby(rows["district"]).transform("median").rank(pct=True)
    order = dearness + np.random.default_rng(seed).normal(0, 0.3, len(rows))
    return pd.qcut(order, months, labels=False).to_numpy()


def as_adverts(rows, **columns):
    """As `adverts.sql` gives them."""
    usual = {"first_seen_on": rows["day"], "last_seen_on": rows["day"], "is_on_sale": True}
    return rows.assign(**usual | {"first_price_cny": rows["total_price_cny"]} | columns)
