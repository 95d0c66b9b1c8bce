"""Time `house-assets run` on a local portal, and find its peak memory.

python benchmarks/district.py http://127.0.0.1:8701/ershoufang/gaoling1/
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from yarl import URL

CONFIG = '[crawl]\nconcurrency = 20\nrequests_per_second = 0\n[markets.district]\nurl = "{url}"\n'


def measure(folder: Path) -> tuple[float, float]:
    """The seconds that one run takes, and the most megabytes that its processes hold at once."""
    command = [sys.executable, "-m", "house_assets", "run", "--data", str(folder)]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            tree = [process, *process.children(recursive=True)]
            peak = max(peak, sum(one.memory_info().rss for one in tree))
        time.sleep(0.05)
    if process.returncode:
        sys.exit(f"The run ended with status {process.returncode}.")
    return time.perf_counter() - started, peak / 1e6


def local_portal(description: str | None) -> URL:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("url", type=URL)
    url: URL = parser.parse_args().url
    if url.host not in {"127.0.0.1", "localhost"}:
        parser.error("this lifts the rate limit, so the portal must be on this machine")
    return url


def main() -> None:
    url = local_portal(__doc__)
    runs = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "config.toml").write_text(CONFIG.format(url=url), encoding="utf-8")
            first, again = measure(folder), measure(folder)
            archive = sum(path.stat().st_size for path in (folder / "raw").rglob("*.sqlite"))
            runs.append((*first, again[0], archive / 1e6))
    figures = map(statistics.median, zip(*runs, strict=True))
    print("first run {:.1f} s, {:.0f} MB; second run {:.1f} s; archive {:.1f} MB".format(*figures))


if __name__ == "__main__":
    main()
