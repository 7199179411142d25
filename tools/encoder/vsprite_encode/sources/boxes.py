"""Find boxes in an MP4, QuickTime or AVIF file."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import BinaryIO

Step = tuple[bytes | None, int]  # a box's kind, or any; and the bytes that come before its children


def find_boxes(file: BinaryIO, path: list[Step]) -> Iterator[bytes]:
    """The body of each box at the end of the path. Damage ends the search: ffmpeg judges that."""
    return _within(file, 0, file.seek(0, 2), path)


def is_cut_short(file: BinaryIO) -> bool:
    """Whether its media should go on past its end."""
    end = file.seek(0, 2)
    return any(kind == b"mdat" and stop > end for kind, _, stop in _children(file, 0, end))


def _children(file: BinaryIO, start: int, end: int) -> Iterator[tuple[bytes, int, int]]:
    """Each one's kind, and where its body starts and stops."""
    while start + 8 <= end:
        file.seek(start)
        length, kind = struct.unpack(">I4s", file.read(8))
        length = int.from_bytes(file.read(8), "big") if length == 1 else length or end - start
        if length < file.tell() - start:
            return
        yield kind, file.tell(), start + length
        start += length


def _within(file: BinaryIO, start: int, end: int, path: list[Step]) -> Iterator[bytes]:
    (wanted, preamble), *below = path
    for kind, body, stop in _children(file, start, end):
        if wanted in (None, kind) and stop <= end:
            yield from _within(file, body + preamble, stop, below) if below else [file.read(stop - body)]
