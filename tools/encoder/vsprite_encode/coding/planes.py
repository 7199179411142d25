"""Turn a frame into the Y, Cb and Cr planes that look most like it when played."""

from __future__ import annotations

import numpy as np

from ..base import color
from ..base.model import Layout, Pixels, Samples

# Straight colour under less alpha than this is mostly rounding noise, and gives way to its surroundings.
TRUSTED_ALPHA = 24
# How many levels a saturated channel is pushed past its limit.
OVERSHOOT = 12
# The share that luma takes back of what half-size chroma adds to all of red, green and blue.
LUMA_AMENDS = 0.75


def color_planes(frame: Pixels, layout: Layout, fast: bool = False) -> bytes:
    """`frame` is as Footage.pixels has it. `fast` gives up what can be gained from the player's clamping."""
    if layout.rgb:
        return bytes(frame[[1, 2, 0]].tobytes())
    rgb, alpha = frame[:3].astype(np.float32), frame[3].astype(np.float32)
    if layout.premultiplied and not layout.has_light:
        rgb *= alpha / 255
    elif layout.has_alpha and not layout.premultiplied:
        trust = np.minimum(alpha / TRUSTED_ALPHA, 1) ** 2
        rgb = _spread(rgb * trust, trust[None])
    if not fast:
        saturation = ((frame[:3] == 255).astype(np.float32) - (frame[:3] == 0)) * frame.any(axis=0)
        rgb = _push(rgb, _overshoot(saturation))
        if layout.subsampled and not layout.enlarged:
            rgb = _push(rgb, _clamped_error(rgb, saturation))
    if layout.enlarged:
        rgb = color.fit(rgb, layout.size)
    luma, chroma = color.split_rgb(rgb)
    if layout.subsampled:
        chroma, wanted = color.fit_half(chroma), chroma
        if not fast and not layout.enlarged:
            seen = frame.any(axis=0) if layout.premultiplied else np.square(alpha / 255)
            luma -= color.grey_of(color.upsample(chroma, *luma.shape) - wanted) * seen * LUMA_AMENDS
    black, luma_scale, chroma_scale = color.code_range(layout.full_range)
    return _quantize(luma * luma_scale + black) + _quantize(chroma * chroma_scale + 128)


def alpha_planes(frame: Pixels, layout: Layout) -> bytes:
    """Alpha as the Y plane of a grey 4:2:0 picture."""
    columns, rows = layout.size
    grey = b"\x80" * (2 * ((rows + 1) // 2) * ((columns + 1) // 2))
    if not layout.enlarged:
        return bytes(frame[3].tobytes() + grey)
    alpha = frame[3:].astype(np.float32)
    mean = color.resize(alpha, layout.size)
    # The fit rings beside an edge, which would put haze in the clear and holes in the solid.
    return _quantize(np.where((mean < 0.5) | (mean > 254.5), mean, color.fit(alpha, layout.size))) + grey


def split_planes(picture: bytes, layout: Layout) -> list[Pixels]:
    samples = np.frombuffer(picture, np.uint8)
    luma_bytes = layout.size.width * layout.size.height
    return [samples[:luma_bytes].reshape(layout.size[::-1]),
            *samples[luma_bytes:].reshape(2, *layout.chroma_size[::-1])]


def _quantize(planes: Samples) -> bytes:
    return (planes + 0.5).clip(0, 255).astype(np.uint8).tobytes()


def _spread(weighted: Samples, weight: Samples) -> Samples:
    """Continue colour smoothly into the clear, so that the outline is paid for only once, in alpha."""
    if weight.size == 1:
        return weighted / max(float(weight.item()), 1e-9)
    coarse, coarse_weight = color.downsample(weighted), color.downsample(weight)
    gain = 4 / np.maximum(coarse_weight * 4, 1)  # a coarse sample stands for four fine ones
    surroundings = _spread(coarse * gain, coarse_weight * gain)
    return weighted + color.upsample(surroundings, *weight.shape[1:]) * (1 - weight)


def _overshoot(saturation: Samples) -> Samples:
    """Inside an area where a channel is at its limit (`saturation` is 1 or -1), ease it further out.

    The player clamps it back, and the codec's noise in that channel goes with it. Fire and glows gain most.
    """
    half = color.downsample(saturation)
    around = color.upsample(color.upsample(color.downsample(half), *half.shape[1:]), *saturation.shape[1:])
    depth: Samples = np.maximum(around * saturation * 2 - 1, 0)
    return saturation * depth * OVERSHOOT


def _push(rgb: Samples, push: Samples) -> Samples:
    """Add as much of `push` as Y, Cb and Cr have room for. Clipping one of them would move every channel."""
    luma, chroma = color.split_rgb(rgb)
    luma_push, chroma_push = color.split_rgb(push)
    share = np.ones_like(luma)
    for centred, step in zip((luma - 127.5, *(chroma + 0.5)), (luma_push, *chroma_push)):
        room = 127.5 - centred * np.sign(step)
        np.minimum(share, room / np.maximum(abs(step), 1e-3), out=share, where=step != 0)
    pushed: Samples = rgb + push * np.maximum(share, 0)
    return pushed


def _clamped_error(rgb: Samples, saturation: Samples) -> Samples:
    """The errors of half-size chroma that the player clamps away, and that a second fit can ignore."""
    luma, chroma = color.split_rgb(rgb)
    error = color.join_rgb(luma, color.upsample(color.fit_half(chroma), *luma.shape)) - rgb
    clamped: Samples = error * (error * saturation > 0)
    return clamped
