"""Bring a source frame to the form that is encoded: straight alpha, at the clip's size."""

from __future__ import annotations

from fractions import Fraction

import numpy as np
from PIL import Image

from .model import Pixels, Samples, Size


def scaled_size(size: Size, scale: Fraction | Size | None) -> Size:
    if isinstance(scale, Fraction):
        return Size(*(max(1, int(side * scale + Fraction(1, 2))) for side in size))
    return scale or size


def retouch(pixels: Pixels, premultiplied: bool, size: Size) -> Pixels:
    if premultiplied or size != Size.of(pixels):
        pixels = _resample(pixels, premultiplied, size)
    # Forget the colour under clear pixels, so that it can affect nothing.
    cleaned: Pixels = pixels * (pixels[..., 3:] > 0)
    return cleaned


def _resample(pixels: Pixels, premultiplied: bool, size: Size) -> Pixels:
    """Filtering premultiplied colour, unrounded, keeps fringes away."""
    planes = np.moveaxis(pixels, 2, 0).astype(np.float32, order="C")
    if premultiplied:
        np.minimum(planes[:3], planes[3], out=planes[:3])
    else:
        planes[:3] *= planes[3] / 255
    if size != Size.of(pixels):
        planes = np.stack([_resize(plane, size) for plane in planes])
    planes[:3] *= 255 / np.maximum(planes[3], 1e-3)
    return np.moveaxis(planes + 0.5, 0, 2).clip(0, 255).astype(np.uint8, order="C")


def _resize(plane: Samples, size: Size) -> Samples:
    # Lanczos would be sharper, but its second lobe draws a faint halo in the clear around a sprite.
    return np.asarray(Image.fromarray(plane).resize(size, Image.BICUBIC))
