"""On 100,000 invented listings: the size of the report, and how soon the API answers.

python benchmarks/serving.py
"""

import csv
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from big_table import HEADER, row
from measuring import measure

LISTINGS = 100_000


def fill(folder: Path) -> None:
    """Two months. In the second, a tenth of the prices are cut and 5,000 homes have gone."""
    draw = random.Random(0)
    rows = [row(number, draw) for number in range(LISTINGS * 21 // 20)]
    for day in ("2026-01-01", "2026-02-01"):
        with (folder / f"{day}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow([*HEADER.split(","), "经度", "纬度"])
            for one in rows:
                place = random.Random(one[3])
                writer.writerow([*one, 124 + place.random(), 30 + place.random()])
        rows = rows[:LISTINGS]
        for one in rows[::10]:
            one[10] = f"{int(one[10][:-1]) - 2}万"
    measure(folder, "import", *map(str, folder.glob("*.csv")), "--market", "m")


def requests(draw: random.Random) -> dict[str, str]:
    offset, number = draw.randrange(LISTINGS - 500), draw.randrange(LISTINGS)
    asked = {
        "500 listings, at any offset": ("listings", {"limit": 500, "offset": offset}),
        "filtered and sorted": ("listings", {"district": f"第{number % 12}区", "sort": "price"}),
        "searched": ("listings", {"q": f"花园{number % 5000}期"}),
        "furthest below estimate": ("listings", {"below_estimate": True, "sort": "gap"}),
        "withdrawn": ("listings", {"status": "withdrawn"}),
        "history": ("history", {"listing_id": f"1099{number:08}"}),
        "events": ("events", {"event": "price_cut", "offset": offset // 20}),
        "aggregates": ("aggregates", {"level": "community"}),
        "valuations": ("valuations", {"limit": 500, "offset": offset}),
    }
    return {name: f"{route}?{urlencode(values)}" for name, (route, values) in asked.items()}


def milliseconds(url: str) -> float:
    started = time.perf_counter()
    with build_opener(ProxyHandler({})).open(url) as reply:
        reply.read()
    return (time.perf_counter() - started) * 1000


def p95(times: list[float]) -> str:
    return f"{statistics.quantiles(times, n=20)[-1]:.0f} ms"


def time_api(folder: Path) -> None:
    command = [sys.executable, "-m", "house_assets", "serve", "--port", "0", "--data", folder]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            base = re.search(r"http://\S+", server.stderr.readline())[0] + "/api/markets/m/"
            # This one waits for the server to start.
            milliseconds(f"{base}crawls")
            draw = random.Random(0)
            rounds = [requests(draw) for _ in range(40)]
            for name in rounds[0]:
                print(f"{name}: {p95([milliseconds(base + one[name]) for one in rounds])}")
            urls = [base + url for one in rounds for url in one.values()]
            for clients in (1, 4):
                with ThreadPoolExecutor(clients) as pool:
                    print(f"all, {clients} at once: {p95(list(pool.map(milliseconds, urls)))}")
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        fill(folder)
        print(f"report: {(folder / 'reports' / 'm.html').stat().st_size / 1e6:.1f} MB")
        time_api(folder)


if __name__ == "__main__":
    main()
