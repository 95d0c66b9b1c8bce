"""What the benchmarks share: a timed command, and the portal to run it on."""

import argparse
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from yarl import URL

CONFIG = '[crawl]\nconcurrency = 20\nrequests_per_second = 0\n[markets.district]\nurl = "{url}"\n'


def measure(folder: Path, *arguments: str) -> tuple[float, float]:
    return measure_command([sys.executable, "-m", "house_assets", *arguments, "--data", folder])


def measure_command(command: list[str | Path]) -> tuple[float, float]:
    """The seconds that a command takes, and the most megabytes that its processes hold at once."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            tree = [process, *process.children(recursive=True)]
            peak = max(peak, sum(one.memory_info().rss for one in tree))
        time.sleep(0.1)
    if process.returncode:
        sys.exit(f"The command ended with status {process.returncode}.")
    return time.perf_counter() - started, peak / 1e6


def local_portal(description: str | None) -> URL:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("url", type=URL)
    url: URL = parser.parse_args().url
    if url.host not in {"127.0.0.1", "localhost"}:
        parser.error("this lifts the rate limit, so the portal must be on this machine")
    return url
