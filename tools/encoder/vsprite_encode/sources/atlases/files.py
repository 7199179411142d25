"""Read the JSON that Aseprite and TexturePacker write beside a sheet, in its hash and its array form."""

from __future__ import annotations

import math
import os
import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from ...base.errors import EncodeError
from ...base.model import MAX_SIDE, Key, Point, Rectangle, Size
from ...base.textfile import read_json
from ...options.values import marker_name

MAX_FILE_BYTES = 64 << 20
DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")


class Page(NamedTuple):
    path: Path
    size: Size | None  # as the JSON has it


class Cell(NamedTuple):
    """One frame's place on a sheet."""

    name: str
    page: Page
    region: Rectangle  # its size is that of the upright picture
    rotated: bool  # a quarter turn clockwise
    offset: tuple[int, int]  # of the region on the canvas
    canvas: Size
    duration: Fraction | None
    pivot: Point | None  # on the canvas
    triangles: list[list[tuple[float, float]]]  # on the canvas; if there are any, the rest is others' art


class Tag(NamedTuple):
    name: str
    first: int
    last: int
    direction: str


@dataclass
class Atlas:
    files: list[Path]
    cells: list[Cell]
    is_timeline: bool  # Aseprite's: the frames are one run, which tags count in
    is_hash: bool  # the frames are an object's members, whose order an editor may have changed
    tags: list[Tag]
    animations: dict[str, list[str]]
    keys: list[Key]  # from slices
    layers: list[str]
    related: list[Path]

    @property
    def pages(self) -> list[Path]:
        return list(dict.fromkeys(cell.page.path for cell in self.cells))


def _number(value: Any) -> float:
    if isinstance(value, bool) or not abs(float(value)) < 1e9:
        raise ValueError(f"{value!r} stands where a number should")
    return float(value)


def _whole(holder: Any, keys: str) -> list[int]:
    numbers = [_number(holder[key]) for key in keys.split()]
    if any(number < 0 or number != math.floor(number) for number in numbers):
        raise ValueError(f"{', '.join(keys.split())} must be whole numbers from 0")
    return [int(number) for number in numbers]


def _name(value: Any) -> str:
    if not isinstance(value, (str, int)):
        raise ValueError(f"{value!r} stands where a name should")
    return unicodedata.normalize("NFC", str(value))


def _find_beside(path: Path, name: str) -> Path:
    """Exporters write the path that the file had on the artist's machine, whose names ignore case."""
    named = path.parent / name.replace("\\", "/")
    if os.path.isfile(named):
        return named
    wanted = _name(named.name).casefold()
    return next((file for file in path.parent.iterdir() if _name(file.name).casefold() == wanted), named)


def _cell(name: str, entry: Any, page: Page) -> Cell:
    region = Rectangle(*_whole(entry["frame"], "x y w h"))
    x, y = _whole(entry["spriteSourceSize"], "x y") if "spriteSourceSize" in entry else (0, 0)
    canvas = Size(*_whole(entry["sourceSize"], "w h")) if "sourceSize" in entry else region.size
    if max(canvas) > MAX_SIDE or min(canvas) < 1:
        raise ValueError(f"a frame cannot be {canvas}")
    rotated = entry.get("rotated") or False
    if rotated not in (True, False):
        raise ValueError(f"rotated must be true or false, not {rotated!r}")
    anchor = entry.get("pivot") or entry.get("anchor")
    pivot = Point(*(_number(anchor[axis]) * side for axis, side in zip("xy", canvas))) if anchor else None
    milliseconds = _number(entry.get("duration") or 0)
    if milliseconds and milliseconds < 1:
        raise ValueError("a duration is in milliseconds, and at least 1")
    corners = [(_number(across), _number(down)) for across, down in entry.get("vertices", [])]
    return Cell(name, page, region, bool(rotated), (x, y), canvas, Fraction(str(milliseconds)) / 1000 or None,
                pivot, [[corners[index] for index in triangle] for triangle in entry.get("triangles", [])])


def _cells(path: Path, frames: Any, about: Any) -> list[Cell]:
    page = Page(_find_beside(path, _name(about.get("image") or f"{path.stem}.png")),
                Size(*_whole(about["size"], "w h")) if "size" in about else None)
    named = frames.items() if isinstance(frames, dict) else [
        (entry.get("filename", number), entry) for number, entry in enumerate(frames)]
    cells = []
    for name, entry in named:
        try:
            cells.append(_cell(_name(name), entry, page))
        except (KeyError, IndexError, TypeError, ValueError, AttributeError, OverflowError) as error:
            raise EncodeError(f"{path}: frame {name!r} {_fault(error)}") from None
    return cells


def _fault(error: Exception) -> str:
    if isinstance(error, KeyError):
        return f"lacks {error}; export it again"
    return f"is malformed ({error}); export it again"


def _tag(entry: Any) -> Tag:
    first, last = _whole(entry, "from to")
    direction = str(entry.get("direction") or "forward").lower().replace("-", "_")
    if direction not in DIRECTIONS:
        raise ValueError(f"a tag's direction is one of {', '.join(DIRECTIONS)}, not {direction!r}")
    return Tag(_name(entry["name"]), first, last, direction)


def _slice_keys(entry: Any) -> list[Key]:
    """A slice is a box, and its pivot a point. Where it is not, Aseprite gives it no size."""
    name, keys = marker_name(_name(entry["name"])), []
    for key in entry["keys"]:
        [frame] = _whole(key, "frame")
        x, y, width, height = (_number(key["bounds"][side]) for side in "xywh")
        there = width > 0 and height > 0
        keys.append(Key("box", name, frame, (x, y, width, height) if there else ()))
        pivot = key.get("pivot") if there else None
        keys.append(Key("point", name, frame, (x + _number(pivot["x"]), y + _number(pivot["y"]), 0)
                        if pivot else ()))
    return keys


def read_atlas(path: Path) -> Atlas:
    document = read_json(path)
    if not isinstance(document, dict) or not (document.get("frames") or document.get("textures")):
        raise EncodeError(f"{path} lists no frames; export it from Aseprite or TexturePacker as JSON, "
                          "hash or array")
    try:
        meta = document.get("meta") or {}
        pages = [(page["frames"], page) for page in document.get("textures") or []]
        pages = pages or [(document["frames"], meta)]
        cells = [cell for frames, about in pages for cell in _cells(path, frames, about)]
        if not cells:
            raise KeyError("frames")
        return Atlas(
            [path], cells, "frameTags" in meta or "aseprite" in str(meta.get("app")).lower(),
            isinstance(pages[0][0], dict), [_tag(entry) for entry in meta.get("frameTags") or []],
            {_name(name): [_name(frame) for frame in frames]
             for name, frames in (document.get("animations") or {}).items()},
            [key for entry in meta.get("slices") or [] for key in _slice_keys(entry)],
            [_name(layer["name"]) for layer in meta.get("layers") or []],
            [_find_beside(path, _name(name)) for name in meta.get("related_multi_packs") or []])
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise EncodeError(f"{path} {_fault(error)}") from None


def is_atlas(path: Path) -> bool:
    """Whether it is meant as one, even if it is damaged. Other programs' JSON lies beside art too."""
    if path.suffix.lower() != ".json" or path.name.startswith(".") or not path.is_file():
        return False
    with path.open("rb") as file:
        text = file.read(MAX_FILE_BYTES).replace(b"\0", b"")
    return bool(re.search(rb'"frames"\s*:', text) and re.search(rb'"frame"\s*:\s*\{', text))


def atlas_beside(pictures: list[Path]) -> dict[Path, Path]:
    """For each picture that is an atlas's sheet, the JSON in its folder that says so."""
    owners: dict[str, Path] = {}
    stems = {picture.with_suffix("") for picture in pictures}
    for folder in dict.fromkeys(picture.parent for picture in pictures):
        # Where several describe one sheet, its namesake comes last, and wins.
        for path in sorted(filter(is_atlas, folder.iterdir()),
                           key=lambda at: (at.with_suffix("") in stems, at)):
            try:
                owners.update((os.path.abspath(page), path) for page in read_atlas(path).pages)
            except EncodeError:
                if path.with_suffix("") in stems:
                    raise
    return {picture: owners[key] for picture in pictures if (key := os.path.abspath(picture)) in owners}


def _other_pages(atlas: Atlas) -> list[Atlas]:
    """Those that it lists, or else hero-1.json and so on for hero-0.json, if they hold other frames."""
    if atlas.related:
        return [read_atlas(path) for path in atlas.related]
    path = atlas.files[0]
    numbered = re.fullmatch(r"(.*-)\d+", path.stem)
    paths: list[Path] = []
    while numbered and is_atlas(sibling := path.with_name(f"{numbered[1]}{len(paths)}{path.suffix}")):
        paths.append(sibling)
    pages = [read_atlas(other) for other in paths] if path in paths and not atlas.is_timeline else []
    names = [cell.name for page in pages for cell in page.cells]
    return pages if len(set(names)) == len(names) else []


def read_atlases(paths: list[Path]) -> list[Atlas]:
    """Each with all its pages, however many of those are named."""
    atlases, seen = [], set()
    for path in paths:
        if path.resolve() not in seen:
            seen.add(path.resolve())
            atlases.append(atlas := read_atlas(path))
            for page in _other_pages(atlas):
                if page.files[0].resolve() not in seen:
                    seen.add(page.files[0].resolve())
                    atlas.files += page.files
                    atlas.cells += page.cells
                    atlas.animations.update(page.animations)
    return atlases
