"""The portals that a data folder knows."""

from house_assets.portals import PORTALS
from house_assets.portals.interface import Portal
from house_assets.settings import Settings


def known_portals(settings: Settings) -> dict[str, Portal]:
    return dict(PORTALS)
