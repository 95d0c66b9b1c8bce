import csv

import pytest


def test_one_run_gives_the_whole_district_and_a_second_changes_nothing(user, replay, corpus):
    user.configure({"concurrency": 20}, gaoling={"url": replay.url})
    assert user("run").status == 0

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
    detailed = "listed_on_precision = 'day' and longitude is not null and latitude is not null"
    assert user.value(f"select count(*) from cleaned_listings where {detailed}") >= 2650
    median = "select median_unit_price_cny_per_sqm from market_aggregates where level = 'market'"
    assert user.value(median) == pytest.approx(8086.8, rel=0.005)

    tables = user.tables()
    replay.set()
    assert user("run").status == 0
    assert len(replay.log()) <= 2
    assert user.tables() == tables
