"""An atlas, whichever format it came in, and what the formats' readers share."""

from __future__ import annotations

import math
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from ...base.errors import EncodeError
from ...base.model import MAX_SIDE, Key, Places, Point, Rectangle, Size
from ..pictures.picture import SUFFIXES

ART_SUFFIX = r"\.(png|apng|gif|webp|tga|tiff?|bmp|jpe?g|exr|psd|svg|ase|aseprite)$"


class Page(NamedTuple):
    path: Path
    size: Size | None  # as the atlas has it
    premultiplied: bool | None


class Cell(NamedTuple):
    """One frame's place on a sheet."""

    name: str
    page: Page
    region: Rectangle  # its size is that of the upright picture
    offset: tuple[int, int]  # of the region on the canvas
    canvas: Size
    turns: int = 0  # quarter turns clockwise, which it was packed with
    duration: Fraction | None = None
    pivot: Point | None = None  # on the canvas
    triangles: Sequence[Sequence[tuple[float, float]]] = ()  # on the canvas; the rest is others' art
    number: int | None = None  # in its animation, where the format has that apart from the name

    @property
    def stem(self) -> str:
        return re.sub(ART_SUFFIX, "", self.name, flags=re.IGNORECASE)


class Tag(NamedTuple):
    name: str
    first: int
    last: int
    direction: str
    repeat: int = 0  # passes, of which a ping-pong makes one each way; 0 if it does not say

    @property
    def length(self) -> int:
        return self.last + 1 - self.first


class Timeline(NamedTuple):
    """What Aseprite says of the files that a sheet was made from. It has all files' in one list."""

    version: str
    tags: list[Tag]
    layers: dict[str, str]  # each one's blend mode, from the bottom up
    slices: list[tuple[str, list[Key]]]


@dataclass
class Atlas:
    files: list[Path]
    cells: list[Cell]
    timeline: Timeline | None = None
    animations: dict[str, list[str]] = field(default_factory=dict)
    related: list[Path] = field(default_factory=list)
    is_centred: bool = False  # the format puts a frame with no pivot on its centre

    @property
    def pages(self) -> list[Path]:
        return list(dict.fromkeys(cell.page.path for cell in self.cells))


class Step(NamedTuple):
    """A frame of the clip."""

    cells: tuple[int, ...]  # as places in the atlas's list, from the bottom layer up
    places: Places


class Run(NamedTuple):
    """Frames that play one after another."""

    name: str | None
    steps: list[Step]
    loops: int = 0


@contextmanager
def blaming(what: str) -> Iterator[None]:
    """Turns what a missing or mistyped field raises into a message."""
    try:
        yield
    except KeyError as error:
        raise EncodeError(f"{what} lacks {error}; export it again") from None
    except (IndexError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise EncodeError(f"{what} is malformed ({error}); export it again") from None


def number(value: Any) -> float:
    if isinstance(value, bool) or not abs(float(value)) < 1e9:
        raise ValueError(f"{value!r} stands where a number should")
    return float(value)


def text(value: Any) -> str:
    if not isinstance(value, (str, int)):
        raise ValueError(f"{value!r} stands where a name should")
    return unicodedata.normalize("NFC", str(value))


def switch(value: Any) -> bool:
    word = str(value or False).strip().lower()
    if word not in ("true", "false", "1", "0"):
        raise ValueError(f"{value!r} stands where true or false should")
    return word in ("true", "1")


def find_beside(path: Path, name: str) -> Path:
    """Exporters write the path that the file had on the artist's machine, whose names ignore case."""
    named = path.parent / name.replace("\\", "/")
    if os.path.isfile(named):
        return named
    wanted = text(named.name).casefold()
    return next((file for file in path.parent.iterdir() if text(file.name).casefold() == wanted), named)


def _whole(size: Sequence[float]) -> Size:
    width, height = size
    return Size(math.ceil(width), math.ceil(height))


def make_page(path: Path, image: Any, size: Sequence[float] = (), premultiplied: bool = False,
              is_only: bool = True) -> Page:
    """An atlas that was renamed or copied with its only sheet still has that sheet's old name."""
    sheet = find_beside(path, text(image or f"{path.stem}.png").strip())
    is_anothers = sheet.stem != path.stem and os.path.isfile(sheet.with_name(sheet.stem + path.suffix))
    if is_only and (is_anothers or not os.path.isfile(sheet) or sheet.suffix.lower() not in SUFFIXES):
        namesakes = (find_beside(path, path.stem + suffix) for suffix in SUFFIXES)
        sheet = next(filter(os.path.isfile, namesakes), sheet)
    # Tools write "false" for pixels that they did not multiply themselves, which may have come so.
    return Page(sheet, _whole(size) if size and all(size) else None, premultiplied or None)


def make_cell(name: str, page: Page, region: Sequence[float], offset: Sequence[float] = (0, 0),
              canvas: Sequence[float] | None = None, **more: Any) -> Cell:
    """A scaled atlas has parts of pixels. Those become whole ones, which stay on the canvas."""
    x, y, width, height = region
    if min(region) < 0 or max(abs(own) for own in (width, height, *offset)) > MAX_SIDE:
        raise ValueError(f"a frame cannot be {width:g}x{height:g} at {x:g},{y:g}")
    size = _whole(canvas or (width, height))
    if max(size) > MAX_SIDE or min(size) < 0:
        raise ValueError(f"a frame cannot be {size}")
    sides = _whole((width, height))
    left, top = (math.floor(own) if math.floor(own + 0.5) + side > room else math.floor(own + 0.5)
                 for own, side, room in zip(offset, sides, size))
    return Cell(name, page, Rectangle(math.floor(x), math.floor(y), *sides), (left, top),
                Size(max(size.width, 1), max(size.height, 1)), **more)
