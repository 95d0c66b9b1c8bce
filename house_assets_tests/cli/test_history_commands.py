"""Several days, `rebuild` and `remove`."""

import io
import random
import shutil
from dataclasses import replace
from datetime import timedelta

import duckdb
import pytest

from house_assets.defs.instance import open_instance
from house_assets.pipeline.fetch import fetch
from house_assets_tests.support.portal import DAY, flat, flats

DAYS = [DAY + timedelta(days=days) for days in (0, 1, 2, 5)]


def crawl_days(user, portal, seed=0):
    """Archive a market in which flats come, go, return and change their prices."""
    draw, everyone = random.Random(seed), flats(25, seed)
    user.configure(m={"url": portal.url})
    for day in DAYS:
        everyone = [
            replace(one, price_wan=one.price_wan - draw.choice([0] * 4 + [5])) for one in everyone
        ]
        portal.flats = [one for one in everyone if draw.random() < 0.8]
        portal.withdrawn = [one for one in everyone if one not in portal.flats]
        fetch(user.on(day).project, "m", day, lambda *_: None)
    user.configure(m={})


def partitions_remade(user):
    with open_instance(user.folder) as instance:
        latest = instance.get_latest_materialization_events(instance.get_asset_keys()).values()
        events = [event.asset_materialization for event in latest]
    return {
        one.metadata["partitions_remade"].value
        for one in events
        if "partitions_remade" in one.metadata
    }


@pytest.mark.parametrize("seed", [1])
@pytest.mark.slow
def test_the_tables_do_not_depend_on_the_order_of_days_and_equal_a_rebuilds(
    user, portal, tmp_path, seed
):
    crawl_days(user, portal, seed)
    waiting = sorted(shutil.move(user.folder.raw / "m", tmp_path / "waiting").glob("*.sqlite"))
    (user.folder.raw / "m").mkdir()
    draw = random.Random(seed)
    for path in [*draw.sample(waiting, len(waiting)), draw.choice(waiting)]:
        shutil.copy(path, user.folder.raw / "m")
        assert user("run").status == 0
    assert partitions_remade(user) == {0}
    arrived = user.tables()
    assert {row[4] for row in arrived["listing_events"]} >= {
        "listed",
        "price_cut",
        "delisted",
        "relisted",
    }

    user.folder.warehouse.unlink()
    portal.log.clear()
    user.configure(m={"url": portal.url})
    assert user.on(DAY + timedelta(days=12))("rebuild").status == 0
    assert user.tables() == arrived
    assert portal.log == []
    assert "Stale: no complete crawl for 7 days" in user("status").out


@pytest.mark.slow
def test_one_more_day_redoes_one_partition_and_rebuild_repairs_the_rest(user, portal):
    crawl_days(user, portal)
    user("run")
    user.configure(m={"url": portal.url})
    portal.flats.append(flat(99))
    assert user.on(DAY + timedelta(days=6))("run").status == 0
    assert partitions_remade(user) == {1}

    whole = user.tables()
    with duckdb.connect(user.folder.warehouse) as connection:
        connection.execute(
            "create table mine as from crawls; create view latest as from current_listings"
        )
        connection.execute("delete from cleaned_listings; drop table listing_events")
    assert user("rebuild").status == 0
    assert user.tables() == whole
    assert user.value("select count(*) from mine, (from latest limit 1)") == 5


@pytest.mark.slow
def test_remove_says_what_it_takes_asks_and_undoes(user, portal, monkeypatch):
    crawl_days(user, portal)
    user("run")
    whole = user.tables()
    monkeypatch.setattr("sys.stdin", io.StringIO("n\ny\n"))
    result = user("remove", "--market", "m", "--day", DAY)
    assert "3 later day(s), 2026-03-02 to 2026-03-06, reuse these detail pages" in result.err
    assert (result.status, user.tables()) == (1, whole)

    assert user("remove", "--market", "m", "--day", DAY).status == 0
    assert (
        user.value("select count(*) from cleaned_listings where ? in (day, details_read_on)", DAY)
        == 0
    )
    assert user.value("select min(day) from listing_events") == DAYS[2]
    removed = user.tables()
    user("rebuild")
    assert user.tables() == removed

    assert user("remove", "--market", "m", "--day", DAY, "--yes").status == 2
    assert user("remove", "--market", "m", "--yes").status == 0
    assert not any(user.tables().values())
    assert list(user.folder.raw.glob("*/*")) == []
