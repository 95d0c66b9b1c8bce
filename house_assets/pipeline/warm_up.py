"""Loading the tables' libraries while a crawl waits for the network."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

# In steps of about a second, which is how long the end of a crawl may wait for one.
_MODULES = (
    *("pandas", "pandera.pandas", "house_assets.pipeline.builds"),
    *("scipy.stats", "sklearn.ensemble"),
)
# A crawl that lasts this long has fetched something to build from, and is mostly waiting.
_DELAY_SECONDS = 12
# The event loop would otherwise wait 5 ms for the interpreter after each call to the system.
_SWITCH_SECONDS = 0.0002


@contextmanager
def warming_up() -> Iterator[None]:
    is_over = threading.Event()
    loader = threading.Thread(target=_load, args=[is_over])
    loader.start()
    try:
        yield
    finally:
        is_over.set()
        loader.join()


def _load(is_over: threading.Event) -> None:
    is_over.wait(_DELAY_SECONDS)
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    # The step that needs a broken library will say so, and the crawl must go on.
    with suppress(Exception):
        for name in _MODULES:
            if not is_over.is_set():
                import_module(name)
    sys.setswitchinterval(usual)
