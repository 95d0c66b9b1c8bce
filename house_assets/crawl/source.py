"""One of a market's search URLs."""

from dataclasses import dataclass

from w3lib.url import canonicalize_url
from yarl import URL

from house_assets.domain.errors import UsageError
from house_assets.portals import PORTALS, portal_of
from house_assets.portals.interface import Portal
from house_assets.settings import DEMO, MarketSettings


@dataclass(frozen=True, slots=True)
class Source:
    url: str
    portal: Portal

    def owns(self, other: URL) -> bool:
        """Whether a URL is on this source's site: its host, or another city's on its domain."""
        home = URL(self.url)
        if other.scheme not in {"http", "https"} or other.user:
            return False
        if other.host_port_subcomponent == home.host_port_subcomponent:
            return True
        domain = self.portal.domain_of(home)
        return bool(domain and domain == self.portal.domain_of(other) and other.is_default_port())


def sources_of(name: str, market: MarketSettings) -> list[Source]:
    """The market's distinct searches. A mistake is reported under its key in config.toml."""
    choices = ", ".join(sorted(PORTALS.keys() - {DEMO}))
    named = PORTALS.get((market.portal or "").lower())
    if market.portal and not named:
        raise UsageError(f"markets.{name}.portal: should be one of {choices}")
    sources = {}
    for url in market.url:
        if not (portal := named or portal_of(url)):
            raise UsageError(f"markets.{name}.url: {url} isn't a search on any of {choices}")
        if not (search := portal.search_url(url)):
            raise UsageError(
                f"markets.{name}.url: {url} isn't a search of homes for sale. "
                f"Copy one from your browser, such as {portal.example_url}"
            )
        search = canonicalize_url(search)
        sources[search] = Source(search, portal)
    return list(sources.values())
