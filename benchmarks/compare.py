"""house-assets beside other scrapers, on the same pages: whole-process time and peak memory.

python benchmarks/compare.py ../shared/tools/replay_portal.py
"""

import argparse
import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measuring import CONFIG, measure, measure_command

import house_assets

HERE = Path(__file__).parent
PEERS = ["floor", "scrapy_spider", "crawlee_crawler"]
SLOW_PEERS = ["gather", "one_at_a_time"]
LISTINGS = 2_683


def peers_python() -> Path:
    """The peers have an environment of their own."""
    home = HERE / ".venv"
    python = home / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not home.exists():
        venv.create(home, with_pip=True)
    install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*install, "-r", HERE / "peers" / "requirements.txt"], check=True)
    return python


@contextmanager
def portal(script: Path, *options: str) -> Iterator[str]:
    with subprocess.Popen(
        [sys.executable, script, *options], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def ours(url: str, listings: int = LISTINGS) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "config.toml").write_text(CONFIG.format(url=url), encoding="utf-8")
        figures = measure(folder, "run")
        with house_assets.connect(folder) as warehouse:
            query = (
                "select count(longitude), any_value(bytes_received) from current_listings, crawls"
            )
            [(rows, received)] = warehouse.sql(query).fetchall()
        archive = sum(path.stat().st_size for path in folder.glob("raw/*/*.sqlite"))
    check("house-assets", rows, listings)
    print(f"  the archive is {archive / 1e6:.1f} MB, 1/{received / archive:.0f}", file=sys.stderr)
    return figures


def peer(python: Path, name: str, url: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "rows.jsonl")
        figures = measure_command([python, HERE / "peers" / f"{name}.py", url, out])
        check(name, out.read_bytes().count(b"\n"), LISTINGS)
    return figures


def check(name: str, rows: int, expected: int) -> None:
    if rows != expected:
        sys.exit(f"{name} gave {rows:,} rows, not {expected:,}.")


def report(case: str, name: str, runs: list[tuple[float, float]]) -> None:
    seconds, peak = map(statistics.median, zip(*runs, strict=True))
    each = ", ".join(f"{one:.1f}" for one, _ in runs)
    print(f"{case:<12}{name:<18}{seconds:7.1f} s {peak:5.0f} MB   ({each})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("portal", type=Path, help="the replay portal's script")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--latency-ms", nargs="*", default=["0", "200"])
    parser.add_argument("--peers", nargs="*", default=PEERS, choices=PEERS + SLOW_PEERS)
    parser.add_argument("--copies", type=int, default=10, help="0 leaves this case out")
    arguments = parser.parse_args()
    python = peers_python()
    # As pip would have, had this not been a clone.
    compileall.compile_dir(Path(house_assets.__file__).parent, quiet=1)
    for latency in arguments.latency_ms:
        runs = {name: [] for name in ["house-assets", *arguments.peers]}
        with portal(arguments.portal, "--latency-ms", latency) as url:
            # In turn, so that a machine that slows down does so for all of them.
            for _ in range(arguments.runs):
                for name, figures in runs.items():
                    figures.append(ours(url) if name == "house-assets" else peer(python, name, url))
        for name, figures in runs.items():
            report(f"{latency} ms", name, figures)
    if copies := arguments.copies:
        with portal(arguments.portal, "--copies", str(copies)) as url:
            report(f"{copies} copies", "house-assets", [ours(url, copies * LISTINGS)])


if __name__ == "__main__":
    main()
