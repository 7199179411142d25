"""Search for the quality that fits a size, or that reaches a PSNR."""

from __future__ import annotations

import math
from collections.abc import Callable

from ..base.errors import EncodeError
from .recipe import ERROR_EXPONENT, step_at

GROWTH_PER_QUALITY = 0.025  # of the size's logarithm; only first guesses rely on it
FULL_ENOUGH = 0.95
FIRST_CODING_SHARE = 0.6  # of the error, as a first guess
NEAR_ENOUGH_DECIBELS = 0.1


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


def reach_psnr(psnr_at: Callable[[int], float], first: int, wanted: float) -> int:
    """The lowest quality that reaches `wanted`, or else 100. Each call of `psnr_at` is a whole encode."""
    # The squared error is nearly a straight line over this, from a floor that resampling sets.
    coarseness = [step_at(quality) ** ERROR_EXPONENT for quality in range(101)]
    allowed, errors = 10 ** (-wanted / 10), {}
    short, enough, quality = -1, 101, first
    while True:
        psnr = psnr_at(quality)
        errors[quality] = error = 10 ** (-psnr / 10)
        short, enough = (short, quality) if psnr >= wanted else (quality, enough)
        if enough - short == 1 or wanted <= psnr < wanted + NEAR_ENOUGH_DECIBELS:
            return min(enough, 100)
        slope = error * FIRST_CODING_SHARE / coarseness[quality]
        if others := errors.keys() - {quality}:
            nearest = min(others, key=lambda other: (abs(errors[other] - allowed), other))
            slope = (error - errors[nearest]) / (coarseness[quality] - coarseness[nearest])
        if slope <= 0:  # level ground gives no direction
            quality = (short + enough) // 2
            continue
        limit = coarseness[quality] + (allowed - error) / slope
        guess = next((at for at in range(short + 1, enough) if coarseness[at] <= limit), enough)
        if guess == enough <= 100:
            return enough
        quality = min(guess, 100)
