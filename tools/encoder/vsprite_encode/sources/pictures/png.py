"""Read every kind of PNG and APNG as RGBA.

Pillow unfilters and unpacks. It overlooks wrong checksums and missing rows, clips 16-bit grey, misreads
some transparent-colour keys and blends APNG frames with the wrong alpha, so those parts are done here.
"""

from __future__ import annotations

import io
import struct
import zlib
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...base.model import MAX_SOURCE_PIXELS, Pixels
from .. import profiles
from ..reading import narrow

SIGNATURE = b"\x89PNG\r\n\x1a\n"
GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
CHANNELS = {GREY: 1, RGB: 3, PALETTE: 1, GREY_ALPHA: 2, RGBA: 4}
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
DISPOSE_TO_CLEAR, DISPOSE_TO_PREVIOUS = 1, 2
BLEND_OVER = 1
# From the numbers of ITU-T H.273 to ffprobe's names.
CICP_PRIMARIES = {9: "bt2020", 11: "smpte431", 12: "smpte432"}
CICP_TRANSFERS = {5: "bt470bg", 8: "linear", 9: "log100", 10: "log316", 16: "smpte2084", 17: "smpte428",
                  18: "arib-std-b67"}
MAX_PROFILE_BYTES = 1 << 24

Chunk = tuple[bytes, bytes]


def read_png(file: BinaryIO) -> tuple[dict[bytes, bytes], Iterable[tuple[NDArray[Any], Fraction | None]]]:
    """The chunks before the data, and each picture, with its duration if the file is animated.

    Samples have 8 or 16 bits. Raises ValueError if the file is damaged.
    """
    chunks = _chunks(file)
    head: dict[bytes, bytes] = {}
    for kind, data in chunks:
        if kind == b"IDAT":
            break
        head[kind] = data
    else:
        raise ValueError("it has no picture data")
    if b"IHDR" not in head:
        raise ValueError("it has no header")
    body = chain([(kind, data)], chunks)
    if b"acTL" in head:
        return head, _animate(head, body)
    return head, [(_decode(head, b"".join(data for kind, data in body if kind == b"IDAT")), None)]


def color_profile(head: dict[bytes, bytes]) -> profiles.Profile | None:
    """From the first of the chunks, in the order that the standard gives them."""
    if len(codes := head.get(b"cICP", b"")) == 4:
        return profiles.from_tags(CICP_TRANSFERS.get(codes[1]), CICP_PRIMARIES.get(codes[0]))
    if b"iCCP" in head:
        try:
            packed = head[b"iCCP"].partition(b"\0")[2][1:]
            return profiles.from_icc(zlib.decompressobj().decompress(packed, MAX_PROFILE_BYTES))
        except zlib.error:
            return profiles.from_icc(b"")
    if b"sRGB" in head:
        return None
    gamma, points = int.from_bytes(head.get(b"gAMA", b"")[:4], "big"), head.get(b"cHRM", b"")
    white_first = [value / 1e5 for value in struct.unpack(">8I", points)] if len(points) == 32 else []
    return profiles.from_gamma(1e5 / gamma if gamma else None, white_first[2:] + white_first[:2])


def _chunks(file: BinaryIO) -> Iterator[Chunk]:
    end = file.seek(0, io.SEEK_END)
    file.seek(len(SIGNATURE))
    kind = b""
    while kind != b"IEND":
        length, kind = struct.unpack(">I4s", file.read(8).ljust(8))
        if file.tell() + length + 4 > end:
            raise ValueError("it is cut short")
        data = file.read(length)
        if zlib.crc32(data, zlib.crc32(kind)) != int.from_bytes(file.read(4), "big"):
            raise ValueError("a checksum is wrong")
        yield kind, data


def _assemble(chunks: Iterable[Chunk]) -> bytes:
    return SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(kind)))
        for kind, data in chunks)


def _unpack(png: bytes, raw_mode: str | None = None) -> NDArray[Any]:
    image = Image.open(io.BytesIO(png), formats=["PNG"])
    if raw_mode:
        tile = image.tile[0]
        image.tile = [tile._replace(args=raw_mode) if hasattr(tile, "_replace") else (*tile[:3], raw_mode)]
    image.load()  # numpy would swallow a decoding error
    image = image.convert({"P": "RGBA", "1": "L"}.get(image.mode, image.mode))
    return np.asarray(image).reshape(image.height, image.width, -1)


def _unpack_deep(png: bytes, color_type: int) -> NDArray[Any]:
    if color_type == GREY:
        return _unpack(png)
    if color_type == GREY_ALPHA:
        return _unpack(png, "RGBA").view(">u2")
    # Pillow keeps each sample's high byte. Told that the data is little-endian, it keeps the low one.
    low = _unpack(png, "RGB;16L" if color_type == RGB else "RGBA;16L")
    samples: NDArray[Any] = _unpack(png).astype(np.uint16) * 256 + low
    return samples


def _complete(header: bytes, data: bytes) -> bytes:
    """The data, checked for missing rows. It comes back uncompressed, so that it is inflated only once."""
    width, height, depth, color_type, interlaced = struct.unpack(">IIBBxxB", header)
    if width * height > MAX_SOURCE_PIXELS:
        raise Image.DecompressionBombError()
    if color_type not in CHANNELS or not 0 < depth <= 16 or not width * height:
        raise ValueError("its header is invalid")
    expected = 0
    for x, y, across, down in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        if columns := len(range(x, width, across)):
            expected += len(range(y, height, down)) * (1 + (columns * CHANNELS[color_type] * depth + 7) // 8)
    rows = zlib.decompressobj().decompress(data, expected)
    if len(rows) < expected:
        raise ValueError("rows are missing")
    return zlib.compress(rows, 0)


def _decode(head: dict[bytes, bytes], data: bytes) -> NDArray[Any]:
    depth, color_type = struct.unpack_from(">BB", head[b"IHDR"], 8)
    if color_type == PALETTE and b"PLTE" not in head:
        raise ValueError("it has no palette")
    needed = (b"IHDR", b"PLTE", b"tRNS") if color_type == PALETTE else (b"IHDR",)
    kept = [(kind, head[kind]) for kind in needed if kind in head]
    png = _assemble([*kept, (b"IDAT", _complete(head[b"IHDR"], data)), (b"IEND", b"")])
    samples = _unpack_deep(png, color_type) if depth == 16 else _unpack(png)
    samples = samples.astype(np.uint16) if depth == 16 else samples
    if color_type in (PALETTE, RGBA):
        return samples
    if color_type == GREY_ALPHA:
        return samples[..., [0, 0, 0, 1]]
    rgba = np.full((*samples.shape[:2], 4), np.iinfo(samples.dtype).max, samples.dtype)
    rgba[..., :3] = samples
    if b"tRNS" in head:
        key = np.frombuffer(head[b"tRNS"], ">u2") & (2**depth - 1)
        stretch = 255 // (2**depth - 1) if depth < 8 else 1
        rgba[(samples == key * stretch).all(axis=2), 3] = 0
    return rgba


def _animation_frames(control: bytes | None, body: Iterator[Chunk]) -> Iterator[tuple[bytes, bytes]]:
    """Each frame's fcTL and data. Data before the first fcTL is a poster, outside the animation."""
    pieces: list[bytes] = []
    for kind, data in body:
        if kind in (b"IDAT", b"fdAT"):
            pieces.append(data if kind == b"IDAT" else data[4:])
        elif kind in (b"fcTL", b"IEND"):
            if control:
                yield control, b"".join(pieces)
            control, pieces = data, []


def _animate(head: dict[bytes, bytes], body: Iterator[Chunk]) -> Iterator[tuple[Pixels, Fraction]]:
    canvas_width, canvas_height = struct.unpack_from(">II", head[b"IHDR"])
    if canvas_width * canvas_height > MAX_SOURCE_PIXELS:
        raise Image.DecompressionBombError()
    canvas = Image.new("RGBA", (canvas_width, canvas_height))
    remaining = int.from_bytes(head[b"acTL"][:4], "big")
    for control, data in _animation_frames(head.get(b"fcTL"), body):
        width, height, x, y, ticks, ticks_a_second, dispose, blend = struct.unpack(">4x4I2H2B", control)
        if x + width > canvas_width or y + height > canvas_height:
            raise ValueError("a frame lies outside the picture")
        patch = Image.fromarray(narrow(_decode({**head, b"IHDR": control[4:12] + head[b"IHDR"][8:]}, data)))
        box = (x, y, x + width, y + height)
        under = canvas.crop(box)
        canvas.paste(Image.alpha_composite(under, patch) if blend == BLEND_OVER else patch, box)
        yield np.array(canvas), Fraction(ticks, ticks_a_second or 100)
        if dispose in (DISPOSE_TO_CLEAR, DISPOSE_TO_PREVIOUS):
            canvas.paste(under if dispose == DISPOSE_TO_PREVIOUS else (0, 0, 0, 0), box)
        remaining -= 1
    if remaining > 0:
        raise ValueError(f"{remaining} of its frames are missing")
