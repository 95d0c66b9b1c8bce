"""The usual first scraper: requests and BeautifulSoup, one page at a time."""

from urllib.parse import urljoin

import requests
from fields import SEARCH_URL, save
from with_soup import details, search

with requests.Session() as session:
    cards, later = search(session.get(SEARCH_URL).text)
    for url in later:
        cards |= search(session.get(url).text)[0]
    save(card | details(session.get(urljoin(SEARCH_URL, url)).text) for url, card in cards.items())
