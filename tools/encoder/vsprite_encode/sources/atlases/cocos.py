"""Read Cocos2d's property lists, in formats 0 to 3."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from ...base.errors import EncodeError
from ...base.model import Point
from .model import Atlas, Cell, Page, blaming, make_cell, make_page, number, switch, text


def _numbers(value: str) -> list[float]:
    """From "{{2,4},{16,16}}" or "0 0 16 0"."""
    return [number(word) for word in re.findall(r"[^\s{},]+", value)]


def _measures(entry: Any) -> tuple[list[float], list[float], list[float]]:
    """The region, its centre's offset from the canvas's, and the canvas. Each format has its own keys."""
    if "textureRect" in entry:
        region = _numbers(entry["textureRect"])
        return (region[:2] + (_numbers(entry.get("spriteSize", "")) or region[2:]),
                _numbers(entry.get("spriteOffset", "0 0")), _numbers(entry.get("spriteSourceSize", "")))
    if "frame" in entry:
        return (_numbers(entry["frame"]), _numbers(entry.get("offset", "0 0")),
                _numbers(entry.get("sourceSize", "")))
    return ([number(entry[key]) for key in ("x", "y", "width", "height")],
            [number(entry.get(key, 0)) for key in ("offsetX", "offsetY")],
            [abs(number(entry.get(key, 0))) for key in ("originalWidth", "originalHeight")])


def _cell(name: str, entry: Any, page: Page) -> Cell:
    """Its offsets and anchors count upwards."""
    region, (right, up), canvas = _measures(entry)
    width, height = canvas if canvas and all(canvas) else region[2:]
    offset = [(width - region[2]) / 2 + right, (height - region[3]) / 2 - up]
    # Older tools round the centre's offset, and note the exact corner beside it.
    corner = _numbers(entry.get("sourceColorRect", ""))[:2]
    if corner and max(abs(exact - own) for exact, own in zip(corner, offset)) < 1:
        offset = corner
    anchor, flat = _numbers(entry.get("anchor", "")), _numbers(entry.get("vertices", ""))
    corners = [(flat[2 * int(index)], flat[2 * int(index) + 1])
               for index in _numbers(entry.get("triangles", ""))]
    return make_cell(name, page, region, offset, (width, height),
                     turns=int(switch(entry.get("rotated") or entry.get("textureRotated"))),
                     pivot=Point(anchor[0] * width, (1 - anchor[1]) * height) if anchor else None,
                     triangles=list(zip(corners[::3], corners[1::3], corners[2::3], strict=True)))


def read(path: Path) -> Atlas:
    import plistlib
    from xml.parsers.expat import ExpatError
    data = path.read_bytes()
    try:
        document = plistlib.loads(
            data, fmt=plistlib.FMT_BINARY if data[:6] == b"bplist" else plistlib.FMT_XML)
    except (ExpatError, ValueError, LookupError, AttributeError, RecursionError) as error:
        raise EncodeError(f"{path} is not a valid property list: {error}; export it again") from None
    cells = []
    with blaming(str(path)):
        meta = document.get("metadata") or {}
        page = make_page(path, meta.get("realTextureFileName") or meta.get("textureFileName"),
                         _numbers(meta.get("size", "")), switch(meta.get("premultiplyAlpha")))
        for name, entry in document["frames"].items():
            with blaming(f"{path}: frame {name!r}"):
                cells += [_cell(text(own), entry, page) for own in (name, *entry.get("aliases", []))]
    return Atlas([path], cells, is_centred=True)
