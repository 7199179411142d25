"""BT.601 and the player's chroma filter, on stacks of planes (plane, row, column)."""

from __future__ import annotations

import numpy as np
from PIL import Image

from .model import Samples, Size

RED_WEIGHT, BLUE_WEIGHT = 0.299, 0.114
GREEN_WEIGHT = 1 - RED_WEIGHT - BLUE_WEIGHT
RED_PER_CR, BLUE_PER_CB = 2 * (1 - RED_WEIGHT), 2 * (1 - BLUE_WEIGHT)
GREEN_PER_CB = -BLUE_PER_CB * BLUE_WEIGHT / GREEN_WEIGHT
GREEN_PER_CR = -RED_PER_CR * RED_WEIGHT / GREEN_WEIGHT
# Halving and doubling blur together. Taps of (-1/3)^distance undo that exactly, in the least-squares sense;
# a little less gives up hardly any accuracy and compresses better.
SHARPENING = 0.3


def code_range(full_range: bool) -> tuple[int, float, float]:
    """Black's code, and the codes for each level of luma and of chroma."""
    return (0, 1, 1) if full_range else (16, 219 / 255, 224 / 255)


def split_rgb(rgb: Samples) -> tuple[Samples, Samples]:
    """Luma, and Cb and Cr about zero."""
    luma = RED_WEIGHT * rgb[0] + GREEN_WEIGHT * rgb[1] + BLUE_WEIGHT * rgb[2]
    return luma, np.stack([(rgb[2] - luma) / BLUE_PER_CB, (rgb[0] - luma) / RED_PER_CR])


def join_rgb(luma: Samples, chroma: Samples) -> Samples:
    cb, cr = chroma
    return np.stack([luma + RED_PER_CR * cr, luma + GREEN_PER_CB * cb + GREEN_PER_CR * cr,
                     luma + BLUE_PER_CB * cb])


def grey_of(chroma: Samples) -> Samples:
    """The mean of what it adds to red, green and blue."""
    cb, cr = chroma
    grey: Samples = cb * ((BLUE_PER_CB + GREEN_PER_CB) / 3) + cr * ((RED_PER_CR + GREEN_PER_CR) / 3)
    return grey


def _pad_rows(planes: Samples, before: int, after: int) -> Samples:
    return np.concatenate([planes[:, :1]] * before + [planes] + [planes[:, -1:]] * after, axis=1)


def _double_rows(planes: Samples, rows: int) -> Samples:
    quarter = _pad_rows(planes, 1, 1)
    quarter *= 0.25
    near = quarter[:, 1:-1] * 3
    doubled = np.empty_like(planes, shape=(len(planes), 2 * planes.shape[1], planes.shape[2]))
    np.add(near, quarter[:, :-2], out=doubled[:, 0::2])
    np.add(near, quarter[:, 2:], out=doubled[:, 1::2])
    return doubled[:, :rows]


def upsample(planes: Samples, rows: int, columns: int) -> Samples:
    """Twice the size, bilinearly from centred samples, as the player does it."""
    return _double_rows(_double_rows(planes.swapaxes(1, 2), columns).swapaxes(1, 2), rows)


def _halve_rows(planes: Samples) -> Samples:
    padded = _pad_rows(planes, 1, 1 + planes.shape[1] % 2)
    halved: Samples = (padded[:, 1:-1:2] + padded[:, 2::2]) * 0.375
    halved += (padded[:, :-2:2] + padded[:, 3::2]) * 0.125
    return halved


def downsample(planes: Samples) -> Samples:
    """Half the size: each sample averages the pixels that `upsample` spreads it over."""
    return _halve_rows(_halve_rows(planes).swapaxes(1, 2)).swapaxes(1, 2)


def _sharpen_rows(planes: Samples) -> Samples:
    taps = [(-SHARPENING) ** distance for distance in range(4)]
    reach, rows, total = len(taps) - 1, planes.shape[1], 2 * sum(taps) - 1
    padded = _pad_rows(planes, reach, reach)
    result = planes / total
    for distance in range(1, len(taps)):
        above, below = padded[:, reach - distance:][:, :rows], padded[:, reach + distance:][:, :rows]
        result += (above + below) * (taps[distance] / total)
    return result


def _sharpen(planes: Samples) -> Samples:
    return _sharpen_rows(_sharpen_rows(planes).swapaxes(1, 2)).swapaxes(1, 2)


def fit_half(planes: Samples) -> Samples:
    """The half-size planes that `upsample` turns into the best likeness of these."""
    return _sharpen(downsample(planes))


def resize(planes: Samples, size: Size) -> Samples:
    """Bilinear: as the player enlarges, or averaging the pixels that it spreads each sample over."""
    return np.stack([np.asarray(Image.fromarray(plane).resize(size, Image.BILINEAR)) for plane in planes])


def fit(planes: Samples, size: Size) -> Samples:
    """The smaller planes that `resize` turns into the best likeness of these."""
    return _sharpen(resize(planes, size))
