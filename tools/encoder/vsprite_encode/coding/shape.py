"""Choose a clip's chroma and density, from a forecast of a few frames."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..base.console import Console
from ..base.model import Description, Pixels, Samples, Size
from .footage import Footage
from .forecast import NEAR_ENOUGH, Outlook, forecasting
from .planes import preparing
from .playback import REGION_SIDE, showing
from .recipe import Recipe

# Resampling must leave the codec this share of the error, or the clip would need a very fine quantiser.
CODING_SHARE = 0.3
# One picture in so many is sampled, within these limits.
SAMPLING_STEP, MIN_SAMPLES, MAX_CHROMA_SAMPLES, MAX_SAMPLES = 8, 2, 16, 4

# Painted art keeps more than these decibels in 4:2:0, at qualities 0, 75 and 100. Pixel art keeps about 25.
CHROMA_CEILINGS = (27, 33, 40)
PIXEL_ART_MARGIN = 7  # decibels more; it is drawn enlarged, where every smeared pixel shows
FULL_CHROMA_GAIN = 3  # decibels; below that, something else is the limit
# Painted art that was saved with a palette has more colours than this, or more levels of alpha.
PALETTE_COLORS, PALETTE_ALPHAS, PALETTE_STEP = 96, 8, 6

DENSITIES = [Fraction(3, 4), Fraction(2, 3), Fraction(1, 2), Fraction(1, 3), Fraction(1, 4)]
MIN_STORED_SIDE = 24
MAX_BYTES, MAX_PRICE = 1.05, 0.75  # over those at full density
SHARPEST_PICTURES = 3
# The quantiser's step goes as the density to some power. The forecast underrates that for the smoothest art,
# which has blocks larger than its own.
USUAL_EXPONENT, SMOOTHEST_EXPONENT = 0.7, 0.9


class Margins(NamedTuple):
    """Shares of the codec's error, as it is forecast at full density."""

    whole: float  # that a lower density aims for
    region: float  # that resampling alone may reach in any region


# A quality must look no worse than at full density, though a forecast is off by up to half a decibel. A
# PSNR is reached by measurement, and a region need only stay as near as two encodes of one PSNR would.
QUALITY_MARGINS, PSNR_MARGINS = Margins(0.85, 0.75), Margins(1, 1.25)


class Limits(NamedTuple):
    """Of a lower density's squared errors."""

    coded: float
    resampled: float  # before it is coded
    resampled_regions: Samples


class Shape(NamedTuple):
    clip: Description
    coarseness: float = 1  # multiplies the quantisers' steps, so that a quality looks as at full density


def _samples(footage: Footage, most: int = MAX_SAMPLES) -> list[int]:
    frames = footage.drawn_pictures()
    count = min(max(len(frames) // SAMPLING_STEP, MIN_SAMPLES), most)
    return sorted({frames[len(frames) * (2 * at + 1) // (2 * count)] for at in range(count)})


def _is_pixel_art(pixels: Pixels) -> bool:
    """It has a palette, and its colours meet in steps. Smoke of one hue has few colours too, in slopes."""
    words = pixels.view(np.uint32)[..., 0]
    left, right = words[:, :-1], words[:, 1:]
    left, right = left[left != right], right[left != right]
    palette = np.unique(left[::1 + left.size // 20_000]).view(np.uint8).reshape(-1, 4)
    if not 0 < len(palette) <= PALETTE_COLORS or len(set(palette[:, 3])) > PALETTE_ALPHAS:
        return False
    steps = abs(left.view(np.uint8).astype(np.int16) - right.view(np.uint8)).reshape(-1, 4).max(axis=1)
    return bool(np.median(steps) >= PALETTE_STEP)


def has_pixel_art(footage: Footage, clip: Description) -> bool:
    frames = _samples(footage)
    return 2 * sum(_is_pixel_art(footage.pixels(frame, clip.trim)) for frame in frames) >= len(frames)


def _uncoded_psnr(footage: Footage, clip: Description, frames: Sequence[int]) -> float:
    with forecasting(footage, clip, frames) as forecast:
        return forecast.uncoded.difference.psnr


def with_full_chroma(clip: Description) -> Description:
    return replace(clip, layout=replace(clip.layout, subsampled=False))


def chroma_floor(quality: int, psnr: float | None, is_pixel_art: bool) -> float:
    """Half-size chroma limits a clip if it alone keeps fewer decibels than this."""
    if psnr:
        return psnr - 10 * math.log10(1 - CODING_SHARE)
    return float(np.interp(quality, (0, 75, 100), CHROMA_CEILINGS)) + PIXEL_ART_MARGIN * is_pixel_art


def chroma_limits(footage: Footage, clip: Description, floor: float, frames: Sequence[int] = ()) -> bool:
    """In those frames, or else in a sample of all."""
    frames = frames or _samples(footage, MAX_CHROMA_SAMPLES)
    ceiling = _uncoded_psnr(footage, clip, frames)
    return (ceiling < floor
            and _uncoded_psnr(footage, with_full_chroma(clip), frames) > ceiling + FULL_CHROMA_GAIN)


def at_density(clip: Description, density: Fraction) -> Description:
    size = Size(*(math.ceil(side * density) for side in clip.trim.size))
    if size == clip.trim.size:
        return clip
    return replace(clip, density=density, layout=replace(clip.layout, size=size, enlarged=clip.trim.size))


def lower_density(footage: Footage, clip: Description, recipes: Sequence[Recipe], psnr: float | None,
                  console: Console) -> Shape | None:
    """The cheapest that keeps the quality of full density, or `psnr`, in every region of every picture."""
    frames = _samples(footage)
    with forecasting(footage, clip, frames) as forecast:
        full, floor = forecast.coded(recipes), forecast.uncoded.difference.squared_error
        if psnr:
            allowed = full.difference.squared_error * 10 ** ((full.difference.psnr - psnr) / 10)
            if allowed <= floor:
                return None
            full = forecast.reaching(recipes, allowed)
    margins = PSNR_MARGINS if psnr else QUALITY_MARGINS
    usual_error = full.difference.squared_error / max(full.difference.visible, 1) * REGION_SIDE**2

    def region_limits(outlook: Outlook) -> Samples:
        """The codec's errors fall anywhere, but what resampling loses is lost whatever the quantiser."""
        return np.maximum(outlook.region_errors, usual_error) * margins.region

    coding_error = (full.difference.squared_error - floor) * margins.whole
    candidates = _cheaper_densities(footage, clip, frames, recipes, full, Limits(
        floor + coding_error, floor + coding_error * (1 - CODING_SHARE), region_limits(full)))
    if not candidates:
        return None
    # A few frames may have sparks or lettering that the others lack.
    frames = _sharpest_pictures(footage, candidates[0].clip, console)
    with forecasting(footage, clip, frames) as forecast:
        limits = region_limits(forecast.coded(recipes, full.coarseness))
    for smaller, coarseness in candidates:
        with forecasting(footage, smaller, frames) as forecast:
            if (forecast.uncoded.region_errors <= limits).all():
                return Shape(smaller, coarseness / full.coarseness)
    return None


def _cheaper_densities(footage: Footage, clip: Description, frames: Sequence[int], recipes: Sequence[Recipe],
                       full: Outlook, limits: Limits) -> list[Shape]:
    """Those that suit these frames, from the cheapest."""
    found = []
    for density in DENSITIES:
        smaller = at_density(clip, density)
        if min(smaller.layout.size) < MIN_STORED_SIDE:
            break
        with forecasting(footage, smaller, frames) as forecast:
            if (forecast.uncoded.difference.squared_error >= limits.resampled
                    or (forecast.uncoded.region_errors > limits.resampled_regions).any()):
                break
            outlook = forecast.reaching(recipes, limits.coded, full.coarseness * density**USUAL_EXPONENT)
        if (outlook.difference.squared_error <= limits.coded * (1 + 2 * NEAR_ENOUGH)
                and outlook.cost.frame_bytes <= full.cost.frame_bytes * MAX_BYTES
                and outlook.cost.price <= full.cost.price * MAX_PRICE):
            coarseness = min(outlook.coarseness, full.coarseness * density**SMOOTHEST_EXPONENT)
            found.append((outlook.cost.price, Shape(smaller, coarseness)))
    return [shape for _, shape in sorted(found, key=lambda pair: pair[0])]


def _sharpest_pictures(footage: Footage, smaller: Description, console: Console) -> list[int]:
    """Those in which some region loses most."""
    losses = {}
    with preparing(smaller.layout) as prepare, showing(smaller.layout) as show:
        for frame in footage.drawn_pictures():
            console.progress("measuring", frame, len(footage))
            pictures = prepare(footage.pixels(frame, smaller.trim))
            losses[frame] = float(show(footage.source(frame, smaller.trim), pictures).region_errors.max())
    return sorted(losses, key=lambda frame: -losses[frame])[:SHARPEST_PICTURES]
