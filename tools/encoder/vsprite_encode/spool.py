"""Keep byte strings on disk, so that memory does not grow with a clip's length."""

from __future__ import annotations

import zlib
from pathlib import Path

# Compressing takes time, which only long clips need to spend.
UNCOMPRESSED_BYTES = 256 << 20


class Spool:
    """An append-only list."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._ends = [0]
        path.write_bytes(b"")

    def __len__(self) -> int:
        return len(self._ends) - 1

    def append(self, data: bytes) -> None:
        if self._ends[-1] > UNCOMPRESSED_BYTES:
            data = zlib.compress(data, 1)
        with self._path.open("ab") as file:
            file.write(data)
        self._ends.append(self._ends[-1] + len(data))

    def __getitem__(self, index: int) -> bytes:
        start, end = self._ends[index], self._ends[index + 1]
        with self._path.open("rb") as file:
            file.seek(start)
            data = file.read(end - start)
        return zlib.decompress(data) if start > UNCOMPRESSED_BYTES else data
