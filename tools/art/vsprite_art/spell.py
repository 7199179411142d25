"""A full-screen spell: a ring of runes that bursts into a whirl of fire."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from .fields import clouds, grid, ramp, smoothstep, to_image
from .paint import Layer, limb
from .rig import Artwork, Move, Puppet, pulse

WIDTH, HEIGHT, FRAMES = 640, 360, 32
CENTRE = (WIDTH / 2, HEIGHT / 2)
FIRE = ("#30108000", "#7a20c880", "#f03890d8", "#ff9838f4", "#ffe890ff", "#ffffffff")
SMOKE = (22, 10, 30)
FLAME_COVER, HALO_RADIUS, HALO_STRENGTH = 0.6, 14, 1.1


def _at(radius: float, turns: float, width: float = 1.1) -> str:
    angle = turns * math.tau
    return f"{CENTRE[0] + radius * math.cos(angle)},{CENTRE[1] + radius * math.sin(angle)},{width}"


def _sigil() -> Puppet:
    strokes = [" ".join(_at(radius, step / 24) for step in range(25)) for radius in (122, 100, 38)]
    strokes += [f"{_at(100, point / 7)} {_at(100, (point + 3) / 7)}" for point in range(7)]
    strokes.append(" ".join(_at(105 + step % 2 * 12, step / 56, 0.8) + "!" for step in range(57)))
    layer = Layer()
    for stroke in strokes:
        layer.flat(limb(stroke), "#ff60d0", 5).flat(limb(stroke), "#fff0d0", 1)
    puppet = Puppet((WIDTH, HEIGHT), CENTRE, 1)
    puppet.add("sigil", layer, CENTRE)
    return puppet


def _glowing(picture: Image.Image, smoke: NDArray[np.float32]) -> Image.Image:
    """Premultiplied: the picture and its halo are light, which hides only part, in front of dark smoke."""
    flame = picture.convert("RGBa")
    halo = flame.filter(ImageFilter.GaussianBlur(HALO_RADIUS))
    pixels = np.array(flame, np.float32)
    cover = pixels[..., 3] / 255 * FLAME_COVER
    pixels += np.asarray(halo, np.float32) * (1 - pixels[..., 3:] / 255) * HALO_STRENGTH
    pixels[..., :3] += smoke[..., None] * SMOKE
    pixels[..., 3] = (cover + smoke * (1 - cover)) * 255
    return Image.fromarray((pixels + 0.5).clip(0, 255).astype(np.uint8))


def _frames() -> Iterator[Image.Image]:
    sigil, turbulence = _sigil(), clouds(1024, 512, 70, 8, stretch=1.2)
    x, y = grid(WIDTH, HEIGHT)
    radius = np.hypot(x - CENTRE[0], y - CENTRE[1])
    turns = np.arctan2(y - CENTRE[1], x - CENTRE[0]) / math.tau
    for frame in range(FRAMES):
        time = frame / (FRAMES - 1)
        burst = max(0.0, time - 0.28) / 0.72
        swirl = turbulence[(radius - time * 260).astype(int) % 512,
                           ((turns + radius / 900 - time * 0.22) * 1024).astype(int) % 1024]
        swirl = swirl * smoothstep(0, 70, radius)
        wave = np.exp(-((radius - 400 * burst**0.8) / (14 + 36 * time + 120 * burst**0.6)) ** 2)
        heat = wave * (0.92 + swirl * 0.2) * pulse(time, 0, 0.3, 0.55, 1.02)
        size = 0.4 + 0.75 * pulse(time, -0.2, 0.25, 2, 3) + burst * 0.5
        picture = sigil.draw({"shadow": Move(opacity=0), "sigil": Move(
            time * 110, wide=size, tall=size, opacity=pulse(time, -0.03, 0.15, 0.55, 0.8))})
        picture.alpha_composite(to_image(ramp(heat * 1.08 - 0.08, *FIRE)))
        trail = np.exp(-((radius - 250 * burst) / (20 + 70 * burst)) ** 2)
        smoke = (trail * (0.55 + swirl * 0.25) * pulse(time, 0.35, 0.6, 0.75, 1)).clip(0, 1)
        yield _glowing(picture, smoke)


def spell() -> Artwork:
    return Artwork({None: _frames()}, CENTRE, {"strike": "16"}, premultiplied=True)
