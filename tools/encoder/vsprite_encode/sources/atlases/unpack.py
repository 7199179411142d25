"""Unpack an atlas: put its frames in order, name their runs, and draw each on one canvas."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from ...base.errors import EncodeError
from ...base.model import MAX_SIDE, Frame, Pixels, Point, Size
from ...options import values
from .files import Atlas, Cell, Page
from ..numbering import MAX_HELD_GAP, family_key, natural_key, signed_numbers
from ..pictures.picture import read_picture
from ..reading import Reading
from ..tracks import places_by_frame

PAGES_IN_MEMORY = 4
PICTURE_SUFFIX = r"\.(png|apng|gif|webp|tga|tiff?|bmp|jpe?g|exr|psd|ase|aseprite)$"


class Run(NamedTuple):
    """Frames, as places in the atlas's list, that play one after another."""

    name: str | None
    cells: list[int]


def _stem(cell: Cell) -> str:
    return re.sub(PICTURE_SUFFIX, "", cell.name, flags=re.IGNORECASE)


def _sequences(atlas: Atlas, chosen: list[int]) -> dict[str, list[tuple[int, int]]]:
    """By what their names share, the numbers and places of frames that differ only in their last counter."""
    families = defaultdict(list)
    for index in sorted(chosen, key=lambda index: natural_key(atlas.cells[index].name)):
        families[family_key(_stem(atlas.cells[index]))].append(index)
    sequences = defaultdict(list)
    for family in families.values():
        pieces = [re.split(r"(-*\d+)", _stem(atlas.cells[index])) for index in family]
        counters = range(1, len(pieces[0]), 2)
        at = max([at for at in counters if len({own[at] for own in pieces}) > 1] or counters, default=0)
        column = tuple((own[at - 1], own[at].rstrip("0123456789"), own[at].lstrip("-") if at else "0")
                       for own in pieces)
        numbers = signed_numbers(column) or [int(digits) for _, _, digits in column]
        for index, own, number in zip(family, pieces, numbers):
            shared = [part.strip(" _-./()[]") for part in ("".join(own[:at]), "".join(own[at + 1:]))]
            name = "_".join(filter(None, shared)) if at else own[0]
            sequences[name or atlas.files[0].stem].append((number, index))
    return {name: sorted(sequences[name]) for name in sorted(sequences, key=natural_key)}


def _fill_gaps(atlas: Atlas, numbered: list[tuple[int, int]], gaps: str | None,
               reading: Reading) -> list[int]:
    cells = [numbered[0][1]]
    for (last, before), (number, index) in zip(numbered, numbered[1:]):
        between = f"between {atlas.cells[before].name!r} and {atlas.cells[index].name!r}"
        if number == last:
            raise EncodeError(f"{atlas.files[0]}: the frame number is the same {between}; renumber one")
        if gaps == "hold":
            if number - last > MAX_HELD_GAP:
                raise EncodeError(f"{atlas.files[0]}: too many frames to hold are missing {between}")
            cells += [before] * (number - last - 1)
        elif number > last + 1 and not gaps:
            reading.warn(f"{atlas.files[0]}: {between} there", "is a gap in the numbers, which is closed; "
                         "if no frame or page is lost, pass --gaps close or --gaps hold")
        cells.append(index)
    return cells


def _packed_runs(atlas: Atlas, gaps: str | None, reading: Reading) -> list[Run]:
    """The named animations, then whatever they leave out."""
    places = {_stem(cell): index for index, cell in enumerate(atlas.cells)}
    places.update((cell.name, index) for index, cell in enumerate(atlas.cells))
    runs = []
    for name in sorted(atlas.animations, key=natural_key):
        if missing := [frame for frame in atlas.animations[name] if frame not in places]:
            raise EncodeError(f"{atlas.files[0]}: the animation {name!r} needs the frame "
                              f"{missing[0]!r}, which is on none of its pages; export it again")
        runs.append(Run(name, [places[frame] for frame in atlas.animations[name]]))
    used = {index for run in runs for index in run.cells}
    rest = _sequences(atlas, [index for index in range(len(atlas.cells)) if index not in used])
    return runs + [Run(name if runs or len(rest) > 1 else None, _fill_gaps(atlas, numbered, gaps, reading))
                   for name, numbered in rest.items()]


def _timeline_runs(atlas: Atlas, reading: Reading) -> list[Run]:
    """All the frames, then each tag's as it plays them."""
    path, order = atlas.files[0], list(range(len(atlas.cells)))
    sequences = list(_sequences(atlas, order).values())
    if len(sequences) == 1:
        numbers = [number for number, _ in sequences[0]]
        order = [index for _, index in sequences[0]] if atlas.is_hash else order
        if numbers[-1] - numbers[0] >= len(numbers):
            reading.warn(path, "has gaps in its frames' numbers, so its timing and tags may be off; "
                               "export it without Ignore Empty")
    elif sum(any(f"({layer})" in cell.name for cell in atlas.cells) for layer in atlas.layers) > 1:
        reading.warn(path,
                     "has a frame for each layer, and those play in turn; export it without Split Layers")
    runs = [Run(None, order)]
    for name, first, last, direction in atlas.tags:
        if not first <= last < len(order):
            raise EncodeError(f"{path}: the tag {name!r} is for frames {first} to {last}, but there are only "
                              f"0 to {len(order) - 1}; export all frames, without Ignore Empty")
        cells = order[first:last + 1][::-1 if direction.endswith("reverse") else 1]
        runs.append(Run(name, cells + cells[-2:0:-1] if direction.startswith("pingpong") else cells))
    return runs


def _lay_out(atlas: Atlas, runs: list[Run], reading: Reading) -> tuple[list[int], list[list[str]]]:
    """The clip's frames, and each one's segments. A segment only plays forwards, so a run that is not there
    yet is added at the end."""
    order: list[int] = []
    segments: dict[int, list[str]] = defaultdict(list)
    names: set[str] = set()
    for name, cells in runs:
        start = next((at for at, index in enumerate(order) if [index] == cells[:1]
                      and order[at:at + len(cells)] == cells[:len(order) - at]), len(order))
        order += cells[len(order) - start:]
        if name is not None:
            try:
                unique = name = values.marker_name(name)
            except ValueError as error:
                raise EncodeError(f"{atlas.files[0]}: {name!r} cannot name a segment: {error}") from None
            if name in names:
                unique = next(other for n in range(2, len(names) + 2)
                              if (other := f"{name} {n}") not in names)
                reading.warn(atlas.files[0],
                             f"has two animations named {name!r}; the later becomes {unique!r}")
            names.add(unique)
            for frame in range(start, start + len(cells)):
                segments[frame].append(unique)
    return order, [segments[frame] for frame in range(len(order))]


def _place(atlas: Atlas, reading: Reading) -> tuple[Size, list[tuple[int, int]], Point | None]:
    """The one canvas, each frame's corner on it, and the one pivot, where the frames' own meet."""
    path, cells = atlas.files[0], atlas.cells
    pivots = [cell.pivot or Point(cell.canvas.width / 2, cell.canvas.height / 2) for cell in cells]
    pivot = Point(max(x for x, _ in pivots), max(y for _, y in pivots))
    corners = [(round(pivot.x - x), round(pivot.y - y)) for x, y in pivots]
    size = Size(*(max(corner[axis] + cell.canvas[axis] for corner, cell in zip(corners, cells))
                  for axis in (0, 1)))
    if max(size) > MAX_SIDE:
        raise EncodeError(f"{path}: its frames' pivots lie so far apart that the canvas would be {size}")
    if any(cell.pivot for cell in cells):
        return size, corners, pivot
    if len({cell.canvas for cell in cells}) > 1:
        reading.warn(path, f"has frames of several sizes and no pivots, so they are centred on {size}")
    points = [key for key in atlas.keys if key.kind == "point" and key.place]
    named = [key for key in points if key.name.lower() in ("pivot", "origin", "anchor")]
    chosen = named or (points if len({key.place for key in points}) == 1 else [])
    return size, corners, Point(*chosen[0].place[:2]) if chosen else None


def _read_page(atlas: Atlas, page: Page, reading: Reading) -> Frame:
    if not page.path.is_file():
        raise EncodeError(f"{atlas.files[0]}: its sheet {page.path} is missing; put it beside the JSON")
    sheet = next(read_picture(page.path, reading))
    if page.size and page.size != Size.of(sheet.pixels):
        reading.warn(page.path, f"is {Size.of(sheet.pixels)}, but its JSON is for a sheet of {page.size}, so "
                                "the frames may be cut wrongly; export both again")
    return sheet


def _draw(cell: Cell, sheet: Frame, canvas: Pixels) -> None:
    """`canvas` is the frame's own."""
    x, y, width, height = cell.region
    across, down = (height, width) if cell.rotated else (width, height)
    picture = sheet.pixels[y:y + down, x:x + across]
    if Size.of(picture) != (across, down):
        raise EncodeError(f"the frame {cell.name!r} reaches outside {sheet.origin}, which is "
                          f"{Size.of(sheet.pixels)}; export the sheet and its JSON again")
    picture = np.rot90(picture) if cell.rotated else picture
    area = canvas[cell.offset[1]:, cell.offset[0]:][:height, :width]
    if np.count_nonzero(picture[:len(area), :area.shape[1], 3]) < np.count_nonzero(picture[..., 3]):
        raise EncodeError(f"the frame {cell.name!r} of {sheet.origin} reaches outside its sourceSize of "
                          f"{cell.canvas}; export it again, without inner padding")
    area[:] = picture[:len(area), :area.shape[1]]
    if cell.triangles:
        mask = Image.new("1", cell.canvas)
        for triangle in cell.triangles:
            ImageDraw.Draw(mask).polygon(triangle, fill=1, outline=1)
        canvas[~np.asarray(mask)] = 0


def atlas_frames(atlas: Atlas, gaps: str | None, reading: Reading) -> Iterator[Frame]:
    runs = _timeline_runs(atlas, reading) if atlas.is_timeline else _packed_runs(atlas, gaps, reading)
    size, corners, pivot = _place(atlas, reading)
    places = dict(zip(runs[0].cells, places_by_frame(atlas.keys)))  # only a timeline has any
    sheet_of = lru_cache(PAGES_IN_MEMORY)(lambda page: _read_page(atlas, page, reading))
    for index, segments in zip(*_lay_out(atlas, runs, reading)):
        cell, (left, top) = atlas.cells[index], corners[index]
        sheet, pixels = sheet_of(cell.page), np.zeros((size.height, size.width, 4), np.uint8)
        _draw(cell, sheet, pixels[top:top + cell.canvas.height, left:left + cell.canvas.width])
        yield replace(sheet, pixels=pixels, origin=f"{atlas.files[0]}: {cell.name}", duration=cell.duration,
                      segments=tuple(segments), pivot=pivot, places=places.get(index, {}))
