"""The two 960x640, 60-frame reference animations that the benchmark and the encoder are measured on.

Published figures depend on every pixel of these, so they must not change.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from .fields import Field

WIDTH, HEIGHT, FRAMES = 960, 640, 60


def _noise(random: np.random.Generator, width: int, height: int, grain: int) -> Field:
    coarse = (random.random((height // grain + 2, width // grain + 2)) * 255).astype("u1")
    smooth = Image.fromarray(coarse).resize((width, height), Image.BICUBIC)
    return np.asarray(smooth, "f4") / 255


def _skin_and_generator() -> tuple[Field, np.random.Generator]:
    """Both animations draw from one stream of numbers, the creature's skin first."""
    random = np.random.default_rng(1)
    return _noise(random, 700, 700, 16), random


def _creature_body() -> Image.Image:
    body = Image.new("RGBA", (700, 700))
    draw = ImageDraw.Draw(body)
    draw.ellipse((60, 100, 640, 660), fill=(70, 190, 90), outline=(20, 50, 30), width=10)
    draw.ellipse((190, 380, 510, 640), fill=(240, 230, 150))
    for x in (230, 420):
        draw.ellipse((x - 55, 220, x + 55, 340), fill="white", outline="black", width=6)
        draw.ellipse((x - 15, 260, x + 25, 310), fill="black")
    for spike in range(7):
        x, drop = 130 + spike * 65, abs(spike - 3)
        draw.polygon([(x, 170 + drop * 10), (x + 30, 10 + drop * 30), (x + 65, 170)],
                     fill=(230, 60, 50), outline="black")
    skin, _ = _skin_and_generator()
    pixels = np.array(body, "f4")
    pixels[..., :3] *= (0.8 + 0.2 * skin)[..., None]
    return Image.fromarray(pixels.astype("u1"))


def creature() -> Iterator[Image.Image]:
    """A hopping character with a soft shadow; most of the canvas is clear."""
    body, twice = _creature_body().convert("RGBa"), (WIDTH * 2, HEIGHT * 2)
    shadow = Image.new("L", twice)
    ImageDraw.Draw(shadow).ellipse((660, 1020, 1260, 1140), fill=120)
    shadow = shadow.filter(ImageFilter.GaussianBlur(20))
    for frame in range(FRAMES):
        phase = frame / FRAMES * 2 * np.pi
        squash, sway = 0.05 * np.sin(2 * phase), np.sin(phase)
        pose = body.resize((int(700 * (1 + squash)), int(700 * (1 - squash))), Image.BICUBIC)
        pose = pose.rotate(8 * sway, Image.BICUBIC, expand=True).convert("RGBA")
        canvas = Image.new("RGBA", twice)
        canvas.putalpha(shadow)
        canvas.alpha_composite(pose, (int(960 - pose.width / 2 + 120 * sway),
                                      int(1120 - pose.height - 100 * abs(sway))))
        yield canvas.convert("RGBa").resize((WIDTH, HEIGHT), Image.LANCZOS).convert("RGBA")


def attack() -> Iterator[Image.Image]:
    """A fireball that fills the canvas: the worst case for memory and decoding."""
    _, random = _skin_and_generator()
    octaves = ((128, 0.5), (48, 0.3), (16, 0.15), (6, 0.05))
    smoke = np.sum([_noise(random, WIDTH * 2, HEIGHT * 2, grain) * weight for grain, weight in octaves],
                   axis=0)
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    radius = np.hypot((x - 480) / 520, (y - 320) / 380)
    for frame in range(FRAMES):
        age = frame / (FRAMES - 1)
        swirl = 0.6 * smoke[y + frame * 8, x + 100] + 0.4 * smoke[y + 500 - frame * 3, x + frame * 6] - 0.5
        heat = np.clip((0.15 + 1.3 * age**0.6 - radius) * 1.6 + swirl * 2.2 - age**3 * 1.9, 0, 1)
        channels = [heat * 3, heat * 1.6 - 0.3 + swirl, heat * 2.2 - 1.5 + swirl * 2, heat * 2]
        yield Image.fromarray((np.clip(np.dstack(channels), 0, 1) * 255 + 0.5).astype("u1"))
