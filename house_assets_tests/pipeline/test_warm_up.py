import sys
import time

from house_assets.pipeline import warm_up


def test_only_a_long_crawl_loads_libraries_and_a_broken_one_does_not_end_it(tmp_path, monkeypatch):
    (tmp_path / "heavy_library.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(warm_up, "_MODULES", ["heavy_library", "broken_library"])
    usual = sys.getswitchinterval()
    with warm_up.warming_up():
        pass
    assert "heavy_library" not in sys.modules

    monkeypatch.setattr(warm_up, "_DELAY_SECONDS", 0)
    with warm_up.warming_up():
        for _ in range(600):
            time.sleep(0 if "heavy_library" in sys.modules else 0.1)
    assert sys.modules.pop("heavy_library")
    assert sys.getswitchinterval() == usual
