import csv
from collections import defaultdict
from dataclasses import asdict

from house_assets.domain.pages import Page
from house_assets.portals import PORTALS
from house_assets_tests.support.records import cleaned


def test_every_real_page_gives_its_listings(corpus):
    expected = defaultdict(set)
    with (corpus / "pages" / "expected.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["page"].split("/")[0] in PORTALS:
                rooms = int(row["rooms"]) if row["rooms"] else None
                facts = rooms, float(row["area_sqm"]), int(row["total_price_cny"])
                expected[row["page"]].add((row["listing_id"], row["community"], *facts))
    assert expected
    for name, listings in expected.items():
        page = Page(url="https://example.invalid/", body=(corpus / "pages" / name).read_bytes())
        records = PORTALS[name.split("/")[0]].read(page).records
        assert all(bool(record.availability) == ("delisted" in name) for record in records)
        rows = cleaned(*(asdict(record) | {"availability": None} for record in records))
        columns = ["listing_id", "community", "rooms", "area_sqm", "total_price_cny"]
        assert {tuple(row[column] for column in columns) for row in rows} == listings, name
