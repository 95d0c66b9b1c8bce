"""Act on what a page turned out to be: stop at a block, and retry what was cut short."""

from house_assets.crawl.messages import (
    Fetch,
    PageError,
    Request,
    Response,
    StopCrawlError,
    TransientError,
)
from house_assets.domain.manifest import Status
from house_assets.domain.pages import PageKind

_WHAT_HAPPENED = {
    PageKind.CAPTCHA: "showed a captcha",
    PageKind.LOGIN: "asked for a login",
    PageKind.REFUSAL: "refused access",
}


def blocked(kind: PageKind) -> StopCrawlError:
    return StopCrawlError(
        f"The portal {_WHAT_HAPPENED[kind]}, so the crawl stopped. What it fetched is saved. "
        "Wait some hours and run again to continue.",
        Status.BLOCKED,
    )


async def judge_pages(request: Request, fetch: Fetch) -> Response:
    response = await fetch(request)
    reading, status = response.reading, response.page.status
    if reading.kind.is_block:
        raise blocked(reading.kind)
    if reading.kind is PageKind.GONE:
        return response
    if status != 200:
        raise PageError(f"HTTP {status}")
    if reading.is_cut_short:
        raise TransientError("the page was cut short")
    return response
