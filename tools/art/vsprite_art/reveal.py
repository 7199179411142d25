"""A card that spins in and tilts, with slots for a portrait and a name. Sparkles pass in front of them."""

from __future__ import annotations

import math

import numpy as np
from PIL import Image, ImageDraw

from .fields import Field, blur, grid, ramp, smoothstep, to_image
from .rig import Artwork, Slot, pulse

WIDTH, HEIGHT, FRAMES = 320, 400, 48
CARD_WIDTH, CARD_HEIGHT = 180, 252
# Left, top, right and bottom on the card. The portrait is square, and the name four times as wide as high.
WINDOWS = {"portrait": (18, 22, 162, 166), "name": (18, 188, 162, 224)}
EYE_DISTANCE, OVERSAMPLE, SPARKLES = 520, 2, 22
GOLD = "#f0c050"
SRT = "1\n00:00:00,000 --> 00:00:00,900\n{}\n\n2\n00:00:01,000 --> 00:00:02,000\n{}\n"
LINES = {"en": ("The card turns\u2026", "A new <i>hero</i> joins you!"),
         "fr": ("La carte se retourne\u2026", "Un nouveau <i>h\u00e9ros</i> vous rejoint\u00a0!")}


def _side(is_front: bool) -> Image.Image:
    def box(left: float, top: float, right: float, bottom: float, spread: float = 0) -> list[float]:
        return [side * OVERSAMPLE for side in (left - spread, top - spread, right + spread, bottom + spread)]

    width, height = CARD_WIDTH * OVERSAMPLE, CARD_HEIGHT * OVERSAMPLE
    x, y = grid(width, height)
    image = to_image(ramp((x + y) / (width + height), "#6848b8", "#382878", "#201848"))
    outline = Image.new("L", image.size)
    edge = box(0, 0, CARD_WIDTH, CARD_HEIGHT, -2)
    ImageDraw.Draw(outline).rounded_rectangle(edge, 12 * OVERSAMPLE, fill=255)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle(edge, 12 * OVERSAMPLE, outline=GOLD, width=5 * OVERSAMPLE)
    for window in WINDOWS.values() if is_front else ():
        pen.rounded_rectangle(box(*window, 3), 3 * OVERSAMPLE, "#141028", GOLD, 4 * OVERSAMPLE)
    for reach in () if is_front else (130, 90, 50):
        corners = [(width / 2 + across * reach, height / 2 + down * reach * 1.4)
                   for across, down in ((0, -1), (1, 0), (0, 1), (-1, 0), (0, -1), (1, 0))]
        pen.line(corners, GOLD, 3 * OVERSAMPLE, "curve")
    image.putalpha(outline)
    return image.convert("RGBa")


def _projection(time: float) -> Field:
    """From the card's pixels to the canvas's, in homogeneous coordinates."""
    away = (1 - min(time / 0.45, 1)) ** 2
    sway = pulse(time, 0.35, 0.55, 0.75, 0.98)
    yaw = 1.15 * math.pi * away + 0.55 * sway * math.sin((time - 0.4) * 11)
    pitch, roll = 0.3 * sway * math.cos(time * 7), -0.4 * away + 0.07 * sway
    axes = np.eye(3)
    for angle, first, second in ((yaw, 0, 2), (pitch, 1, 2), (roll, 0, 1)):
        turn = np.eye(3)
        turn[first, first] = turn[second, second] = math.cos(angle)
        turn[first, second], turn[second, first] = -math.sin(angle), math.sin(angle)
        axes = turn @ axes
    space = np.column_stack([axes[:, 0], axes[:, 1], (-70 * away, 170 * away, EYE_DISTANCE * (1 + away))])
    lens = np.array([[EYE_DISTANCE, 0, WIDTH / 2], [0, EYE_DISTANCE, HEIGHT / 2], [0, 0, 1]])
    return np.asarray(lens @ space @ [[1, 0, -CARD_WIDTH / 2], [0, 1, -CARD_HEIGHT / 2], [0, 0, 1]])


def _faces_us(time: float) -> bool:
    return bool(np.linalg.det(_projection(time)) > 0)


def _sparkles(time: float) -> Field:
    """Their alpha. They sweep up across the card, and are gone by the last frame."""
    alpha = np.zeros((HEIGHT, WIDTH), "f4")
    x, y = grid(WIDTH, HEIGHT)
    for start, across, down, size in np.random.default_rng(5).random((SPARKLES, 4)):
        age = (time - 0.2 - 0.42 * start) / 0.35
        if 0 < age < 1:
            radius = (14 + 16 * size) * math.sin(age * math.pi) + 0.1
            centre_x, centre_y = 50 + 150 * across + 70 * age, 150 + 190 * down - 100 * age
            near = np.s_[int(centre_y) - 32:int(centre_y) + 33, int(centre_x) - 32:int(centre_x) + 33]
            right, below = abs(x[near] - centre_x) / radius, abs(y[near] - centre_y) / radius
            star = smoothstep(1.05, 0.8, right**0.6 + below**0.6)
            alpha[near] = np.maximum(alpha[near], star)
    return np.asarray(1 - (1 - alpha) * (1 - 0.6 * blur(alpha, 3).clip(0, 1)))


def reveal() -> Artwork:
    sides, times = [_side(False), _side(True)], [frame / (FRAMES - 1) for frame in range(FRAMES)]
    sparkles = [_sparkles(time) for time in times]

    def draw(time: float, glints: Field) -> Image.Image:
        inverse = np.diag([OVERSAMPLE, OVERSAMPLE, 1]) @ np.linalg.inv(_projection(time)) @ np.diag(
            [1 / OVERSAMPLE, 1 / OVERSAMPLE, 1])
        terms = (inverse / inverse[2, 2]).ravel()[:8].tolist()
        card = sides[_faces_us(time)].transform((WIDTH * OVERSAMPLE, HEIGHT * OVERSAMPLE), Image.PERSPECTIVE,
                                                terms, Image.BILINEAR)
        front = ramp(glints, "#ffc860", "#ffe8a0", "#ffffff")
        front[..., 3] = glints
        return Image.alpha_composite(card.reduce(OVERSAMPLE).convert("RGBA"), to_image(front))

    def place(time: float, left: int, top: int, right: int, bottom: int, opacity: float) -> tuple[float, ...]:
        x, y, depth = _projection(time) @ [[left, right, right, left], [top, top, bottom, bottom], [1] * 4]
        corners = np.column_stack([x / depth, y / depth]).ravel().tolist()
        return (*corners, opacity) if _faces_us(time) else ()

    opacities = {"portrait": [1.0] * FRAMES, "name": [pulse(time, 0.2, 0.4, 1, 2) for time in times]}
    slots = {name: Slot("cover", {str(frame): place(time, *window, opacities[name][frame])
                                  for frame, time in enumerate(times)}) for name, window in WINDOWS.items()}
    # Only what is nearly solid covers a slot. Through a glow, the window's dark backing would show as a rim.
    cover = (to_image(smoothstep(0.85, 1, glints)) for glints in sparkles)
    return Artwork({None: map(draw, times, sparkles)}, masks={"cover": cover}, slots=slots,
                   subtitles={language: SRT.format(*lines) for language, lines in LINES.items()})
