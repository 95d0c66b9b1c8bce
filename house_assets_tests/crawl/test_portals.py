"""Searches other than Lianjia's homes for sale."""

import re

import pytest

from house_assets_tests.support import other_pages
from house_assets_tests.support.portal import html

SEARCHES = {"anjuke": ("/sale/", r"p(\d+)/$"), "fang": ("/house/", r"i3(\d+)/$")}


@pytest.mark.parametrize("name", SEARCHES)
@pytest.mark.parametrize(("last_page", "status", "seen"), [(3, "complete", 9), (2, "partial", 6)])
def test_a_search_with_no_total_is_complete_only_at_its_last_page(
    crawler, portal, name, last_page, status, seen
):
    path, page_number = SEARCHES[name]

    def answer(request):
        found = re.search(page_number, request.path)
        number = min(int(found[1]) if found else 1, last_page)
        page = getattr(other_pages, name)(range(number * 3, number * 3 + 3), page_count=3)
        return html(page) if request.path.startswith(path) else None

    portal.intercept = answer
    manifest = crawler(url=portal.origin + path, portal=name)
    assert (manifest.status, manifest.listings_seen, manifest.coverage) == (status, seen, None)
    assert len(crawler.ids()) == seen


def test_a_search_of_deals_fills_sales_and_no_listing(user, portal):
    prices = {1: (190, "2025.11.03"), 2: ("185-204", "2025.12"), 3: ("1**", "近30天内成交")}
    portal.intercept = lambda request: (
        html(other_pages.deals(prices, total=3)) if request.path.startswith("/chengjiao") else None
    )
    user.configure(m={"url": f"{portal.origin}/chengjiao/", "details": False})
    assert user("run").status == 0
    assert user.query("select basis, status, listings_seen from crawls") == [
        ("sold", "complete", 3)
    ]
    query = """
        select sold_on::varchar, total_price_cny, price_low_cny, round(discount_share, 2),
            days_to_sell
        from sales order by listing_id
    """
    assert user.query(query) == [
        ("2025-11-03", 1_900_000, 1_900_000, 0.05, 41),
        (None, None, 1_850_000, None, 41),
        (None, None, 1_000_000, None, 41),
    ]
    assert user.value("select count(*) from cleaned_listings") == 0
