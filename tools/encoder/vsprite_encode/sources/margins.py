"""Find the crop that a video's container asks for. Only ffmpeg 7.1 and later tell of it."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ..base.model import Size
from ..container import ebml
from ..container.webm import SEGMENT, TRACK_ENTRY, TRACKS, VIDEO

CROP_LEFT, CROP_TOP, CROP_RIGHT, CROP_BOTTOM = 0x54CC, 0x54BB, 0x54DD, 0x54AA
DISPLAY_WIDTH, DISPLAY_HEIGHT = 0x54B0, 0x54BA
# The boxes on the way to a sample description, with the bytes that come before their children.
BOX_PATH = [(b"moov", 0), (b"trak", 0), (b"mdia", 0), (b"minf", 0), (b"stbl", 0), (b"stsd", 8), (None, 78),
            (b"clap", 0)]


class Margins(NamedTuple):
    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0
    display_aspect: Fraction | None = None  # of what is left, if the container says

    def leave(self, size: Size) -> Size:
        return Size(size.width - self.left - self.right, size.height - self.top - self.bottom)


def read_margins(path: Path, format_name: str, size: Size) -> Margins:
    """None of them if the container is too damaged to say: ffmpeg judges that."""
    try:
        with path.open("rb") as file:
            if format_name.startswith("matroska"):
                return _pixel_crop(file)
            return _clean_aperture(file, size) if format_name.startswith("mov") else Margins()
    except (ValueError, struct.error, ZeroDivisionError):
        return Margins()


def _pixel_crop(file: BinaryIO) -> Margins:
    for identifier, body in ebml.read_leaves(file, {SEGMENT, TRACKS, TRACK_ENTRY}):
        if identifier == VIDEO:
            numbers = {child: int.from_bytes(data, "big") for child, data in ebml.children(body)}
            left, top, right, bottom, width, height = (numbers.get(child, 0) for child in (
                CROP_LEFT, CROP_TOP, CROP_RIGHT, CROP_BOTTOM, DISPLAY_WIDTH, DISPLAY_HEIGHT))
            return Margins(left, top, right, bottom, Fraction(width, height) if width and height else None)
    return Margins()


def _boxes(file: BinaryIO, start: int, end: int, depth: int) -> Iterator[int]:
    """Where the body starts of each box at the end of BOX_PATH."""
    wanted, preamble = BOX_PATH[depth]
    while start + 8 <= end:
        file.seek(start)
        length, kind = struct.unpack(">I4s", file.read(8))
        length = struct.unpack(">Q", file.read(8))[0] if length == 1 else length
        if length < 8:
            return
        if kind == wanted and depth + 1 == len(BOX_PATH):
            yield file.tell()
        elif wanted in (None, kind):
            yield from _boxes(file, file.tell() + preamble, start + length, depth + 1)
        start += length


def _clean_aperture(file: BinaryIO, size: Size) -> Margins:
    for body in _boxes(file, 0, file.seek(0, 2), 0):
        file.seek(body)
        terms = struct.unpack(">4I4i", file.read(32))
        width, height, across, down = (Fraction(*terms[at:at + 2]) for at in range(0, 8, 2))
        left, top = int((size.width - width) / 2 + across), int((size.height - height) / 2 + down)
        return Margins(left, top, size.width - left - int(width), size.height - top - int(height))
    return Margins()
