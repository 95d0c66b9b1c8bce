import asyncio

from house_assets.archive.documents import Role
from house_assets.crawl.frontier import Frontier
from house_assets.crawl.messages import Request
from house_assets.crawl.visited import Visited
from house_assets_tests.support.portal import DAY, flats


def test_search_pages_go_first_and_equals_keep_their_order():
    async def drained():
        frontier = Frontier(capacity=4)
        for url in ["detail b", "search b", "detail a", "search a"]:
            await frontier.put(Request(url=url, role=Role(url.split()[0])))
        return [(await frontier.get())[0].url for _ in range(4)]

    assert asyncio.run(drained()) == ["search b", "search a", "detail b", "detail a"]


def test_a_full_frontier_holds_the_producer_back_and_drops_nothing():
    async def scenario():
        frontier = Frontier(capacity=1)
        await frontier.put(Request(url="first"))
        waiting = asyncio.create_task(frontier.put(Request(url="second")))
        await asyncio.sleep(0.01)
        assert not waiting.done()
        return [(await frontier.get())[0].url for _ in range(2)]

    assert asyncio.run(scenario()) == ["first", "second"]


def test_a_false_positive_never_costs_a_listing(crawler, portal):
    portal.flats = flats(20)
    crawler()
    with crawler.archive.open("m", DAY) as archived:
        visited = Visited(archived, error_rate=0.5)
        strangers = [f"lianjia:{number}" for number in range(200)]
        assert any(listing in visited._filter for listing in strangers)
        assert not any(map(visited.has_details, strangers))
        assert all(visited.has_details(f"lianjia:{one.listing_id}") for one in portal.flats)


def test_spellings_of_one_search_are_one_source(crawler, portal):
    portal.flats = flats(5)
    crawler(url=[portal.url + "?b=1&a=2", portal.url + "pg3co32?a=2&b=1#top"], details=False)
    assert len(crawler.archive.manifests("m", DAY)) == 1


def test_two_runs_of_one_market_and_day_do_not_both_crawl(crawler, portal):
    portal.flats = flats(40)
    crawler.together(crawler.job(), crawler.job())
    assert len(portal.paths) == len(set(portal.paths)) == 43


def test_the_traffic_is_counted_and_logged(crawler, portal):
    portal.flats = flats(3)
    summary = crawler().traffic.summary()
    assert (summary["requests"], summary["statuses"]) == (5, "200: 4, 404: 1")
    assert summary["bytes_received"] == sum(
        len(portal.answer(one).body or "") for one in portal.paths
    )
    assert summary["latency_p50_ms"] <= summary["latency_p99_ms"]
    log = crawler.folder.log("m", DAY).read_text(encoding="utf-8")
    assert all(f"GET {portal.origin}{path} " in log for path in portal.paths)
