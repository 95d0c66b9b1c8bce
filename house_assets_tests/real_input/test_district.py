import csv

import pytest

pytestmark = pytest.mark.slow


def test_a_real_district_over_two_days(user, replay, corpus):
    """One test, since the first day's crawl takes a while and everything else follows from it."""
    user.configure({"concurrency": 20}, gaoling={"url": replay.url})
    assert user("run").status == 0
    first_requests, before = len(replay.log()), replay.truth()
    check_first_day(user, corpus)

    tables = user.tables()
    replay.set()
    assert user("run").status == 0
    assert len(replay.log()) <= 2
    assert user.tables() == tables

    replay.set(day=1)
    assert user.on("2026-03-02")("run").status == 0
    assert len(replay.log()) <= 0.08 * first_requests
    check_second_day(user, before, replay.truth())


def check_first_day(user, corpus):
    with (corpus / "gaoling-2020-03.expected.csv").open(encoding="utf-8") as file:
        expected = [
            (
                row["listing_id"],
                row["community"],
                int(row["total_price_cny"]),
                float(row["area_sqm"]),
            )
            for row in csv.DictReader(file)
        ]
    found = user.query(
        "select listing_id, community, total_price_cny, area_sqm from cleaned_listings"
    )
    assert sorted(found) == sorted(expected)
    assert detailed_listings(user) >= 2650
    median = "select median_unit_price_cny_per_sqm from market_aggregates where level = 'market'"
    assert user.value(median) == pytest.approx(8086.8, rel=0.005)


def check_second_day(user, before, after):
    assert set(user.query("select listing_id, event from listing_events")) == {
        *((key, "listed") for key in after.keys() - before.keys()),
        *((key, "delisted") for key in before.keys() - after.keys()),
        *((key, "price_cut") for key in before.keys() & after.keys() if before[key] != after[key]),
    }
    prices = dict(user.query("select listing_id, total_price_cny from current_listings"))
    assert prices == {key: facts["total_price_cny"] for key, facts in after.items()}
    assert detailed_listings(user) >= 2650


def detailed_listings(user):
    detailed = "listed_on_precision = 'day' and longitude is not null and latitude is not null"
    return user.value(f"select count(*) from current_listings where {detailed}")
