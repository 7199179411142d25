"""Read the JSON that Aseprite, TexturePacker and Animate write, in its hash and its array form."""

from __future__ import annotations

from fractions import Fraction
from pathlib import Path
from typing import Any

from ...base.errors import EncodeError
from ...base.model import Key, Point
from ...base.textfile import read_json
from .model import (Atlas, Cell, Page, Tag, Timeline, blaming, find_beside, make_cell, make_page, number,
                    switch, text)

DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")


class Members(dict[str, Any]):
    """An object. Aseprite repeats a key for frames of one name, so all of them are kept as well."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _numbers(holder: Any, keys: str) -> list[float]:
    return [number(holder[key]) for key in keys]


def _cell(name: str, entry: Any, page: Page) -> Cell:
    x, y, width, height = _numbers(entry["frame"], "xywh")
    trim = entry.get("spriteSourceSize") or {"x": 0, "y": 0}
    # Aseprite counts its inner padding in the frame, and not in the trim.
    across, down = width - number(trim.get("w", width)), height - number(trim.get("h", height))
    if across == down > 0 and across % 2 == 0:
        x, y, width, height = x + across / 2, y + down / 2, width - across, height - down
    canvas = _numbers(entry["sourceSize"], "wh") if "sourceSize" in entry else [width, height]
    anchor = entry.get("pivot") or entry.get("anchor")
    milliseconds = number(entry.get("duration") or 0)
    if milliseconds and milliseconds < 1:
        raise ValueError("a duration is in milliseconds, and at least 1")
    corners = [(number(across), number(down)) for across, down in entry.get("vertices", [])]
    pivot = Point(number(anchor["x"]) * canvas[0], number(anchor["y"]) * canvas[1]) if anchor else None
    return make_cell(
        name, page, (x, y, width, height), _numbers(trim, "xy"), canvas, pivot=pivot,
        turns=int(switch(entry.get("rotated"))), duration=Fraction(str(milliseconds)) / 1000 or None,
        triangles=[[corners[index] for index in triangle] for triangle in entry.get("triangles", [])])


def _cells(path: Path, frames: Any, about: Any, is_only: bool) -> list[Cell]:
    page = make_page(path, about.get("image"), _numbers(about["size"], "wh") if "size" in about else (),
                     switch(about.get("premultiplyAlpha")), is_only)
    named = frames.pairs if isinstance(frames, Members) else [
        (entry.get("filename", entry.get("name", place)), entry) for place, entry in enumerate(frames)]
    cells = []
    for name, entry in named:
        with blaming(f"{path}: frame {name!r}"):
            cells.append(_cell(text(name), entry, page))
    return cells


def _tag(entry: Any) -> Tag:
    direction = str(entry.get("direction") or "forward").lower().replace("-", "_")
    if direction not in DIRECTIONS:
        raise ValueError(f"a tag's direction is one of {', '.join(DIRECTIONS)}, not {direction!r}")
    if (repeat := int(number(entry.get("repeat") or 0))) < 0:
        raise ValueError(f"a tag cannot repeat {repeat} times")
    return Tag(text(entry["name"]), int(number(entry["from"])), int(number(entry["to"])), direction, repeat)


def _slice(entry: Any) -> tuple[str, list[Key]]:
    """A slice is a box, and its pivot a point. Where it is not, Aseprite gives it no size."""
    name, keys = text(entry["name"]), []
    for key in entry.get("keys", []):
        frame = int(number(key["frame"]))
        x, y, width, height = _numbers(key["bounds"], "xywh")
        there = width > 0 and height > 0
        keys.append(Key("box", name, frame, (x, y, width, height) if there else ()))
        pivot = key.get("pivot") if there else None
        keys.append(Key("point", name, frame, (x + number(pivot["x"]), y + number(pivot["y"]), 0)
                        if pivot else ()))
    return name, sorted(keys, key=lambda key: key.frame)


def _timeline(meta: Any) -> Timeline | None:
    if "frameTags" not in meta and not any(app in str(meta.get("app")).lower()
                                           for app in ("aseprite", "libresprite")):
        return None
    return Timeline(
        str(meta.get("version")), [_tag(entry) for entry in meta.get("frameTags") or []],
        {text(layer["name"]): str(layer.get("blendMode", "normal")) for layer in meta.get("layers") or []},
        [_slice(entry) for entry in meta.get("slices") or []])


def _is_reordered(frames: Any) -> bool:
    """Whether an editor has sorted the keys, after which only the sheet has Aseprite's order."""
    return isinstance(frames, dict) and any(next(iter(entry)) != "frame" for entry in frames.values())


def read(path: Path) -> Atlas:
    document = read_json(path, Members)
    if not isinstance(document, dict) or not (document.get("frames") or document.get("textures")):
        raise EncodeError(f"{path} lists no frames; export it from Aseprite or TexturePacker as JSON, "
                          "hash or array")
    with blaming(str(path)):
        meta = document.get("meta") or {}
        pages = [(page["frames"], page) for page in document.get("textures") or []]
        pages = pages or [(document["frames"], meta)]
        cells = [cell for frames, about in pages for cell in _cells(path, frames, about, len(pages) == 1)]
        timeline = _timeline(meta)
        if timeline and _is_reordered(pages[0][0]):
            cells.sort(key=lambda cell: (cell.region.y, cell.region.x))
        return Atlas(
            [path], cells, timeline,
            {text(name): [text(frame) for frame in frames]
             for name, frames in (document.get("animations") or {}).items()},
            [find_beside(path, text(name)) for name in meta.get("related_multi_packs") or []])
