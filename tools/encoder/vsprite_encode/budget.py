"""Find the best quality whose file fits a size."""

from __future__ import annotations

import math
from collections.abc import Callable

from .errors import EncodeError

GROWTH_PER_QUALITY = 0.025  # of the size's logarithm; only the first guess relies on it
FULL_ENOUGH = 0.95


def fit_quality(size_at: Callable[[int], int], wanted: int, max_size: int) -> int:
    """The quality, at most `wanted`. Each call of `size_at` is a whole encode, so it makes few."""
    sizes = {wanted: size_at(wanted)}
    if sizes[wanted] <= max_size:
        return wanted
    fits, too_large = -1, wanted
    while too_large - fits > 1 and sizes.get(fits, 0) < max_size * FULL_ENOUGH:
        growth = GROWTH_PER_QUALITY
        if fits >= 0:
            growth = math.log(sizes[too_large] / sizes[fits]) / (too_large - fits)
        guess = math.floor(too_large - math.log(sizes[too_large] / max_size) / growth)
        # Stepping at least a quarter of the way bounds the search where the sizes level off.
        step = max((too_large - fits) // 4, 1)
        quality = min(max(guess, fits + 1), too_large - step)
        sizes[quality] = size_at(quality)
        fits, too_large = (quality, too_large) if sizes[quality] <= max_size else (fits, quality)
    if fits < 0:
        raise EncodeError(f"the clip takes {sizes[0]:,} bytes even at the lowest quality, and --max-size is "
                          f"{max_size:,}; raise that, or shrink the picture with --scale")
    return fits
