"""Draw decoded pictures as the library does, and measure how far that is from the source (vpx/show.c)."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np

from ..base.model import Layout, Pixels, Samples, Snap
from .program import serving
from .retouch import Picture

MAX_PSNR = 99.0  # stands for no error at all
MEASURES = struct.Struct("12d")
REGION_SIDE = 16  # as in vpx/show.c


@dataclass(frozen=True)
class Difference:
    """Sums over the pixels of one frame or several."""

    squared_error: float = 0  # the mean of R, G and B, drawn over black and over white
    visible: int = 0
    clear: int = 0
    solid: int = 0
    hazy: int = 0  # clear in the source, but not as shown
    holed: int = 0  # solid in the source, but not as shown

    def __add__(self, other: Difference) -> Difference:
        return Difference(*(getattr(self, field.name) + getattr(other, field.name) for field in fields(self)))

    @property
    def psnr(self) -> float:
        """In decibels, for each visible pixel: empty canvas does not flatter it."""
        if not self.squared_error:
            return MAX_PSNR
        return min(10 * math.log10(255**2 * (self.visible or self.clear) / self.squared_error), MAX_PSNR)


class Bias(NamedTuple):
    """The colour whose smooth areas are furthest off on average."""

    levels: float
    source: tuple[int, ...]  # premultiplied RGBA
    shown: tuple[int, ...]


class View(NamedTuple):
    """Of one frame."""

    difference: Difference
    region_errors: Samples  # the squared error of each square of REGION_SIDE pixels
    bias: Bias  # of this frame and those before it
    drawing: Pixels  # rows of premultiplied RGBA, if they were asked for


Show = Callable[[Picture, Sequence[bytes]], View]  # from the source, and a picture of each stream


@contextmanager
def showing(layout: Layout, snap: Snap | None = None, draws: bool = False) -> Iterator[Show]:
    columns, rows = layout.shown_size
    regions = math.ceil(columns / REGION_SIDE) * math.ceil(rows / REGION_SIDE)
    drawing_start = MEASURES.size + 8 * regions
    low, high = snap or (0, 255)
    with serving("show", layout, snap_low=low, snap_high=high) as ask:
        def show(source: Picture, pictures: Sequence[bytes]) -> View:
            color, *alpha = pictures
            answer = ask([bytes([source.has_light, draws]), source.pixels.data, color,
                          *(memoryview(picture)[:math.prod(layout.size)] for picture in alpha)],
                         drawing_start + 4 * columns * rows * draws)
            *counts, = MEASURES.unpack_from(answer)
            was, became = counts[4:8], counts[8:]
            errors, visible = np.frombuffer(answer, np.float32, 2 * regions, MEASURES.size).reshape(-1, 2).T
            return View(
                Difference(float(errors.sum(dtype=float)), int(visible.sum(dtype=float)),
                           *map(int, counts[:4])), errors,
                Bias(max(abs(new - old) for old, new in zip(was, became)), tuple(map(round, was)),
                     tuple(map(round, became))),
                np.frombuffer(answer, np.uint8)[drawing_start:].reshape(rows * draws, columns, 4))

        yield show
