"""Short hashes that tell whether an input or a piece of code has changed."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@cache
def code_version(*patterns: str) -> str:
    """A hash of the package's files that match, so that no one must remember to raise a number."""
    paths = {path for pattern in patterns for path in _PACKAGE.glob(pattern)}
    return digest(sorted(path.read_text(encoding="utf-8") for path in paths))
