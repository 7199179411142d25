"""A turning medallion with no shading of its own, and the normal map by which a game lights it."""

from __future__ import annotations

import math

import numpy as np
from PIL import Image

from .fields import Field, color, grid, mix, smoothstep, to_image
from .rig import Artwork

SIDE, RADIUS, FRAMES = 128, 58, 16
TEETH = 8  # the loop turns it by one


def _relief(time: float) -> tuple[Field, Field, Field]:
    """Each pixel's height, how much of it is the gem, and its alpha."""
    x, y = (axis + 0.5 - SIDE / 2 for axis in grid(SIDE, SIDE))
    reach, wave = np.hypot(x, y), np.cos(TEETH * np.arctan2(y, x) - time * math.tau)
    inside = RADIUS - 4 + 4 * np.tanh(3 * wave) - reach
    ring = 4 * np.exp(-((reach - 27) / 4) ** 2)
    studs = 5 * np.exp(-((reach - 41) / 4.5) ** 2) * smoothstep(0.2, 1, wave)
    dome = 14 * np.cos(np.minimum(reach / 22, 1) * math.pi / 2)
    height = 6 * smoothstep(-3, 8, inside) + ring + studs + dome
    return height, smoothstep(22, 20.5, reach), smoothstep(-0.7, 0.7, inside)


def _picture(time: float) -> Image.Image:
    _, gem, alpha = _relief(time)
    pixels = mix(np.tile(color("#e0b060"), (SIDE, SIDE, 1)), color("#48b8e8"), gem)
    pixels[..., 3] = alpha
    return to_image(pixels)


def _normals(time: float) -> Image.Image:
    down, right = np.gradient(_relief(time)[0])
    vectors = np.dstack([-right, down, np.ones_like(down)])
    return to_image((vectors / np.linalg.norm(vectors, axis=2, keepdims=True) * 127 + 128) / 255)


def lit() -> Artwork:
    times = [frame / FRAMES for frame in range(FRAMES)]
    return Artwork({None: map(_picture, times)}, normals=map(_normals, times))
