"""Dagster's UI, in a real browser."""

import subprocess
import time

import pytest
from playwright.sync_api import expect

from house_assets.defs.instance import open_instance
from house_assets_tests.support.servers import free_port, wait_for


@pytest.fixture
def address(user):
    port = free_port()
    with user.start("ui", "--port", port, stdout=subprocess.DEVNULL, stderr=None) as server:
        try:
            wait_for(port, server)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


@pytest.mark.slow
def test_materialize_succeeds_from_the_asset_graph(user, browser, address):
    expect.set_options(timeout=120_000)
    page = browser.new_page()
    page.set_viewport_size({"width": 1600, "height": 1000})
    page.goto(f"{address}/asset-groups")
    expect(page.get_by_text("market_aggregates").first).to_be_visible()
    page.get_by_role("button", name="Materialize all").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_placeholder("ex: 2026-01-01").fill("[2026-02-01...2026-02-02]")
    dialog.get_by_role("button", name="All", exact=True).last.click()
    dialog.get_by_role("button", name="Launch backfill").click()
    expect(dialog).to_be_hidden()
    with open_instance(user.folder) as instance:
        for _ in range(900):
            [backfill] = instance.get_backfills()
            if backfill.status.name != "REQUESTED":
                break
            time.sleep(0.2)
    assert backfill.status.name == "COMPLETED_SUCCESS"
    page.goto(f"{address}/assets/cleaned_listings?view=checks")
    expect(page.get_by_text("records_add_up").first).to_be_visible()
    assert user.value("select count(distinct day) from market_aggregates") == 2
    assert user.value("select count(*) from current_listings") > 300
