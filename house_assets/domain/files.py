"""Reading the files that users type, and writing files without ever leaving half of one."""

import glob
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from charset_normalizer import from_bytes

from house_assets.domain.errors import HouseAssetsError, UsageError


def read_text(path: Path) -> str:
    best = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "gb18030", "utf_16"]).best()
    if best is None:
        raise UsageError(f"{path} isn't text in UTF-8, GB18030 or UTF-16. Save it as UTF-8.")
    return str(best)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` if the block succeeds."""
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Give the name of a file.")
    scratch = path.with_name(f".{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # A killed run may have left one, perhaps with a database's journal beside it.
        for leftover in path.parent.glob(f"{glob.escape(scratch.name)}*"):
            leftover.unlink()
        yield scratch
        scratch.replace(path)
    except OSError as error:
        # Windows won't replace a file that is open.
        is_refused = isinstance(error, PermissionError) and path.exists()
        hint = " If it is open in another program, close it." if is_refused else ""
        raise HouseAssetsError(f"Can't write {path}: {error.strerror or error}.{hint}") from error
    finally:
        with suppress(OSError):
            scratch.unlink()
