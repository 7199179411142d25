"""Keep byte strings on disk, so that memory does not grow with a clip's length."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from shutil import disk_usage

# Compressing takes as long as encoding, so it starts once a spool has this share of the room that is left.
PLAIN_SHARE = 0.25


class Spool:
    """An append-only list."""

    def __init__(self, path: Path, compresses: bool = True) -> None:
        self._compresses = compresses
        self._plain_bytes = 0  # all that follow are compressed
        self._path = path
        self._ends = [0]
        path.write_bytes(b"")

    def __len__(self) -> int:
        return len(self._ends) - 1

    def append(self, data: bytes) -> None:
        is_full = self._compresses and self._ends[-1] > PLAIN_SHARE * disk_usage(self._path.parent).free
        if self._ends[-1] == self._plain_bytes and not is_full:
            self._plain_bytes += len(data)
        else:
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
        return zlib.decompress(data) if data and start >= self._plain_bytes else data
