"""One module per portal: a page goes in, and text fields come out."""

from lxml import etree
from yarl import URL

from house_assets.domain.versions import code_version, digest
from house_assets.portals.interface import Portal
from house_assets.portals.lianjia import Lianjia

_LIANJIA = Lianjia(name="lianjia", domains=("lianjia.com", "ke.com"))

PORTALS: dict[str, Portal] = {
    "lianjia": _LIANJIA,
    "beike": _LIANJIA,
    # The invented market is served in Lianjia's layout, under a name of its own.
    "demo": Lianjia(name="demo", domains=("demo.invalid",)),
}

READER_VERSION = digest(
    code_version("portals/**/*.py", "domain/pages.py", "domain/records.py"), etree.LXML_VERSION
)


def portal_of(url: str) -> Portal | None:
    """The portal that a URL's host names or, failing that, whose searches look like it."""
    by_host = (portal for portal in PORTALS.values() if portal.domain_of(URL(url)))
    by_path = (portal for portal in PORTALS.values() if portal.search_url(url))
    return next(by_host, None) or next(by_path, None)
