"""The steps between reading and keeping frames: cutting a sheet, one canvas, the matte, and the range."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice, repeat

import numpy as np

from ..base.color import BLUE_WEIGHT, GREEN_WEIGHT, RED_WEIGHT
from ..base.errors import EncodeError
from ..base.model import MAX_SIDE, Pixels, Point, Samples, Size, Span
from ..options.settings import Settings
from .reading import Scan, narrow

# A matte is grey. Its pixels' channels lie further apart than this on average only if it is the colour.
MAX_MATTE_TINT = 8


def _cell_size(sheet: Scan, grid: Size, margin: Size, spacing: Size) -> Size:
    """Some tools leave the spacing after the last cell too."""
    size, sides = Size.of(sheet.pixels), []
    for side, count, border, space in zip(size, grid, margin, spacing):
        rooms = (side - 2 * border + space, side - 2 * border)
        sides.append(next((room // count - space for room in rooms if room % count == 0), 0))
    if min(sides) < 1:
        gaps = f" with a margin of {margin} and a spacing of {spacing}" if any(margin + spacing) else ""
        raise EncodeError(f"{sheet.origin} is {size}, which does not divide into {grid.width} columns and "
                          f"{grid.height} rows{gaps}; --grid takes COLUMNSxROWS, not the size of a cell, and "
                          "--margin and --spacing the pixels around and between the cells")
    return Size(*sides)


def cut_sheet(sheet: Scan, grid: Size, settings: Settings) -> Iterator[Scan]:
    """Empty cells at the end only fill up the grid, unless --cells counts them."""
    margin, spacing = settings.margin or Size(0, 0), settings.spacing or Size(0, 0)
    width, height = _cell_size(sheet, grid, margin, spacing)
    total = grid.width * grid.height
    if (settings.cells or 0) > total:
        raise EncodeError(f"{sheet.origin}: a {grid} grid has fewer than {settings.cells} cells; "
                          "lower --cells")
    if not settings.cells and min(grid) >= 8 and total > width * height:
        raise EncodeError(f"{sheet.origin} would be cut into {total} cells of {width}x{height} pixels, since "
                          f"--grid takes COLUMNSxROWS; if {grid} is the size of a cell, pass --grid "
                          f"{width}x{height}, or else --cells {total}")

    def cell(index: int, pixels: Pixels = sheet.pixels) -> Pixels:
        row, column = divmod(index, grid.width)
        return pixels[margin.height + row * (height + spacing.height):,
                      margin.width + column * (width + spacing.width):][:height, :width]

    may_have_light = sheet.premultiplied or settings.premultiplied
    drawn = (index + 1 for index in reversed(range(total))
             if cell(index)[..., 0 if may_have_light else 3:].any())
    count = settings.cells if settings.cells else next(drawn, total)
    for index in range(count):
        yield replace(sheet, pixels=cell(index), duration=None, cell=index,
                      masks=None if sheet.masks is None else cell(index, sheet.masks))


def meet(read: Callable[[], Iterable[Scan]], pivot: Point | str | None) -> Iterator[Scan]:
    """Puts the frames on one canvas, so that their own pivots meet, or else `pivot`. They are read twice."""
    def anchor(scan: Scan) -> Point:
        size = Size.of(scan.pixels)
        return scan.pivot or (pivot if isinstance(pivot, tuple) else size.anchor(pivot or "center"))

    shapes = {(anchor(scan), Size.of(scan.pixels), bool(scan.pivot)) for scan in read()}
    shared = Point(*(max(point[axis] for point, _, _ in shapes) for axis in (0, 1)))
    corners = {point: [int(to - own + 0.5) for to, own in zip(shared, point)] for point, _, _ in shapes}
    size = Size(*(max(corners[point][axis] + own[axis] for point, own, _ in shapes) for axis in (0, 1)))
    has_pivot = any(is_own for _, _, is_own in shapes)
    for scan in read():
        if max(size) > MAX_SIDE:
            raise EncodeError(f"{scan.origin}: the frames' pivots lie so far apart that the canvas would be "
                              f"{size}; export them with pivots on the art")
        (left, top), (width, height) = corners[anchor(scan)], Size.of(scan.pixels)
        pixels = np.zeros((size.height, size.width, 4), scan.pixels.dtype)
        pixels[top:top + height, left:left + width] = scan.pixels
        places = {shape: place and (place[0] + left, place[1] + top, *place[2:])
                  for shape, place in scan.places.items()}
        yield replace(scan, pixels=pixels, pivot=shared if has_pivot else None, places=places)


def grey_of(pixels: Pixels) -> Samples:
    return np.asarray(pixels[..., :3] @ np.array([RED_WEIGHT, GREEN_WEIGHT, BLUE_WEIGHT], np.float32))


def with_matte(frame: Scan, matte: Pixels) -> Scan:
    """White is solid. Alpha that either already has still counts."""
    matte = narrow(matte)
    cover = grey_of(matte) * (matte[..., 3] / np.float32(255 * 255))
    pixels = frame.pixels.copy()
    # An opaque EXR calls itself premultiplied, which says nothing of a matte that it does not know.
    premultiplied = frame.premultiplied if narrow(pixels[..., 3]).min() < 255 else None
    scaled = slice(0 if premultiplied else 3, 4)
    pixels[..., scaled] = np.rint(pixels[..., scaled] * cover[..., None])
    return replace(frame, pixels=pixels, premultiplied=premultiplied)


def _check_grey(matte: Pixels, origin: str, what: str) -> None:
    sample = narrow(matte[::4, ::4, :3])
    if (sample.max(axis=2) - sample.min(axis=2)).mean() > MAX_MATTE_TINT:
        raise EncodeError(f"{origin} has colour {what}, where the matte should be grey; tell --matte where "
                          "the matte is, or export it in grey")


def matte_beside(frame: Scan, side: str) -> Scan:
    axis = 1 if side in ("left", "right") else 0
    if frame.pixels.shape[axis] % 2:
        raise EncodeError(f"{frame.origin} is {Size.of(frame.pixels)}, which has no two equal halves for "
                          f"--matte {side}")
    first, second = np.split(frame.pixels, 2, axis)
    color, matte = (second, first) if side in ("left", "top") else (first, second)
    _check_grey(matte, frame.origin, f"in its {side} half")
    return with_matte(replace(frame, pixels=color), matte)


def paired(frames: Iterable[Scan], others: Iterator[Scan], title: str,
           settings: Settings) -> Iterator[tuple[Scan, Scan]]:
    """Each frame with its picture from a second source, which `title` names. One picture serves them all.

    Its sheets are cut as the frames' were, whichever of their own cells are empty.
    """
    first = list(islice(others, 2))
    others = chain(first, others) if len(first) > 1 else repeat(first[0])
    count, cells = 0, list[Scan]()
    for count, frame in enumerate(frames, 1):
        other: Scan | None = next(iter(cells[frame.cell:]) if cells and frame.cell else others, None)
        if not other:
            raise EncodeError(f"{title} ends after {count - 1} frames, before the colour does")
        if (grid := settings.grid) and not frame.cell:
            is_sheet = Size.of(other.pixels) != Size.of(frame.pixels)
            cells = list(cut_sheet(other, grid, replace(settings, cells=math.prod(grid)))) if is_sheet else []
            other = cells[0] if cells else other
        if Size.of(other.pixels) != Size.of(frame.pixels):
            raise EncodeError(f"{title} is {Size.of(other.pixels)} in {other.origin}, but {frame.origin} is "
                              f"{Size.of(frame.pixels)}; export both at one size")
        yield frame, other
    if len(first) > 1 and next(others, None) is not None:
        raise EncodeError(f"{title} has more frames than the colour's {count}")


def matte_apart(frames: Iterable[Scan], mattes: Iterator[Scan], settings: Settings) -> Iterator[Scan]:
    for frame, matte in paired(frames, mattes, f"the matte {settings.matte}", settings):
        _check_grey(matte.pixels, matte.origin, "in it")
        yield replace(with_matte(frame, matte.pixels), lossy=frame.lossy or matte.lossy)


def take_span(frames: Iterable[Scan], span: Span, skipped: list[Fraction | None]) -> Iterator[Scan]:
    """The durations of the frames before it are added to `skipped`."""
    count = 0
    for count, frame in enumerate(frames, 1):
        if count > span.first:
            yield frame
        else:
            skipped.append(frame.duration)
        if count - 1 == span.last:
            return
    if span.last is not None or count <= span.first:
        raise EncodeError(f"--frames reaches frame {span.last or span.first}, but the source has frames 0 to "
                          f"{count - 1}; frames count from 0, whatever the files' numbers")
