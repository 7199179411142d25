"""Find boxes in an MP4, QuickTime or AVIF file."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import BinaryIO

Step = tuple[bytes | None, int]  # a box's kind, or any; and the bytes that come before its children

BYTE_ORDERS = {b"RIFF": "<I", b"FORM": ">I"}  # of the length that AVI, WAV and AIFF files start with
UNKNOWN_LENGTH = 0x7F00_0000  # what goes to a pipe states about 2 or 4 GB
HEADER_BYTES = 64  # which some writers count twice


def find_boxes(file: BinaryIO, path: list[Step]) -> Iterator[bytes]:
    """The body of each box at the end of the path. Damage ends the search: ffmpeg judges that."""
    return _within(file, 0, file.seek(0, 2), path)


def is_cut_short(file: BinaryIO) -> bool:
    """Whether its media should go on past its end."""
    file.seek(0)
    head, end = file.read(8), file.seek(0, 2)
    if len(head) == 8 and (order := BYTE_ORDERS.get(head[:4])):
        return bool(end + HEADER_BYTES < struct.unpack(order, head[4:])[0] < UNKNOWN_LENGTH)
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
