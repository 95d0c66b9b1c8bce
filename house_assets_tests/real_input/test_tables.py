import csv
import statistics
from collections import defaultdict

import pytest

from house_assets.domain.errors import UnreadableError
from house_assets_tests.support.tables import Read

pytestmark = pytest.mark.slow


def read(path):
    return Read(path.read_bytes(), path.name)


def test_every_real_table_is_within_one_percent(corpus):
    expected = defaultdict(list)
    with (corpus / "tables" / "expected.csv").open(encoding="utf-8") as file:
        for name, _, *figures in list(csv.reader(file))[1:]:
            expected[name].append(pytest.approx(list(map(int, figures)), rel=0.01))
    for name, accepted in expected.items():
        prices = [
            row[0] for row in read(corpus / "tables" / name).listings("unit_price_cny_per_sqm")
        ]
        assert [len(prices), statistics.median(prices)] in accepted, name
    with pytest.raises(UnreadableError, match="encoding"):
        read(corpus / "tables" / "58_dalian_2018_mixedenc.csv")


def test_real_deals(corpus):
    ranged = read(corpus / "sales" / "beijing_huizhongli.csv")
    rows = ranged.sales("total_price_cny", "sold_on", "price_low_cny", "price_high_cny")
    assert (len(rows), sum(row[:2] == (None, None) and row[2] < row[3] for row in rows)) == (
        1039,
        260,
    )
    masked = read(corpus / "sales" / "nanjing.csv")
    rows = masked.sales("record_count", "total_price_cny", "is_parking", "is_outlier")
    assert sum(count for count, price, *_ in rows if price is None) == 164
    assert sum(count for count, _, is_parking, _ in rows if is_parking) == 11
    assert sum(count for count, price, _, is_outlier in rows if is_outlier and price < 50_000) == 7
    # This file has most deals twice, once without their asking price.
    twice = read(corpus / "sales" / "dalian_asking_lines.json").sales("asking_price_cny")
    assert (len(twice), sum(row[0] is not None for row in twice)) == (3002, 2829)
    assert ranged.listings("area_sqm") == masked.listings("area_sqm") == []


def test_real_snapshots_in_any_order(user, corpus):
    files = sorted((corpus / "snapshots").glob("*.csv"))
    assert user("import", files[3], files[1], "--market", "m").status == 0
    assert user("import", files[4], files[0], files[1], files[2], "--market", "m").status == 0
    assert dict(user.query("select event, count(*) from listing_events group by event")) == {
        "listed": 316,
        "price_cut": 266,
        "price_rise": 24,
        "delisted": 210,
    }
