"""Pictures as arrays of floats from 0 to 1: noise, blur and colour ramps."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

Field = NDArray[Any]


def color(name: str) -> Field:
    """Red, green, blue and alpha of `#rrggbb` or `#rrggbbaa`."""
    return np.array(ImageColor.getcolor(name, "RGBA"), "f4") / 255


def ramp(values: Field, *colors: str) -> Field:
    """Maps 0..1 to evenly spaced colours."""
    stops, steps = np.array([color(name) for name in colors]), np.linspace(0, 1, 1024)
    places = np.linspace(0, 1, len(colors))
    table = np.stack([np.interp(steps, places, channel) for channel in stops.T], -1).astype("f4")
    return np.take(table, (np.clip(values, 0, 1) * 1023).astype("i4"), axis=0)


def smoothstep(low: float, high: float, values: Field) -> Field:
    part = np.clip((values - low) / (high - low), 0, 1)
    return np.asarray(part * part * (3 - 2 * part))


def mix(under: Field, over: Field, amount: Field) -> Field:
    return np.asarray(under + (over - under) * amount[..., None])


def grid(width: int, height: int) -> tuple[Field, Field]:
    x, y = np.meshgrid(np.arange(width, dtype="f4"), np.arange(height, dtype="f4"))
    return x, y


def blur(values: Field, radius: float) -> Field:
    """Two box filters each way. Pillow's blur has 8 bits, which band when they are lit as a surface."""
    reach = max(1, round(radius))
    for _ in range(4):
        sums = np.cumsum(np.pad(values, ((reach + 1, reach), (0, 0))), axis=0)
        values = ((sums[2 * reach + 1:] - sums[:-2 * reach - 1]) / (2 * reach + 1)).T
    return values


def clouds(width: int, height: int, grain: float, seed: int, stretch: float = 1) -> Field:
    """Fractal noise about 0, that tiles both ways. Its largest features are about `grain` pixels tall."""
    spectrum = np.fft.rfft2(np.random.default_rng(seed).standard_normal((height, width)))
    down, across = np.fft.fftfreq(height, 1 / grain), np.fft.rfftfreq(width, 1 / (grain * stretch))
    frequency = np.hypot(down[:, None], across)
    values = np.fft.irfft2(spectrum / (1 + frequency**2) ** 1.25, (height, width))
    return np.asarray((values - values.mean()) / values.std(), "f4")


def to_image(pixels: Field) -> Image.Image:
    return Image.fromarray((np.clip(pixels, 0, 1) * 255 + 0.5).astype("u1"))
