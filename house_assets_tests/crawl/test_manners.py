"""robots.txt, the rate limit, and whose name and address a request carries."""

import re
import socket
from itertools import pairwise
from pathlib import Path

import pytest
from aiohttp import web

from house_assets.domain.errors import UsageError
from house_assets_tests.support.portal import Portal, flats, html

PASTED = 'token=a%2Bb="c"; Theme=dark, blue;flag='


def gaps(portal):
    return [later - earlier for (earlier, _), (later, _) in pairwise(portal.log)]


def sent(portal, header):
    return [request.headers.get(header) for _, request in portal.log]


@pytest.mark.parametrize("rule", ["/*", "/", "/ershou*/$"])
def test_where_robots_forbids_the_search_nothing_else_is_fetched(crawler, portal, rule):
    portal.flats, portal.robots = flats(2), f"User-agent: *\nDisallow: {rule}\n"
    manifest = crawler()
    assert (portal.paths, manifest.status) == (["/robots.txt"], "blocked")
    assert "obey_robots = false" in manifest.shortfall
    assert crawler(obey_robots=False).status == "complete"


def test_pages_that_robots_forbids_are_left_and_listed(crawler, portal):
    portal.flats, portal.robots = flats(2), "User-agent: house-assets\nDisallow: /*.html$\n"
    assert list(crawler().failed_pages.values()) == ["forbidden by robots.txt"] * 2
    assert portal.paths == ["/robots.txt", "/ershoufang/"]


def test_a_robots_file_that_cannot_be_reached_allows_nothing(crawler, portal):
    portal.intercept = lambda _: web.Response(status=503)
    assert "robots.txt (HTTP 503)" in crawler(retries=1).shortfall
    assert set(portal.paths) == {"/robots.txt"}


def test_crawl_delay_holds_even_without_a_rate_limit(crawler, portal):
    portal.flats, portal.robots = flats(3), "User-agent: *\nCrawl-delay: 0.3\n"
    crawler()
    assert sum(gaps(portal)) >= 4 * 0.3 * 0.9


def test_markets_share_a_hosts_rate_limit(crawler, portal):
    portal.flats = flats(10)
    crawler.together(*(crawler.job(name, requests_per_second=20) for name in "ab"))
    assert len(portal.log) == 24
    assert sum(gaps(portal)) >= 23 / 20 * 0.9


def test_user_agents_take_turns(crawler, portal):
    portal.flats = flats(2)
    crawler(user_agents=["one", "two"], concurrency=1)
    assert sent(portal, "User-Agent") == ["one", "two", "one", "two"]


@pytest.mark.parametrize(
    ("content", "header"),
    [
        (PASTED.encode(), PASTED),
        (f"\r\ncookie: {PASTED}\r\n\r\n".encode("utf-16"), PASTED),
        (f"GET / HTTP/1.1\nHost: x\nCookie: {PASTED}\nAccept: */*".encode("utf-8-sig"), PASTED),
        (b"a=1;\nb=2\n", "a=1; b=2"),
        (
            b"# Netscape HTTP Cookie File\n"
            b'#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\ttoken\ta%2B"b"\n'
            b".bank.invalid\tTRUE\t/\tTRUE\t0\tsecret\tx\n"
            b"127.0.0.1\tFALSE\t/\tFALSE\t0\tempty\t\n",
            'token=a%2B"b"; empty=',
        ),
    ],
)
def test_cookies_are_sent_as_pasted(crawler, portal, content, header):
    (crawler.folder.root / "cookies.txt").write_bytes(content)
    portal.flats = flats(1)
    portal.intercept = lambda request: html(
        portal.answer(request.path).text or "", headers={"Set-Cookie": "token=changed"}
    )
    crawler(cookies_file="cookies.txt")
    assert sent(portal, "Cookie") == [header] * 3


@pytest.mark.parametrize(
    "content", [None, "", '[{"name": "SECRET"}]', "bank.invalid\tFALSE\t/\tFALSE\t0\ta\tSECRET"]
)
def test_a_cookies_file_that_cannot_be_used_is_refused_unquoted(crawler, portal, content):
    if content is not None:
        (crawler.folder.root / "cookies.txt").write_text(content, encoding="utf-8")
    with pytest.raises(UsageError, match="cookies_file") as refusal:
        crawler(cookies_file="cookies.txt")
    assert "SECRET" not in str(refusal.value)
    assert portal.paths == []


def test_cookies_and_links_stay_on_their_own_host(crawler, portal):
    (crawler.folder.root / "cookies.txt").write_text("token=1", encoding="utf-8")
    with Portal() as other:
        portal.flats = flats(2)
        portal.intercept = lambda request: html(
            (portal.answer(request.path).text or "").replace('"/ershoufang/D', f'"{other.url}D')
        )
        crawler(url=[portal.url, other.url], cookies_file="cookies.txt")
        assert other.paths == ["/robots.txt", "/ershoufang/"]
        assert sent(other, "Cookie") == [None, None]
    assert len(crawler.ids()) == 2


@pytest.fixture
def dead_proxy():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield f"http://me:PASSWORD@127.0.0.1:{unused.getsockname()[1]}"


def test_proxies_take_turns_and_a_dead_one_is_rested(crawler, portal, dead_proxy):
    # A test portal answers for whatever host is asked of it, and so serves as a proxy.
    with Portal() as one, Portal() as two:
        one.flats = two.flats = flats(8)
        manifest = crawler(proxies=[dead_proxy, one.origin, two.origin], concurrency=1)
        assert (len(one.log), len(two.log), portal.log) == (5, 5, [])
    assert (manifest.shortfall, manifest.traffic.statuses["error"]) == (None, 1)


def test_with_every_proxy_dead_nothing_goes_direct(crawler, portal, dead_proxy):
    assert "no proxy works" in crawler(proxies=[dead_proxy], retries=1).shortfall
    assert portal.log == []
    files = [path for path in crawler.folder.root.rglob("*") if path.is_file()]
    assert not any(b"PASSWORD" in path.read_bytes() for path in files)


def test_the_manuals_middleware_works(crawler, portal):
    manual = (Path(__file__).parents[2] / "docs" / "crawling.md").read_text(encoding="utf-8")
    [code] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    [name] = re.findall(r'middlewares = \["(.*)"\]', manual)
    (crawler.folder.root / name.split(":")[0]).write_text(code, encoding="utf-8")
    crawler(middlewares=[name])
    assert sent(portal, "From") == ["me@example.com"] * 2
    with pytest.raises(UsageError, match=r"crawl\.middlewares: can't load missing\.py:f"):
        crawler(middlewares=["missing.py:f"])
