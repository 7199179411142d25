"""Paints the parts of a figure: outlined, shaded shapes on a layer at twice the final size.

A path is text: points as `x,y`, joined by a smooth curve. `x,y!` is a corner, and in a limb `x,y,radius`.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from .fields import Field, blur, clouds, color, mix, ramp, smoothstep, to_image

OVERSAMPLE = 2
MARGIN = 24
# A finished part is enlarged this much, smoothly and once. Taking its nearest pixel is then as good as
# filtering it for every frame, and many times quicker.
PART_SCALE = 4

Shape = Field  # The points of a polygon.
Mark = tuple[Shape, str]


class Material(NamedTuple):
    shade: str
    base: str
    light: str
    outline: str
    gloss: float = 0.25
    grain: float = 0.03


class Part(NamedTuple):
    """A picture, and where its corner lies on the canvas."""

    image: Image.Image
    x: int
    y: int


def _curve(path: str, closed: bool) -> Field:
    words = path.split()
    points = np.array([[float(number) for number in word.rstrip("!").split(",")] for word in words])
    tangents = (np.roll(points, -1, 0) - np.roll(points, 1, 0)) / 2 if closed else np.gradient(points, axis=0)
    tangents[[word.endswith("!") for word in words]] = 0
    t = np.linspace(0, 1, 16)[:, None]
    spans = []
    for start in range(len(points) - (not closed)):
        end = (start + 1) % len(points)
        spans.append(points[start] + (points[end] - points[start]) * t * t * (3 - 2 * t)
                     + tangents[start] * t * (1 - t) ** 2 - tangents[end] * t * t * (1 - t))
    return np.concatenate([span[:-1] for span in spans] + [spans[-1][-1:]])


def blob(path: str) -> Shape:
    return _curve(path, closed=True)


def facets(path: str) -> Shape:
    return blob(" ".join(word + "!" for word in path.split()))


def oval(x: float, y: float, radius_x: float, radius_y: float = 0) -> Shape:
    turn = np.linspace(0, 2 * math.pi, 48)
    return np.stack([x + radius_x * np.cos(turn), y + (radius_y or radius_x) * np.sin(turn)], -1)


def limb(path: str) -> Shape:
    """A stroke of changing width, with round ends."""
    spine = _curve(path, closed=False)
    step = np.gradient(spine[:, :2], axis=0)
    heading = np.arctan2(step[:, 1], step[:, 0])
    cap, last = np.linspace(-math.pi / 2, math.pi / 2, 12), len(spine) - 1
    along = np.arange(len(spine))
    index = np.concatenate([along, np.full(12, last), along[::-1], np.full(12, 0)])
    angle = heading[index] + np.concatenate([np.full(len(spine), cap[0]), cap,
                                             np.full(len(spine), cap[-1]), cap + math.pi])
    return np.asarray(spine[index, :2] + spine[index, 2:] * np.stack([np.cos(angle), np.sin(angle)], -1))


class _Patch:
    """The box round one shape, in which that is painted."""

    def __init__(self, shape: Shape) -> None:
        self.corner = np.floor(shape.min(axis=0)).astype(int) - MARGIN
        width, height = (np.ceil(shape.max(axis=0)).astype(int) + MARGIN - self.corner) * OVERSAMPLE
        self.size = (int(width), int(height))

    def cover(self, shape: Shape) -> Field:
        mask = Image.new("L", self.size)
        ImageDraw.Draw(mask).polygon(((shape - self.corner) * OVERSAMPLE).ravel().tolist(), fill=255)
        return np.asarray(mask, "f4") / 255


class Layer:
    """Shapes painted over one another, which then move as one part."""

    def __init__(self) -> None:
        self._pieces: list[Part] = []

    def _add(self, patch: _Patch, pixels: Field, alpha: Field) -> Layer:
        pixels[..., 3] *= alpha
        self._pieces.append(Part(to_image(pixels), int(patch.corner[0]), int(patch.corner[1])))
        return self

    def flat(self, shape: Shape, fill: str, softness: float = 0) -> Layer:
        patch = _Patch(shape)
        cover = blur(patch.cover(shape), softness) if softness else patch.cover(shape)
        return self._add(patch, np.tile(color(fill), (*cover.shape, 1)), cover)

    def glow(self, shape: Shape, core: str, halo: str) -> Layer:
        return self.flat(shape, halo, 14).flat(shape, halo, 6).flat(shape, halo, 3).flat(shape, core, 1)

    def solid(self, shape: Shape, material: Material, marks: Sequence[Mark] = ()) -> Layer:
        """Lights the shape as a rounded body, from the upper right. Marks are clipped to it."""
        patch = _Patch(shape)
        cover = patch.cover(shape)
        radius = math.sqrt(cover.sum()) * 0.13 + 1
        slope_y, slope_x = np.gradient(blur(cover, radius) * radius * 2.6)
        facing = slope_y * 0.85 - slope_x * 0.5
        light = 0.5 + facing * 0.42 + clouds(*patch.size, 60, len(shape)) * material.grain
        pixels = ramp(light - 0.13 * smoothstep(-0.2, -0.3, facing), *material[:3])
        for mark, fill in marks:
            tone = color(fill)
            lit = tone * (1 + np.minimum(facing, 0.2)[..., None] * np.array([0.3, 0.38, 0.25, 0], "f4"))
            pixels[..., :3] = mix(pixels, lit, patch.cover(mark) * tone[3])[..., :3]
        edge = blur(cover, 4)
        pixels = mix(pixels, color("#ffffff"),
                     smoothstep(0.5, 0.8, facing) * smoothstep(0.9, 1, edge) * material.gloss)
        pixels = mix(pixels, color("#9fc4ff"), smoothstep(0.97, 0.7, edge) * smoothstep(0, 0.9, slope_x) / 2)
        pixels = mix(color(material.outline), pixels, cover)
        return self._add(patch, pixels, smoothstep(0.06, 0.14, blur(cover, 3)))

    def finish(self) -> Part:
        left, top = min(piece.x for piece in self._pieces), min(piece.y for piece in self._pieces)
        places = [((piece.x - left) * OVERSAMPLE, (piece.y - top) * OVERSAMPLE) for piece in self._pieces]
        ends = np.add(places, [piece.image.size for piece in self._pieces])
        sheet = Image.new("RGBA", tuple(ends.max(axis=0)))
        for piece, place in zip(self._pieces, places):
            sheet.alpha_composite(piece.image, place)
        image = sheet.convert("RGBa").reduce(OVERSAMPLE)
        x0, y0, x1, y1 = image.getchannel(3).getbbox() or (0, 0, 1, 1)
        image = image.crop((x0 - 2, y0 - 2, x1 + 2, y1 + 2))
        image = image.resize((image.width * PART_SCALE, image.height * PART_SCALE), Image.BICUBIC)
        return Part(image.convert("RGBA"), left + x0 - 2, top + y0 - 2)
