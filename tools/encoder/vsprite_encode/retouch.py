"""Bring a source frame to the form that is kept: straight alpha, at the clip's size."""

from __future__ import annotations

from fractions import Fraction

import numpy as np
from PIL import Image

from .model import Pixels, Samples, Size


def scaled_size(size: Size, scale: Fraction | Size | None, pixel_aspect: Fraction = Fraction(1)) -> Size:
    """Pixels that are not square are stretched along their longer side, which loses no detail."""
    if isinstance(scale, Size):
        return scale
    stretches = max(pixel_aspect, Fraction(1)), max(1 / pixel_aspect, Fraction(1))
    return Size(*(max(1, int(side * stretch * (scale or 1) + Fraction(1, 2)))
                  for side, stretch in zip(size, stretches)))


def retouch(pixels: Pixels, premultiplied: bool, size: Size, nearest: bool = False) -> Pixels:
    """The picture with straight alpha."""
    if nearest:
        pixels = _pick(pixels, size)
    if premultiplied or size != Size.of(pixels):
        pixels = _resample(pixels, premultiplied, size)
    # Forget the colour under clear pixels, so that it can affect nothing.
    cleaned: Pixels = pixels * (pixels[..., 3:] > 0)
    return cleaned


def _pick(pixels: Pixels, size: Size) -> Pixels:
    columns, rows = ((2 * np.arange(new) + 1) * old // (2 * new) for new, old in zip(size, Size.of(pixels)))
    picked: Pixels = pixels[rows[:, None], columns]
    return picked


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
