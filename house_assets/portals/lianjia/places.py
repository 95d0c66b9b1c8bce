"""The places that a page names."""

from house_assets.portals.lianjia.urls import Search
from house_assets.portals.markup import Element, find, select, text
from house_assets.portals.origin import host_of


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


def read_districts(root: Element, page_url: str) -> tuple[str, ...]:
    """The districts in the filter at the top, without the neighbouring cities' that it offers."""
    links = root.iterfind(".//div[@data-role='ershoufang']/div[1]//a")
    searches = filter(None, (Search.parse(link.get("href", "")) for link in links))
    hosts = {None, host_of(page_url)}
    return tuple(
        dict.fromkeys(one.places[0] for one in searches if one.places and one.site.host in hosts)
    )
