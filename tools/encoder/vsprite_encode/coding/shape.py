"""A clip's density and chroma, and what quality they leave within reach."""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ..base.model import Description, Rectangle, Size
from .footage import Footage
from .planes import alpha_planes, color_planes
from .playback import Difference, compare, composite

DENSITIES = [Fraction(1, 4), Fraction(1, 3), Fraction(1, 2), Fraction(2, 3), Fraction(3, 4)]
# Resampling must leave the codec this many decibels, or the clip would need a very fine quantiser.
CODING_ROOM = 1.5
SAMPLED_FRAMES = 4
MAX_GRID = 8
# Painted art keeps more than these decibels in 4:2:0, at qualities 0, 75 and 100. Pixel art keeps about 25.
CHROMA_CEILINGS = (27, 33, 40)
FULL_CHROMA_GAIN = 3  # decibels; below that, something else is the limit


def at_density(clip: Description, density: Fraction) -> Description:
    """The trim grows to whole stored pixels where it can, so that the scale is exact."""
    grid = density.denominator if density.denominator <= MAX_GRID else 1
    x, y, width, height = clip.trim
    left, top = x - x % grid, y - y % grid
    trim = Rectangle(left, top, min(x + width + -(x + width) % grid, clip.canvas.width) - left,
                     min(y + height + -(y + height) % grid, clip.canvas.height) - top)
    size = Size(*(math.ceil(side * density) for side in trim.size))
    if size == trim.size:
        return clip
    return replace(clip, trim=trim, density=density,
                   layout=replace(clip.layout, size=size, enlarged=trim.size))


def with_full_chroma(clip: Description) -> Description:
    return replace(clip, layout=replace(clip.layout, subsampled=False))


def ceiling(footage: Footage, clip: Description) -> float:
    """The PSNR of a few frames if the codec lost nothing."""
    difference = Difference()
    frames = {len(footage) * (2 * at + 1) // (2 * SAMPLED_FRAMES) for at in range(SAMPLED_FRAMES)}
    for frame in sorted(frames):
        pixels = footage.pixels(frame, clip.trim)
        alpha = alpha_planes(pixels, clip.layout) if clip.layout.has_alpha else None
        shown = composite(color_planes(pixels, clip.layout), alpha, clip.layout, None)
        difference += compare(shown, footage.source(frame, clip.trim))
    return difference.psnr


def chroma_floor(quality: int) -> float:
    """4:2:0 limits a clip of this quality if it keeps fewer decibels than this."""
    return float(np.interp(quality, (0, 75, 100), CHROMA_CEILINGS))


def chroma_limits(footage: Footage, clip: Description, wanted_psnr: float) -> bool:
    if not clip.layout.subsampled or (reach := ceiling(footage, clip)) >= wanted_psnr:
        return False
    return ceiling(footage, with_full_chroma(clip)) > reach + FULL_CHROMA_GAIN
