"""The steps between reading and keeping frames: cutting a sheet, the matte, and the range of frames."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice, repeat

import numpy as np

from ..base.color import BLUE_WEIGHT, GREEN_WEIGHT, RED_WEIGHT
from ..base.errors import EncodeError
from ..base.model import Frame, Pixels, Size, Span
from .reading import Reading

# A matte is grey. Its pixels' channels lie further apart than this on average only if it is the colour.
MAX_MATTE_TINT = 8


def cut_sheet(sheet: Frame, grid: Size, count: int | None, reading: Reading) -> Iterator[Frame]:
    size = Size.of(sheet.pixels)
    if size.width % grid.width or size.height % grid.height:
        raise EncodeError(f"{sheet.origin} is {size}, which does not divide into {grid.width} columns and "
                          f"{grid.height} rows; --grid takes COLUMNSxROWS, not the size of a cell")
    if count and count > grid.width * grid.height:
        raise EncodeError(f"{sheet.origin}: a {grid} grid has fewer than {count} cells; lower --cells")
    width, height = size.width // grid.width, size.height // grid.height
    if min(grid) >= 8 and grid.width * grid.height > width * height:
        reading.warn(sheet.origin, f"is cut into {grid.width * grid.height} cells of {width}x{height} "
                                   f"pixels, since --grid takes COLUMNSxROWS; if {grid} is the size of a "
                                   f"cell, pass --grid {width}x{height}")
    last_drawn = -1
    for index in range(count or grid.width * grid.height):
        row, column = divmod(index, grid.width)
        cell = sheet.pixels[row * height:(row + 1) * height, column * width:(column + 1) * width]
        if cell[..., 3].any():
            last_drawn = index
        yield replace(sheet, pixels=cell, duration=None)
    if not count and 0 <= last_drawn < index:
        reading.warn(sheet.origin, "ends in empty cells, which become empty frames; "
                                   f"--cells {last_drawn + 1} leaves them out")


def _with_matte(frame: Frame, matte: Pixels) -> Frame:
    """White is solid. Alpha that either already has still counts."""
    weights = np.array([RED_WEIGHT, GREEN_WEIGHT, BLUE_WEIGHT], np.float32)
    cover = matte[..., :3] @ weights * (matte[..., 3] / np.float32(255 * 255))
    pixels = frame.pixels.copy()
    # An opaque EXR calls itself premultiplied, which says nothing of a matte that it does not know.
    premultiplied = frame.premultiplied if pixels[..., 3].min() < 255 else None
    scaled = slice(0 if premultiplied else 3, 4)
    pixels[..., scaled] = np.rint(pixels[..., scaled] * cover[..., None])
    return replace(frame, pixels=pixels, premultiplied=premultiplied)


def _check_grey(matte: Pixels, origin: str, what: str, reading: Reading) -> None:
    sample = matte[::4, ::4, :3]
    if (sample.max(axis=2) - sample.min(axis=2)).mean() > MAX_MATTE_TINT:
        reading.warn(origin, f"has colour {what}, which should be grey; is the matte elsewhere?")


def matte_beside(frame: Frame, side: str, reading: Reading) -> Frame:
    axis = 1 if side in ("left", "right") else 0
    if frame.pixels.shape[axis] % 2:
        raise EncodeError(f"{frame.origin} is {Size.of(frame.pixels)}, which has no two equal halves for "
                          f"--matte {side}")
    first, second = np.split(frame.pixels, 2, axis)
    color, matte = (second, first) if side in ("left", "top") else (first, second)
    _check_grey(matte, frame.origin, f"in its {side} half", reading)
    return _with_matte(replace(frame, pixels=color), matte)


def matte_apart(frames: Iterable[Frame], mattes: Iterator[Frame], name: str,
                reading: Reading) -> Iterator[Frame]:
    """A matte of one picture serves every frame."""
    first = list(islice(mattes, 2))
    mattes = chain(first, mattes) if len(first) > 1 else repeat(first[0])
    count = 0
    for count, frame in enumerate(frames, 1):
        matte = next(mattes, None)
        if not matte:
            raise EncodeError(f"the matte {name} ends after {count - 1} frames, before the colour does")
        if Size.of(matte.pixels) != Size.of(frame.pixels):
            raise EncodeError(f"the matte {matte.origin} is {Size.of(matte.pixels)}, but {frame.origin} is "
                              f"{Size.of(frame.pixels)}; export both at one size")
        _check_grey(matte.pixels, matte.origin, "in it", reading)
        yield _with_matte(frame, matte.pixels)
    if len(first) > 1 and next(mattes, None) is not None:
        raise EncodeError(f"the matte {name} has more frames than the colour's {count}")


def take_span(frames: Iterable[Frame], span: Span, skipped: list[Fraction | None]) -> Iterator[Frame]:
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
