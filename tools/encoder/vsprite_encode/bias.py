"""Find a colour that comes back shifted. The eye sees that at once, but it hardly moves the PSNR."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .model import Samples

STEP = 4  # every fourth pixel each way is enough for an average
# Where the art changes by more levels than this from one such pixel to the next, an error is blur, not bias.
SMOOTH_LEVELS = 12
BIN_LEVELS = 4
BINS = 65521  # a prime, so that the few colours that share a bin are unrelated
# The codec's noise averages out over this many pixels.
MIN_SAMPLES = 32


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
        shown, source = shown[:, ::STEP, ::STEP], source[:, ::STEP, ::STEP]
        centre = source[:, 1:-1, 1:-1]
        smooth = centre.any(axis=0)
        for beside in (source[:, :-2, 1:-1], source[:, 2:, 1:-1], source[:, 1:-1, :-2], source[:, 1:-1, 2:]):
            smooth &= (abs(beside - centre) <= SMOOTH_LEVELS).all(axis=0)
        colors = centre[:, smooth]
        bins = np.ravel_multi_index(tuple(colors.astype(int) // BIN_LEVELS), (256 // BIN_LEVELS,) * 4) % BINS
        for sums, values in zip(self._sums, (None, *colors, *shown[:, 1:-1, 1:-1][:, smooth])):
            counted = np.bincount(bins, values)
            sums[:len(counted)] += counted

    def worst(self) -> Bias:
        sums = self._sums[:, self._sums[0] >= MIN_SAMPLES]
        if not sums.size:
            return Bias()
        source, shown = sums[1:5] / sums[0], sums[5:] / sums[0]
        shifts = abs(shown - source).max(axis=0)
        at = shifts.argmax()
        return Bias(float(shifts[at]), *(tuple(map(round, color[:, at])) for color in (source, shown)))
