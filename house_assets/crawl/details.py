"""Which detail pages a source still needs."""

from yarl import URL

from house_assets.archive.day import ArchivedDay
from house_assets.archive.documents import Role
from house_assets.crawl.messages import Request
from house_assets.crawl.source import Source
from house_assets.crawl.visited import Visited


def details_wanted(source: Source, archived: ArchivedDay) -> list[Request]:
    visited = Visited(archived)
    return [
        Request(url=url, role=Role.DETAIL, listing=listing)
        for listing, url in archived.cards(source.url)
        if url and not visited.has_details(listing) and source.owns(URL(url))
    ]
