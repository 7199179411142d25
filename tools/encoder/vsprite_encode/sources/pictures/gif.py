"""Read a GIF as browsers show it.

Pillow unpacks each picture. It drops transparency that the first frame lacks, and ends a cut file without a
word, so the frames are put together here.
"""

from __future__ import annotations

import io
import struct
from collections.abc import Iterator
from fractions import Fraction
from typing import BinaryIO

import numpy as np
from PIL import Image

from ...base.model import MAX_SOURCE_PIXELS, Pixels

SIGNATURES = (b"GIF87a", b"GIF89a")
EXTENSION, PICTURE, TRAILER, CONTROL = b"!", b",", b";", b"\xf9"
HAS_PALETTE, INTERLACED = 0x80, 0x40
DISPOSE_TO_CLEAR, DISPOSE_TO_PREVIOUS = 2, 3
NO_CONTROL = bytes(5)


def _take(file: BinaryIO, count: int) -> bytes:
    data = file.read(count)
    if len(data) < count:
        raise ValueError("it is cut short")
    return data


def _blocks(file: BinaryIO) -> bytes:
    """A run of blocks, with their lengths."""
    blocks = []
    while (length := _take(file, 1)) != b"\0":
        blocks.append(length + _take(file, length[0]))
    return b"".join(blocks) + b"\0"


def _palette(file: BinaryIO, flags: int) -> bytes:
    return _take(file, 6 << (flags & 7)) if flags & HAS_PALETTE else b""


def _unpack(width: int, height: int, flags: int, data: bytes, palette: bytes) -> Pixels:
    """Indexes into the palette."""
    alone = (SIGNATURES[1] + struct.pack("<2H3B", width, height, HAS_PALETTE | 7, 0, 0) + palette + PICTURE
             + struct.pack("<4HB", 0, 0, width, height, flags & INTERLACED) + data + TRAILER)
    image = Image.open(io.BytesIO(alone), formats=["GIF"])
    image.load()
    return np.asarray(image)


def read_gif(file: BinaryIO) -> Iterator[tuple[Pixels, Fraction]]:
    """Each picture and its delay. Raises ValueError if the file is damaged."""
    file.seek(len(SIGNATURES[0]))
    columns, rows, flags = struct.unpack("<2HB2x", _take(file, 7))
    shared_palette = _palette(file, flags)
    canvas, control = None, NO_CONTROL
    while (kind := _take(file, 1)) != TRAILER:
        if kind == EXTENSION:
            label, body = _take(file, 1), _blocks(file)
            control = body if label == CONTROL else control
        elif kind == PICTURE:
            x, y, width, height, flags = struct.unpack("<4HB", _take(file, 9))
            palette = (_palette(file, flags) or shared_palette).ljust(768, b"\0")
            if canvas is None:
                columns, rows = max(columns, x + width), max(rows, y + height)
                if columns * rows > MAX_SOURCE_PIXELS:
                    raise Image.DecompressionBombError()
                canvas = np.zeros((rows, columns, 4), np.uint8)
            manner, delay, clear_index = struct.unpack_from("<xBHB", control)
            area = canvas[y:y + height, x:x + width]
            under = area.copy()
            data = _take(file, 1) + _blocks(file)
            if area.size:
                indexes = _unpack(width, height, flags, data, palette)[:len(area), :area.shape[1]]
                drawn = indexes != (clear_index if manner & 1 else -1)
                area[drawn, :3] = np.frombuffer(palette, np.uint8).reshape(256, 3)[indexes[drawn]]
                area[drawn, 3] = 255
            yield canvas.copy(), Fraction(delay, 100)
            disposal = manner >> 2 & 7
            if disposal in (DISPOSE_TO_CLEAR, DISPOSE_TO_PREVIOUS):
                area[:] = under if disposal == DISPOSE_TO_PREVIOUS else 0
            control = NO_CONTROL
    if canvas is None:
        raise ValueError("it has no picture data")
