"""Seeing everything, or saying what was missed."""

from dataclasses import replace

import pytest

from house_assets_tests.support.portal import flat, flats, html


def ids(some):
    return {one.listing_id for one in some}


@pytest.fixture
def search(crawler):
    return lambda **keys: crawler(details=False, **keys)


@pytest.mark.parametrize("includes_ends", [True, False])
def test_a_search_past_the_cap_is_split(search, crawler, portal, includes_ends):
    portal.flats, portal.page_cap, portal.includes_ends = flats(700), 5, includes_ends
    manifest = search()
    assert (manifest.status, manifest.shortfall) == ("complete", None)
    assert crawler.ids() == ids(portal.flats)
    assert len(portal.paths) <= 2 * 700 / 30


@pytest.mark.parametrize("includes_ends", [True, False])
def test_a_split_keeps_the_users_filters(search, crawler, portal, includes_ends):
    portal.flats, portal.page_cap, portal.includes_ends = flats(900), 3, includes_ends
    search(url=f"{portal.url}l2bp150ep240/")
    ends = {150, 240} if includes_ends else set()
    wanted = [one for one in portal.flats if 150 < one.price_wan < 240 or one.price_wan in ends]
    assert crawler.ids() == ids(one for one in wanted if one.rooms == 2)


def test_a_users_price_band_is_never_displaced_by_a_price_range(search, crawler, portal):
    portal.flats, portal.page_cap = flats(300), 4
    assert search(url=f"{portal.url}p1/").status == "complete"
    assert not any("bp" in path for path in portal.paths)


def test_flats_of_one_price_are_split_by_area(search, crawler, portal):
    portal.flats, portal.page_cap = [replace(one, price_wan=200) for one in flats(300)], 4
    assert search().status == "complete"


def test_a_portal_that_shows_the_cheapest_first_is_still_seen_whole(search, portal):
    portal.flats, portal.page_cap = sorted(flats(900), key=lambda one: one.price_wan), 10
    assert search().status == "complete"


@pytest.mark.parametrize("ignored", [{"bp", "ep"}, {"bp", "ep", "ba", "ea"}])
def test_an_ignored_filter_is_noticed_and_another_is_tried(search, portal, ignored):
    portal.flats, portal.page_cap, portal.ignored_tokens = flats(300), 5, ignored
    manifest = search()
    assert (manifest.status, manifest.shortfall) == ("complete", None)
    assert sum("bp" in path for path in portal.paths) <= 6


def test_a_city_can_be_split_by_district(search, crawler, portal):
    districts = {"dongling": flats(50), "xihe": [flat(number) for number in range(50, 100)]}
    links = "".join(f'<a href="/ershoufang/{name}/">区</a>' for name in districts)
    links += '<a href="https://next-city.invalid/ershoufang/yanjiao/">邻市</a>'
    portal.page_cap, portal.ignored_tokens = 2, {"bp", "ep", "ba", "ea", "l"}

    def by_district(request):
        place = [*request.path.split("/"), ""][2]
        portal.flats = districts.get(place) or [*districts["dongling"], *districts["xihe"]]
        filters = f'<body><div data-role="ershoufang"><div>{links}</div></div>'
        return html((portal.answer(request.path).text or "").replace("<body>", filters))

    portal.intercept = by_district
    assert search(obey_robots=False).listings_seen == 100
    assert not any("yanjiao" in path for path in portal.paths)


def test_what_cannot_be_seen_is_reported(search, portal):
    portal.flats, portal.page_cap = flats(300), 2
    portal.ignored_tokens = {"bp", "ep", "ba", "ea", "l", "co"}
    manifest = search()
    assert (manifest.status, manifest.listings_seen) == ("partial", 60)
    assert "Saw 60 of 300 listings" in manifest.shortfall
    assert len(portal.paths) <= 6 * 300 / 30


def test_a_filter_of_the_users_that_is_ignored_gives_no_false_results(search, crawler, portal):
    portal.flats, portal.ignored_tokens = flats(100), {"bp", "ep"}
    manifest = search(url=f"{portal.url}bp100ep120/")
    assert (manifest.status, crawler.ids()) == ("partial", set())
    assert "ignored a filter" in manifest.shortfall


def test_a_filter_dropped_on_one_page_costs_nothing(search, crawler, portal):
    portal.flats = flats(400)
    portal.intercept = lambda request: (
        portal.answer("/ershoufang/pg2/") if request.path.endswith("/pg2l2/") else None
    )
    assert search(url=f"{portal.url}l2/").shortfall is None
    assert crawler.ids() == ids(one for one in portal.flats if one.rooms == 2)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("page_cap", [100, 15])
def test_pages_that_overlap_are_swept_again(search, crawler, portal, seed, page_cap):
    portal.flats, portal.reorder, portal.page_cap = flats(1020, seed), 9, page_cap
    portal.random.seed(seed)
    assert search(concurrency=1).status == "complete"
    assert len(portal.paths) <= 6 * 1020 / 30 + 1


def test_a_wrong_total_is_not_chased(search, portal):
    portal.flats = flats(70)
    portal.intercept = lambda request: html(
        (portal.answer(request.path).text or "").replace("> 70 <", "> 5000 <")
    )
    manifest = search(obey_robots=False)
    assert (manifest.status, manifest.listings_seen, manifest.listings_expected) == (
        "partial",
        70,
        5000,
    )
    assert len(portal.paths) <= 6


def test_an_empty_market_is_complete_and_an_unknown_page_is_not(search, portal):
    assert (search().status, search().listings_expected) == ("complete", 0)
    portal.intercept = lambda request: html("<html><title>新版</title></html>")
    manifest = search(name="other")
    assert manifest.status == "partial"
    assert "not recognised as a search page" in manifest.shortfall
