"""Time `house-assets run` on a local portal, and find its peak memory.

python benchmarks/district.py http://127.0.0.1:8701/ershoufang/gaoling1/
"""

import statistics
import tempfile
from pathlib import Path

from measuring import CONFIG, local_portal, measure


def main() -> None:
    url = local_portal(__doc__)
    runs = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "config.toml").write_text(CONFIG.format(url=url), encoding="utf-8")
            first, again = measure(folder, "run"), measure(folder, "run")
            archive = sum(path.stat().st_size for path in (folder / "raw").rglob("*.sqlite"))
            runs.append((*first, again[0], archive / 1e6))
    figures = map(statistics.median, zip(*runs, strict=True))
    print("first run {:.1f} s, {:.0f} MB; second run {:.1f} s; archive {:.1f} MB".format(*figures))


if __name__ == "__main__":
    main()
