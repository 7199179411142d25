"""Draw decoded planes as the library does, and measure how far that is from the source."""

from __future__ import annotations

import math
from dataclasses import dataclass, fields, replace

import numpy as np
from PIL import Image

from ..base import color
from ..base.model import Layout, Pixels, Samples, Size, Snap
from .planes import split_planes

MAX_PSNR = 99.0  # stands for no error at all


def _enlarge(plane: Pixels, size: Size) -> Pixels:
    if Size.of(plane) == size:
        return plane
    return np.asarray(Image.fromarray(plane).resize(size, Image.BILINEAR))


def shown_alpha(picture: bytes, layout: Layout) -> Pixels:
    """From a picture of the alpha stream, before snapping."""
    columns, rows = layout.size
    return _enlarge(np.frombuffer(picture, np.uint8, rows * columns).reshape(rows, columns),
                    layout.shown_size)


def _rgb(picture: bytes, layout: Layout) -> Samples:
    shown = replace(layout, size=layout.shown_size)
    first, *others = (_enlarge(plane, size).astype(np.float32) for plane, size in zip(
        split_planes(picture, layout), (shown.size, shown.chroma_size, shown.chroma_size)))
    if layout.rgb:
        return np.stack([others[1], first, others[0]])
    black, luma_scale, chroma_scale = color.code_range(layout.full_range)
    luma, chroma = (first - black) / luma_scale, (np.stack(others) - 128) / chroma_scale
    return color.join_rgb(luma, color.upsample(chroma, *luma.shape) if layout.subsampled else chroma)


def composite(planes: bytes, alpha: bytes | None, layout: Layout, snap: Snap | None) -> Samples:
    """Planar premultiplied RGBA in whole levels, from a picture of each stream."""
    columns, rows = layout.shown_size
    shown = np.full((4, rows, columns), 255, np.float32)
    np.clip(_rgb(planes, layout), 0, 255, out=shown[:3])
    if alpha is not None:
        levels = shown_alpha(alpha, layout)
        shown[3] = np.where(levels >= snap.high, 255, levels * (levels > snap.low)) if snap else levels
    if not layout.premultiplied:
        shown[:3] *= shown[3] / 255
    elif not layout.has_light:
        np.minimum(shown[:3], shown[3], out=shown[:3])
    return np.rint(shown, out=shown)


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


def compare(shown: Samples, source: Samples) -> Difference:
    """Both are planar and premultiplied."""
    error = shown - source
    over_black, over_white = error[:3], error[:3] - error[3]
    squared = (float(np.square(over_black).sum()) + float(np.square(over_white).sum())) / 6
    clear, solid, wrong = source[3] == 0, source[3] == 255, error[3] != 0
    visible = source.any(axis=0)  # by its alpha or its light
    counts = (int(np.count_nonzero(mask)) for mask in (visible, clear, solid, clear & wrong, solid & wrong))
    return Difference(squared, *counts)
