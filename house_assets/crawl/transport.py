"""One HTTP GET, at the end of the middleware chain."""

from importlib.metadata import version

import aiohttp
from aiohttp.abc import AbstractResolver

from house_assets.crawl.messages import Fetch, PageError, Request, Response, TransientError
from house_assets.domain.pages import Page
from house_assets.settings import CrawlSettings

AGENT_NAME = "house-assets"
USER_AGENT = f"{AGENT_NAME}/{version('house-assets')} (housing research crawler)"


def open_session(
    settings: CrawlSettings, resolver: AbstractResolver | None
) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(
            limit=settings.concurrency, ttl_dns_cache=300, resolver=resolver
        ),
        timeout=aiohttp.ClientTimeout(total=settings.timeout_seconds),
        headers={"User-Agent": USER_AGENT, "Accept-Language": "zh-CN,zh"},
        cookie_jar=aiohttp.DummyCookieJar(),
    )


def download(session: aiohttp.ClientSession, settings: CrawlSettings) -> Fetch:
    async def fetch(request: Request) -> Response:
        try:
            async with session.get(
                request.url, headers=request.headers, allow_redirects=False
            ) as reply:
                body = await reply.read()
        except TimeoutError:
            raise TransientError(f"no whole answer in {settings.timeout_seconds:g} s") from None
        except (aiohttp.ClientSSLError, aiohttp.InvalidURL) as error:
            raise PageError(str(error)) from None
        except aiohttp.ClientError as error:
            raise TransientError(str(error) or type(error).__name__) from None
        content_type = reply.headers.get("Content-Type", "")
        page = Page(url=request.url, status=reply.status, content_type=content_type, body=body)
        return Response(page=page, headers=reply.headers)

    return fetch
