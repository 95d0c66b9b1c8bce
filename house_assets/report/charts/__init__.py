"""The charts, by section. One that has no data is None."""

from collections.abc import Callable

from house_assets.report.charts import drivers, history, positions, prices
from house_assets.report.charts.chart import Chart
from house_assets.report.queries import Market

SECTIONS: dict[str, dict[str, Callable[[Market], Chart | None]]] = {
    "distribution": {"unit-prices": prices.unit_prices, "total-prices": prices.total_prices},
    "places": {"districts": prices.districts, "communities": prices.communities},
    "size": {"price-area": prices.price_and_area, "layouts": prices.layouts},
    "index": {"asking-index": history.asking_index, "sold-index": history.sold_index},
    "activity": {"supply": history.supply, "price-changes": history.price_changes},
    "drivers": {"drivers": drivers.drivers},
    "deals": {"sold-asking": history.sold_and_asking, "discounts": prices.discounts},
    "map": {"map": positions.community_map},
}


def draw_all(market: Market) -> dict[str, dict[str, Chart]]:
    return {
        section: {name: chart for name, draw in charts.items() if (chart := draw(market))}
        for section, charts in SECTIONS.items()
    }
