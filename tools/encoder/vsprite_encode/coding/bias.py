"""Find a colour that comes back shifted. The eye sees that at once, but it hardly moves the PSNR."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..base.model import Samples
from .snap import MAX_REACH

STEP = 4  # every fourth pixel each way is enough for an average
# Where the art changes by more than these levels within so many pixels, an error is blur, not bias.
SMOOTH_LEVELS, REACH = 12, 3
BIN_LEVELS = 4
BINS = 65521  # a prime, so that the few colours that share a bin are unrelated
# The codec's noise averages out over this many pixels, or this share of a longer clip's.
MIN_SAMPLES, MIN_SHARE = 32, 0.002


class Bias(NamedTuple):
    levels: float = 0
    source: tuple[int, ...] = ()  # premultiplied RGBA
    shown: tuple[int, ...] = ()


class BiasTally:
    """Adds up the smooth areas of a clip by their colour."""

    def __init__(self) -> None:
        self._sums = np.zeros((9, BINS))  # the count, the source's channels, and those shown

    def add(self, shown: Samples, source: Samples) -> None:
        """Both are planar and premultiplied."""
        def sampled(planes: Samples, down: int = 0, across: int = 0) -> Samples:
            rows, columns = (max(side - REACH, REACH) for side in planes.shape[1:])
            return planes[:, REACH + down:rows + down:STEP, REACH + across:columns + across:STEP]

        centre = sampled(source)
        # Snapping moves alpha near either end on purpose.
        smooth = (centre.max(axis=0) > MAX_REACH) & ((centre[3] < 255 - MAX_REACH) | (centre[3] == 255))
        for distance in (*range(-REACH, 0), *range(1, REACH + 1)):
            for beside in (sampled(source, down=distance), sampled(source, across=distance)):
                smooth &= (abs(beside - centre) <= SMOOTH_LEVELS).all(axis=0)
        colors = centre[:, smooth]
        bins = np.ravel_multi_index(tuple(colors.astype(int) // BIN_LEVELS), (256 // BIN_LEVELS,) * 4) % BINS
        for sums, values in zip(self._sums, (None, *colors, *sampled(shown)[:, smooth])):
            counted = np.bincount(bins, values)
            sums[:len(counted)] += counted

    def worst(self) -> Bias:
        sums = self._sums[:, self._sums[0] >= max(MIN_SAMPLES, MIN_SHARE * self._sums[0].sum())]
        if not sums.size:
            return Bias()
        source, shown = sums[1:5] / sums[0], sums[5:] / sums[0]
        shifts = abs(shown - source).max(axis=0)
        at = shifts.argmax()
        was, became = (tuple(round(float(level)) for level in color[:, at]) for color in (source, shown))
        return Bias(float(shifts[at]), was, became)
