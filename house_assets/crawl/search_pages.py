"""A source's search pages: from the archive where it has them, and else within a budget."""

from collections.abc import Callable

from w3lib.url import canonicalize_url

from house_assets.crawl.frontier import Frontier
from house_assets.crawl.messages import Request
from house_assets.crawl.middlewares.ignored_filters import IGNORED_FILTER
from house_assets.crawl.slices import Slice
from house_assets.crawl.source import Source
from house_assets.crawl.visited import Visited
from house_assets.domain.manifest import COMPLETE_SHARE
from house_assets.domain.pages import Reading

# A run may ask for this many times the pages that the listings would fill.
_BUDGET_FACTOR = 6
_LEAST_BUDGET = 40


class SearchPages:
    def __init__(
        self,
        source: Source,
        frontier: Frontier,
        visited: Visited,
        report: Callable[[int, int | None], None],
    ) -> None:
        self._source, self._frontier, self._visited = source, frontier, visited
        self._report = report
        self._seen: set[str] = set()
        self._expected: int | None = None
        self._budget, self._spent = _LEAST_BUDGET, 0
        self.ignored: set[str] = set()
        """The searches of which the portal ignored a filter."""

    @property
    def has_all(self) -> bool:
        return len(self._seen) >= (self._expected or 0)

    @property
    def is_covered(self) -> bool:
        return len(self._seen) >= (self._expected or 0) * COMPLETE_SHARE

    async def get(
        self, search: str, number: int = 1, order: str = "", *, within: Slice | None
    ) -> Reading | None:
        """A page of a search that lies `within` another, or that is the source's own."""
        url = canonicalize_url(self._source.portal.page_url(search, number, order))
        page = self._visited.search_page(self._source.url, url)
        if not page and self._spent < self._budget:
            self._spent += 1
            request = Request(url=url, wider_total=within.first_page.total if within else None)
            outcome = await (await self._frontier.put(request))
            if outcome.failure == IGNORED_FILTER:
                self.ignored.add(search)
            page = outcome.answer
        if page and not within:
            self._expect(page)
        if page:
            self._seen.update(card.key for card in page.records)
            self._report(len(self._seen), self._expected)
        return page

    def _expect(self, first: Reading) -> None:
        self._expected = first.total
        pages = (first.total or 0) // self._source.portal.page_size
        self._budget = max(_BUDGET_FACTOR * max(pages, (first.page_count or 0) - 1), _LEAST_BUDGET)
