"""The middleware chain, in order."""

from concurrent.futures import Executor

from house_assets.crawl.job import CrawlJob
from house_assets.crawl.messages import Fetch, chain
from house_assets.crawl.middlewares.read import read_pages
from house_assets.crawl.middlewares.redirects import follow_redirects
from house_assets.crawl.middlewares.retry import retry
from house_assets.crawl.middlewares.robots import Robots
from house_assets.crawl.middlewares.server_errors import raise_server_errors
from house_assets.crawl.middlewares.tally import Tally
from house_assets.crawl.middlewares.throttle import throttle
from house_assets.crawl.middlewares.verdict import judge_pages
from house_assets.crawl.source import Source


def fetcher(
    job: CrawlJob, source: Source, tally: Tally, download: Fetch, parsers: Executor
) -> Fetch:
    settings = job.settings
    send = chain(
        throttle(job.folder, settings.requests_per_second),
        raise_server_errors,
        tally,
        end=download,
    )
    robots = Robots(source, chain(retry(settings.retries), follow_redirects(source), end=send))
    return chain(
        retry(settings.retries),
        judge_pages,
        read_pages(source.portal, parsers),
        follow_redirects(source),
        *([robots] if job.market.obey_robots else []),
        end=send,
    )
