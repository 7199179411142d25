"""Unpack an atlas: lay its runs of frames out one after another, and draw each frame."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from ...base.errors import EncodeError
from ...base.model import Pixels, Point, Size
from ..pictures.picture import read_picture
from ..reading import Reading, Scan
from .aseprite import timeline_runs
from .model import Atlas, Cell, Page, Run, Step
from .names import Names
from .packed import packed_runs

PAGES_IN_MEMORY = 4
PIVOT_NAMES = ("pivot", "origin", "anchor")


def _runs(atlas: Atlas, reading: Reading) -> list[Run]:
    if not atlas.timeline:
        return packed_runs(atlas, reading)
    runs = timeline_runs(atlas, atlas.timeline, reading)
    chosen = reading.selected(run.name for run in runs)
    return [run for run in runs if run.name in chosen] or runs


def _lay_out(runs: list[Run], names: Names) -> list[tuple[Step, dict[str, int]]]:
    """The clip's frames, and each one's segments with their loops. A segment only plays forwards, so a run
    that is not there yet is added at the end."""
    order: list[Step] = []
    segments: dict[int, dict[str, int]] = defaultdict(dict)
    for name, steps, loops in runs:
        start = next((at for at, step in enumerate(order) if step == steps[0]
                      and order[at:at + len(steps)] == steps[:len(order) - at]), len(order))
        order += steps[len(order) - start:]
        if name is not None:
            unique = names.unique(name)
            for frame in range(start, start + len(steps)):
                segments[frame][unique] = loops
    return [(step, segments[frame]) for frame, step in enumerate(order)]


def _slice_pivot(steps: list[Step]) -> Point | None:
    """That of a slice which is named so, or else the only one, if it never moves."""
    points = [(name, place) for step in steps for (kind, name), place in step.places.items()
              if kind == "point" and place]
    named = [place for name, place in points if name.lower() in PIVOT_NAMES]
    places = list({place for _, place in points})
    return Point(*(named or places)[0][:2]) if named or len(places) == 1 else None


def _overhang(cells: list[Cell]) -> tuple[int, int, int, int]:
    """How far any frame reaches past its canvas, to the left, top, right and bottom. Games draw that."""
    reaches = [(-x, -y, x + width - cell.canvas.width, y + height - cell.canvas.height) for cell in cells
               for x, y, width, height in [(*cell.offset, *cell.region.size)] if width and height]
    left, top, right, bottom = np.max([(0, 0, 0, 0), *reaches], axis=0).tolist()
    return left, top, right, bottom


def _over(top: Pixels, under: Pixels, name: str) -> Pixels:
    if top.shape != under.shape or top.dtype != np.uint8:
        raise EncodeError(f"the layer {name!r} does not fit the one under it; export it without Split Layers")
    return np.asarray(Image.alpha_composite(Image.fromarray(under), Image.fromarray(top)))


class Unpacker:
    """Its frames may be read more than once. They are on their own canvases."""

    def __init__(self, atlas: Atlas, reading: Reading) -> None:
        self._atlas, self._reading = atlas, reading
        self._frames = _lay_out(_runs(atlas, reading), Names(atlas.files[0], "animation", reading))
        self._overhang = _overhang([atlas.cells[place] for step, _ in self._frames for place in step.cells])
        self._sheet_of = lru_cache(PAGES_IN_MEMORY)(self._read_page)

    def _read_page(self, page: Page) -> Scan:
        path = self._atlas.files[0]
        if not page.path.is_file():
            raise EncodeError(f"{path}: its sheet {page.path} is missing; put it beside the atlas")
        sheet = next(read_picture(page.path, self._reading))
        if page.size and max(abs(said - own) for said, own in zip(page.size, Size.of(sheet.pixels))) > 1:
            raise EncodeError(f"{page.path} is {Size.of(sheet.pixels)}, but {path.name} is for a sheet of "
                              f"{page.size}; export both again, or correct that size if "
                              "the frames have not moved")
        return replace(sheet, premultiplied=sheet.premultiplied or page.premultiplied)

    def _draw(self, cell: Cell) -> Pixels:
        sheet = self._sheet_of(cell.page)
        x, y, width, height = cell.region
        across, down = (height, width) if cell.turns % 2 else (width, height)
        picture = sheet.pixels[y:y + down, x:x + across]
        if Size.of(picture) != (across, down):
            raise EncodeError(f"the frame {cell.name!r} reaches outside {sheet.origin}, which is "
                              f"{Size.of(sheet.pixels)}; export the sheet and its atlas again")
        left, top, right, bottom = self._overhang
        size = Size(left + cell.canvas.width + right, top + cell.canvas.height + bottom)
        canvas = np.zeros((size.height, size.width, 4), picture.dtype)
        if picture.size:
            area = canvas[top + cell.offset[1]:, left + cell.offset[0]:]
            area[:height, :width] = np.rot90(picture, cell.turns)
        if cell.triangles:
            mask = Image.new("1", size)
            for triangle in cell.triangles:
                ImageDraw.Draw(mask).polygon([(left + x, top + y) for x, y in triangle], fill=1, outline=1)
            canvas[~np.asarray(mask)] = 0
        return canvas

    def __iter__(self) -> Iterator[Scan]:
        atlas, (left, top, _, _) = self._atlas, self._overhang
        alike = defaultdict(list)  # files of one size share a pivot
        for step, _ in self._frames:
            alike[atlas.cells[step.cells[0]].canvas].append(step)
        slice_pivots = {canvas: _slice_pivot(steps) for canvas, steps in alike.items()}
        for step, segments in self._frames:
            cell, *above = (atlas.cells[place] for place in step.cells)
            pixels = self._draw(cell)
            for layer in above:
                pixels = _over(self._draw(layer), pixels, layer.name)
            pivot = cell.pivot or slice_pivots[cell.canvas]
            yield replace(self._sheet_of(cell.page), pixels=pixels, origin=f"{atlas.files[0]}: {cell.name}",
                          duration=cell.duration, segments=tuple(segments), loops=segments,
                          places=step.places,
                          pivot=pivot and Point(left + pivot.x, top + pivot.y))
