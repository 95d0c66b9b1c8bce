"""A portal's pages share most of their markup, so the first of a kind is the others' dictionary."""

import sqlite3
from collections.abc import Callable
from functools import cache

import zstandard


class Compression:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._codec: Callable[[str], tuple[zstandard.ZstdCompressor, zstandard.ZstdDecompressor]]
        self._codec = cache(self._load)
        self._families: set[str] = set()

    def pack(self, family: str, content: bytes) -> bytes:
        if family not in self._families:
            self._connection.execute(
                "insert or ignore into dictionaries values (?, ?)",
                (family, zstandard.compress(content)),
            )
            self._families.add(family)
        return self._codec(family)[0].compress(content)

    def unpack(self, family: str, blob: bytes) -> bytes:
        return self._codec(family)[1].decompress(blob)

    def _load(self, family: str) -> tuple[zstandard.ZstdCompressor, zstandard.ZstdDecompressor]:
        (blob,) = self._connection.execute(
            "select content from dictionaries where family = ?", (family,)
        ).fetchone()
        dictionary = zstandard.ZstdCompressionDict(
            zstandard.decompress(blob), dict_type=zstandard.DICT_TYPE_RAWCONTENT
        )
        return (
            zstandard.ZstdCompressor(dict_data=dictionary, write_checksum=True),
            zstandard.ZstdDecompressor(dict_data=dictionary),
        )
