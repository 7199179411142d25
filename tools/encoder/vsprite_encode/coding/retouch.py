"""Bring a source frame to the form that is kept: at the clip's size, and with straight alpha if it can be."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..base.model import Pixels, Samples, Size


class Picture(NamedTuple):
    """Rows of RGBA. Only a picture with light, which is colour brighter than its alpha, is premultiplied."""

    pixels: Pixels
    has_light: bool


def scaled_size(size: Size, scale: Fraction | Size | None, pixel_aspect: Fraction = Fraction(1)) -> Size:
    """Pixels that are not square are stretched along their longer side, which loses no detail."""
    if isinstance(scale, Size):
        return scale
    stretches = max(pixel_aspect, Fraction(1)), max(1 / pixel_aspect, Fraction(1))
    return Size(*(max(1, int(side * stretch * (scale or 1) + Fraction(1, 2)))
                  for side, stretch in zip(size, stretches)))


def as_light(pixels: Pixels, premultiplied: bool) -> Pixels:
    """What the picture shows over black, with no alpha."""
    light = pixels.copy() if premultiplied else to_levels(pixels * (pixels[..., 3:] / np.float32(255)))
    light[..., 3] = 0
    return light


def retouch(pixels: Pixels, premultiplied: bool, size: Size, nearest: bool = False) -> Picture:
    if nearest:
        pixels = _pick(pixels, size)
    has_light = premultiplied and bool((pixels[..., :3] > pixels[..., 3:]).any())
    if premultiplied or size != Size.of(pixels):
        # Filtering premultiplied colour, unrounded, keeps fringes away.
        planes = premultiply(Picture(pixels, premultiplied))
        if size != Size.of(pixels):
            planes = np.stack([_resize(plane, size) for plane in planes])
        pixels = to_levels(np.moveaxis(planes if has_light else unpremultiply(planes), 0, 2))
    if not has_light:  # forget the colour under clear pixels, so that it can affect nothing
        words = np.ascontiguousarray(pixels).view("<u4")
        pixels = (words * (words >= 1 << 24)).astype("<u4", copy=False).view(np.uint8)
    return Picture(pixels, has_light)


def scaled_masks(masks: Pixels, size: Size, nearest: bool) -> Pixels:
    """From rows with a channel for each mask, to a plane for each."""
    if nearest or size == Size.of(masks):
        return np.moveaxis(masks if size == Size.of(masks) else _pick(masks, size), 2, 0)
    planes = np.moveaxis(masks, 2, 0).astype(np.float32, order="C")
    return to_levels(np.stack([_resize(plane, size) for plane in planes]))


def premultiply(picture: Picture) -> Samples:
    """As four planes."""
    planes = np.moveaxis(picture.pixels, 2, 0).astype(np.float32, order="C")
    if not picture.has_light:
        planes[:3] *= planes[3] / 255
    return planes


def unpremultiply(planes: Samples) -> Samples:
    return np.concatenate([planes[:3] * (255 / np.maximum(planes[3], 1e-3)), planes[3:]])


def to_levels(samples: Samples) -> Pixels:
    return (samples + 0.5).clip(0, 255).astype(np.uint8, order="C")


def _pick(pixels: Pixels, size: Size) -> Pixels:
    columns, rows = ((2 * np.arange(new) + 1) * old // (2 * new) for new, old in zip(size, Size.of(pixels)))
    picked: Pixels = pixels[rows[:, None], columns]
    return picked


def _resize(plane: Samples, size: Size) -> Samples:
    # Lanczos would be sharper, but its second lobe draws a faint halo in the clear around a sprite.
    return np.asarray(Image.fromarray(plane).resize(size, Image.BICUBIC))
