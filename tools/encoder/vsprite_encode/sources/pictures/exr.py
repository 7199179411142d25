"""Read an OpenEXR picture, which holds linear, premultiplied light. ffmpeg unpacks it."""

from __future__ import annotations

import struct
from fractions import Fraction
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image

from ...base import ffmpeg
from ...base.errors import EncodeError
from ...base.model import MAX_SOURCE_PIXELS, Frame, Samples
from .. import profiles
from ..reading import Reading

SIGNATURE = b"v/1\x01"
DEEP, MULTIPART = 0x800, 0x1000
WHOLE_NUMBERS, HALF = 0, 1
DWA_COMPRESSIONS = (b"\x08", b"\x09")
MAX_HEADER_BYTES = 1 << 24
MAIN_LAYERS = ("", "combined", "beauty", "rgba")  # as renderers call the finished picture


def _header(data: bytes) -> dict[bytes, bytes]:
    attributes, at = {}, 8
    while data[at]:
        name_end = data.index(0, at)
        value_start = data.index(0, name_end + 1) + 5
        [length] = struct.unpack_from("<I", data, value_start - 4)
        attributes[data[at:name_end]] = data[value_start:value_start + length]
        at = value_start + length
    if not attributes.keys() >= {b"channels", b"displayWindow"}:
        raise ValueError("its header is incomplete")
    return attributes


def _channels(data: bytes) -> dict[str, int]:
    """Each one's type of number, by its name."""
    channels, at = {}, 0
    while data[at]:
        end = data.index(0, at)
        channels[data[at:end].decode(errors="replace")] = data[end + 1]
        at = end + 17
    return channels


def _layers(channels: dict[str, int]) -> dict[str, set[str]]:
    """The names of each layer's floating-point channels."""
    layers: dict[str, set[str]] = {}
    for channel, kind in channels.items():
        layer, _, name = channel.rpartition(".")
        if kind != WHOLE_NUMBERS:
            layers.setdefault(layer, set()).add(name.upper())
    return layers


def _choose_layer(path: Path, layers: dict[str, set[str]], reading: Reading) -> str:
    pictures = [layer for layer, names in layers.items() if names >= set("RGB") or names == {"Y"}]
    main = [layer for layer in pictures if layer.rpartition(".")[2].lower() in MAIN_LAYERS] or pictures
    if not main:
        raise EncodeError(f"{path} has no floating-point R, G and B channels; export it as RGBA")
    if "" in main:
        return ""
    if len(main) > 1:
        reading.warn(path, f"has {len(main)} layers of colour, and only {main[0]!r} is read")
    return main[0]


def display_levels(light: Samples, alpha: Samples) -> Samples:
    """Premultiplied sRGB. What alpha covers is a surface; the rest of the light shines through the gap."""
    cover, gap = np.maximum(alpha, 1e-6), np.maximum(1 - alpha, 1e-6)
    return alpha * profiles.encode_srgb(light / cover) + gap * profiles.encode_srgb((light - alpha) / gap)


def read_exr(path: Path, file: BinaryIO, reading: Reading) -> Frame:
    """Raises ValueError if the file is damaged."""
    file.seek(0)
    start = file.read(MAX_HEADER_BYTES)
    header, [flags] = _header(start), struct.unpack_from("<I", start, 4)
    if flags & DEEP:
        raise EncodeError(f"{path} is a deep EXR; flatten it")
    if flags & MULTIPART:
        reading.warn(path, "has several parts, and only the first is read")
    left, top, right, bottom = struct.unpack("<4i", header[b"displayWindow"])
    width, height = right + 1 - left, bottom + 1 - top
    if width * height > MAX_SOURCE_PIXELS:
        raise Image.DecompressionBombError()
    if left or top:
        reading.warn(path, "has a display window that does not start at 0,0, so its picture may be shifted")
    channels = _channels(header[b"channels"])
    layers = _layers(channels)
    layer = _choose_layer(path, layers, reading)
    count = 1 if layers[layer] == {"Y"} else 3 + ("A" in layers[layer])
    if header.get(b"compression") in DWA_COMPRESSIONS and list(channels.values()) != [HALF] * count:
        raise EncodeError(f"{path} has DWA compression, which ffmpeg reads rightly only for half-float RGBA "
                          "alone; export it so, or with ZIP compression")
    # No pixel format is asked for, since converting would clip the light.
    data = ffmpeg.output(["-xerror", "-f", "exr_pipe", "-frame_size", str(file.seek(0, 2)), "-layer", layer,
                          "-i", ffmpeg.file_url(path), "-frames:v", "1", "-f", "rawvideo", "-"],
                         f"reading {path}")
    kind = {2: "=f2", 4: "=f4"}.get(len(data) // max(width * height * count, 1))
    if not kind:
        raise ValueError("ffmpeg gave a picture of another size")
    planes = np.nan_to_num(np.frombuffer(data, kind).astype(np.float32)).reshape(count, height, width)
    light = np.moveaxis(planes[[2, 0, 1] if count > 1 else [0, 0, 0]], 0, 2).clip(-1e4, 1e4)  # from G, B, R
    alpha = planes[3, ..., None].clip(0, 1) if count == 4 else np.ones((height, width, 1), np.float32)
    if b"chromaticities" in header and reading.color_profile != "ignore":
        matrix = profiles.gamut_matrix(struct.unpack("<8f", header[b"chromaticities"]))
        light = light if matrix is None else light @ matrix
    pixels = np.rint(np.dstack([display_levels(light, alpha), alpha]) * 255).astype(np.uint8)
    [aspect] = struct.unpack("<f", header.get(b"pixelAspectRatio", struct.pack("<f", 1)))
    shape = Fraction(aspect).limit_denominator(1000) if 1 / 16 <= aspect <= 16 else Fraction(1)
    return Frame(pixels, str(path), premultiplied=True, pixel_aspect=shape)
