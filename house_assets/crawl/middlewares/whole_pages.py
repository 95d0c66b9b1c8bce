"""A page that was cut short is a fault. One that is gone is an answer."""

from house_assets.crawl.messages import Fetch, PageError, Request, Response, TransientError
from house_assets.domain.pages import PageKind


async def require_whole_pages(request: Request, fetch: Fetch) -> Response:
    response = await fetch(request)
    if response.reading.kind is PageKind.GONE:
        return response
    if response.page.status != 200:
        raise PageError(f"HTTP {response.page.status}")
    if response.reading.is_cut_short:
        raise TransientError("the page was cut short")
    return response
