"""The places that a page's breadcrumbs name."""

from house_assets.portals.lianjia.urls import Search
from house_assets.portals.markup import Element, find, select, text


def read_crumbs(crumbs: Element | None) -> tuple[str | None, str | None, str | None]:
    """The city, the district and the business circle, as far as the trail goes."""
    city, places = None, []
    for link in select(crumbs, "a"):
        search, name = Search.parse(link.get("href", "")), find(r"(.+?)二手房", text(link))
        if search and name and not search.filters:
            if search.places:
                places.append(name)
            else:
                city = name
    district, business_circle, *_ = [*places, None, None]
    return city, district, business_circle
