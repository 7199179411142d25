"""The art of the scene `crisp`: a full-screen cut-in with hard edges and fine detail, and no blur anywhere.

Published figures depend on every pixel of it, so it must not change.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterator

from PIL import Image, ImageDraw
from vsprite_art.workloads import FRAMES, HEIGHT, WIDTH

FINE = 2  # it is drawn this much larger, to smooth its edges
INK, PAPER = (28, 22, 40), (250, 240, 215)
# The centre, radius and teeth of each gear, its colour, and how many teeth pass in a loop.
GEARS = [((170, 150), 190, 24, (214, 160, 60), 4), ((810, 500), 220, 28, (120, 150, 175), -4),
         ((820, 90), 120, 16, (190, 90, 70), -6), ((130, 560), 130, 16, (110, 165, 120), 6)]
RAYS = 18

Point = tuple[float, float]


def _at(centre: Point, radius: float, turns: float) -> Point:
    return (FINE * (centre[0] + radius * math.cos(turns * math.tau)),
            FINE * (centre[1] + radius * math.sin(turns * math.tau)))


def _disc(centre: Point, radius: float) -> list[Point]:
    return [(FINE * (centre[0] + side), FINE * (centre[1] + side)) for side in (-radius, radius)]


def _draw_gear(draw: ImageDraw.ImageDraw, centre: Point, radius: float, teeth: int, color: tuple[int, ...],
               turned_teeth: float) -> None:
    def at(share: float, tooth: float) -> Point:
        return _at(centre, radius * share, (tooth + turned_teeth) / teeth)

    outline = [at(share, tooth + along) for tooth in range(teeth + 1)
               for share, along in ((0.88, 0), (1, 0.15), (1, 0.45), (0.88, 0.6))]
    draw.polygon(outline, fill=color)
    draw.line(outline, fill=INK, width=3 * FINE, joint="curve")
    for share in (0.8, 0.66, 0.25):
        draw.ellipse(_disc(centre, radius * share), outline=INK, width=FINE)
    for tick in range(3 * teeth):
        draw.line([at(0.68 if tick % 3 == 0 else 0.74, tick / 3), at(0.8, tick / 3)], fill=INK, width=FINE)
    for tooth in range(0, teeth, 2):
        x, y = at(0.48, tooth)
        draw.ellipse(_disc((x / FINE, y / FINE), radius * 1.15 / teeth), fill=(0, 0, 0, 0), outline=INK,
                     width=2 * FINE)


def _banner() -> Image.Image:
    """Halftone dots under rows of made-up writing."""
    width, height = 620, 190
    banner = Image.new("RGBA", (FINE * width, FINE * height), PAPER)
    draw, chance = ImageDraw.Draw(banner), random.Random(1)
    for row in range(8):
        for x in range(4 * (row % 2), width, 8):
            draw.ellipse(_disc((x, height - 6 * row), 3 - row / 3), fill=(200, 120, 110))
    for y, size in ((20, 40), (76, 12), (96, 12), (116, 12)):
        for x in range(24, width - size - 16, size):
            for _ in range(4 * (chance.random() > 0.15)):
                draw.line([FINE * (start + int(chance.random() * 3) * size * 0.35) for start in (x, y, x, y)],
                          fill=INK, width=FINE * size // 8)
    draw.rectangle([(0, 0), (banner.width - 1, banner.height - 1)], outline=INK, width=4 * FINE)
    return banner


def crisp() -> Iterator[Image.Image]:
    banner, middle = _banner(), (WIDTH / 2, HEIGHT / 2)
    for frame in range(FRAMES):
        phase = frame / FRAMES
        canvas = Image.new("RGBA", (FINE * WIDTH, FINE * HEIGHT))
        draw = ImageDraw.Draw(canvas)
        for ray in range(RAYS):
            tips = [_at(middle, WIDTH, (ray + phase + side) / RAYS) for side in (0, 0.55)]
            draw.polygon([_at(middle, 0, 0), *tips], fill=(70, 60, 130))
            draw.line([tips[0], _at(middle, 0, 0), tips[1]], fill=PAPER, width=FINE)
        for centre, radius, teeth, color, speed in GEARS:
            _draw_gear(draw, centre, radius, teeth, color, speed * phase)
        canvas.paste(banner, (round(FINE * (170 + 60 * math.sin(phase * math.tau))), FINE * 225))
        yield canvas.convert("RGBa").reduce(FINE).convert("RGBA")
