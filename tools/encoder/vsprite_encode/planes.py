"""Turn a frame into the Y, Cb and Cr planes that look most like it when played."""

from __future__ import annotations

import numpy as np

from . import color
from .model import Layout, Pixels, Samples

# Straight colour under less alpha than this is mostly rounding noise, and gives way to its surroundings.
TRUSTED_ALPHA = 24
SPREAD_LEVELS = 5
SPREAD_GAIN = 4
# Undoes the blur of halving chroma and doubling it again: close to the least-squares inverse.
CHROMA_SHARPENING = 0.45


def color_planes(frame: Pixels, layout: Layout, exact: bool) -> bytes:
    """`frame` is planar straight RGBA. `exact` leaves every visible pixel's colour as it is."""
    rgb, alpha = frame[:3].astype(np.float32), frame[3].astype(np.float32)
    if layout.premultiplied:
        rgb *= alpha / 255
    elif layout.has_alpha and not exact:
        trust = np.minimum(alpha / TRUSTED_ALPHA, 1) ** 2
        rgb = _spread(rgb * trust, trust[None], SPREAD_LEVELS)
    luma, chroma = color.split_rgb(rgb)
    if layout.subsampled:
        chroma = color.sharpen(color.downsample(chroma), CHROMA_SHARPENING)
    black, luma_scale, chroma_scale = color.code_range(layout.full_range)
    return _quantize(luma * luma_scale + black) + _quantize(chroma * chroma_scale + 128)


def alpha_planes(frame: Pixels) -> bytes:
    """Alpha as the Y plane of a grey 4:2:0 picture."""
    rows, columns = frame.shape[1:]
    return bytes(frame[3].tobytes() + b"\x80" * (2 * ((rows + 1) // 2) * ((columns + 1) // 2)))


def _quantize(planes: Samples) -> bytes:
    return (planes + 0.5).clip(0, 255).astype(np.uint8).tobytes()


def _spread(weighted: Samples, weight: Samples, levels: int) -> Samples:
    """Continue colour smoothly into the clear, so that the outline is paid for only once, in alpha."""
    if levels == 0:
        return weighted
    coarse, coarse_weight = color.downsample(weighted), color.downsample(weight)
    gain = SPREAD_GAIN / np.maximum(coarse_weight * SPREAD_GAIN, 1)
    surroundings = _spread(coarse * gain, coarse_weight * gain, levels - 1)
    return weighted + color.upsample(surroundings, *weight.shape[1:]) * (1 - weight)
