"""Keep byte strings on disk, so that memory does not grow with a clip's length."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

# Compressing takes time, which only long clips need to spend.
UNCOMPRESSED_BYTES = 256 << 20


class Spool:
    """An append-only list."""

    def __init__(self, path: Path, compresses: bool = True) -> None:
        self._plain_bytes = UNCOMPRESSED_BYTES if compresses else math.inf
        self._path = path
        self._ends = [0]
        path.write_bytes(b"")

    def __len__(self) -> int:
        return len(self._ends) - 1

    def append(self, data: bytes) -> None:
        if self._ends[-1] > self._plain_bytes:
            data = zlib.compress(data, 1)
        with self._path.open("ab") as file:
            file.write(data)
        self._ends.append(self._ends[-1] + len(data))

    def __getitem__(self, index: int) -> bytes:
        start, end = self._ends[index], self._ends[index + 1]
        with self._path.open("rb") as file:
            file.seek(start)
            return self._unpacked(file.read(end - start), start)

    def __iter__(self) -> Iterator[bytes]:
        with self._path.open("rb") as file:
            for start, end in pairwise(self._ends):
                yield self._unpacked(file.read(end - start), start)

    def _unpacked(self, data: bytes, start: int) -> bytes:
        return zlib.decompress(data) if start > self._plain_bytes else data
