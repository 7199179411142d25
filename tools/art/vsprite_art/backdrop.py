"""The battlefield: a clearing under mountains at dusk."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageDraw

from .fields import Field, blur, clouds, color, grid, mix, ramp, smoothstep, to_image
from .rig import Artwork

WIDTH, HEIGHT, HORIZON = 1280, 720, 430


def _sky(x: Field, y: Field, random: np.random.Generator) -> Field:
    sky = ramp(y / HORIZON + 0.1 - abs(x - 640) / 4200, "#0e1038", "#242060", "#5c3484", "#c85c84", "#ffb878")
    stars = np.zeros((HEIGHT, WIDTH), "f4")
    stars[random.integers(0, 260, 260), random.integers(0, WIDTH, 260)] = random.random(260) ** 3 * 9 + 1.5
    sky = mix(sky, color("#ffffff"), np.minimum(blur(stars, 1), 1) * smoothstep(280, 60, y))
    moon = np.hypot(x - 700, y - 160)
    sky = mix(sky, color("#ffd0d8"), np.exp(-moon / 95) * 0.75)
    seas = smoothstep(-0.2, 1.4, clouds(WIDTH, HEIGHT, 60, 4)) * 0.55
    sky = mix(sky, mix(color("#fff4e0"), color("#e0b8c4"), seas), smoothstep(63, 61, moon))
    vapour = clouds(WIDTH, HEIGHT, 90, 12, stretch=6)
    lit = ramp(y / 420 + (vapour - np.roll(vapour, -5, axis=0)) * 0.5, "#282460", "#84488c", "#ffa890")
    return mix(sky, lit, smoothstep(0.5, 1.5, vapour) * smoothstep(40, 220, y) * 0.8)


def _mountains(scene: Field, x: Field, y: Field, random: np.random.Generator) -> Field:
    crags = clouds(WIDTH, HEIGHT, 80, 6)
    for base, rise, top, mist in ((345, 190, "#5c4490", "#e08c90"), (395, 150, "#38306c", "#a86890")):
        skyline = np.zeros(WIDTH)
        for count, weight in ((10, 0.72), (31, 0.2), (90, 0.06), (260, 0.02)):
            skyline += np.interp(x[0], np.linspace(0, WIDTH, count), random.random(count)) * weight
        skyline = base - skyline * rise * (0.45 + abs(x[0] - 660) / 700)
        rock = ramp((y - base + rise * 0.7) / (rise * 0.9), top, mist)
        slope = np.gradient(np.convolve(np.pad(skyline, 12, "edge"), np.ones(25) / 25, "valid"))
        facing = slope[np.clip(x + crags * (y - skyline) * 0.25, 0, WIDTH - 1).astype(int)]
        facing *= np.tanh((660 - x) / 90)
        rock = mix(rock, color(mist), smoothstep(0, 0.25, facing) * smoothstep(130, 0, y - skyline) * 0.3)
        scene = mix(scene, rock, smoothstep(-1, 1, y - skyline))
    return scene


def _cover(polygons: list[list[tuple[float, float]]]) -> Field:
    mask = Image.new("L", (WIDTH * 2, HEIGHT * 2))
    draw = ImageDraw.Draw(mask)
    for polygon in polygons:
        draw.polygon([(x * 2, y * 2) for x, y in polygon], fill=255)
    return np.asarray(mask.reduce(2), "f4") / 255


def _pines(random: np.random.Generator, count: int, height: float, clearing: float) -> Field:
    boughs = []
    for x in random.uniform(-20, WIDTH + 20, count):
        if abs(x - 640) < clearing:
            continue
        tall = height * random.uniform(0.6, 1) * (0.45 + abs(x - 640) / 900)
        for tier in range(9):
            top = HORIZON + 12 - tall * (1 - tier / 10)
            reach, low = tall * (0.04 + tier * 0.022) * random.uniform(0.85, 1.15), top + tall * 0.2
            boughs.append([(x, top), (x + reach, low), (x, low - tall * 0.03), (x - reach, low)])
    return _cover(boughs)


def _grass(random: np.random.Generator, tufts: int, top: float, bottom: float, height: float) -> Field:
    blades = []
    for x, y in zip(random.uniform(0, WIDTH, tufts), random.uniform(top, bottom, tufts)):
        if np.hypot((x - 640) / 560, (y - 585) / 108) > 1:
            size = height * (y - 380) / 340
            blades += [[(x + lean * size * 0.4 - size * 0.09, y), (x + lean * size * 0.4 + size * 0.09, y),
                        (x + lean * size, y - size * random.uniform(0.5, 1.1))]
                       for lean in random.uniform(-0.6, 0.6, 5)]
    return _cover(blades)


def _ground(scene: Field, x: Field, y: Field, random: np.random.Generator) -> Field:
    patches = clouds(WIDTH, HEIGHT, 36, 2, stretch=5)
    ground = ramp((y - HORIZON) / 290 + patches * 0.05, "#58708c", "#2c6468", "#1e4c54", "#122c3c")
    arena = np.hypot((x - 640) / 560, (y - 585) / 108)
    earth = ramp(arena * 0.8 + patches * 0.045, "#a8848c", "#806880", "#484c68")
    ground = mix(ground, earth, smoothstep(1, 0.93, arena + patches * 0.03))
    for ring in (0.74, 0.79):
        worn = smoothstep(0.012, 0.003, abs(arena - ring)) * smoothstep(-1.5, 1, patches)
        ground = mix(ground, color("#d8b8b8"), worn * 0.4)
    scene = mix(scene, ground, smoothstep(-1, 1, y - HORIZON - 4 * np.sin(x / 110)))
    scene = mix(scene, color("#b080a8"), np.exp(-((y - HORIZON) / 26) ** 2) * (0.34 + patches * 0.06))
    scene = mix(scene, color("#4c9484"), _grass(random, 420, 450, 720, 17) * 0.7)
    return mix(scene, color("#0a1828"), _grass(random, 110, 716, 740, 48))


def backdrop() -> Artwork:
    random = np.random.default_rng(11)
    x, y = grid(WIDTH, HEIGHT)
    scene = _mountains(_sky(x, y, random), x, y, random)
    for count, height, clearing, top, foot in ((260, 90, 0, "#40386c", "#70548c"),
                                               (80, 190, 230, "#1c2450", "#40407c"),
                                               (36, 360, 500, "#0c1430", "#1c2850")):
        scene = mix(scene, ramp((y - 300) / 140, top, foot), _pines(random, count, height, clearing))
    scene = _ground(scene, x, y, random)
    scene = mix(scene, color("#080820"), smoothstep(0.7, 1.6,
                                                    np.hypot((x - 640) / 640, (y - 380) / 400)) * 0.6)
    return Artwork({None: iter([to_image(scene[..., :3])])}, (0, 0))
