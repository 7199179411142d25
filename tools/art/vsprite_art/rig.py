"""Animates painted parts as a cut-out puppet."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from PIL import Image

from .fields import Field
from .paint import PART_SCALE, Layer, Part, oval

Point = tuple[float, float]


class Move(NamedTuple):
    """A bone's change from rest, about its joint. It turns clockwise, in degrees."""

    turn: float = 0
    x: float = 0
    y: float = 0
    wide: float = 1
    tall: float = 1
    opacity: float = 1


class Acting(NamedTuple):
    """How far a fighter is into each thing that it does, from 0 to 1."""

    phase: float  # Of the idle loop, in radians. Every segment starts and ends at 0.
    wind_up: float = 0
    strike: float = 0
    hurt: float = 0
    blink: float = 0
    attack_time: float = 0

    def sway(self, lag: float = 0, beats: int = 1) -> float:
        return math.sin(self.phase * beats - lag)


class Slot(NamedTuple):
    cover: str
    keys: dict[str, tuple[float, ...]]  # By frame: four corners and an opacity, or nothing.


@dataclass
class Artwork:
    """Frames by segment (None for a clip without any), and what the encoder should be told of them."""

    segments: Mapping[str | None, Iterator[Image.Image]]
    pivot: Point | None = None
    events: dict[str, str] = field(default_factory=dict)
    frames_per_second: int | None = 24
    premultiplied: bool = False
    points: dict[str, dict[str, tuple[float, ...]]] = field(default_factory=dict)  # By name and frame.
    masks: Mapping[str, Iterator[Image.Image]] = field(default_factory=dict)
    normals: Iterator[Image.Image] | None = None
    slots: dict[str, Slot] = field(default_factory=dict)
    loops: dict[str, str] = field(default_factory=dict)
    subtitles: dict[str, str] = field(default_factory=dict)  # SRT, by language.


class _Bone(NamedTuple):
    part: Part
    joint: Point
    parent: str | None


def _shift(x: float, y: float) -> Field:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


class Puppet:
    """Bones, drawn in the order in which they were added."""

    def __init__(self, size: tuple[int, int], feet: Point, shadow_radius: float) -> None:
        self.size, self.feet = size, feet
        self._bones: dict[str, _Bone] = {}
        shadow = oval(*feet, shadow_radius, shadow_radius / 6)
        self.add("shadow", Layer().flat(shadow, "#08061878", shadow_radius / 10), feet)

    def add(self, name: str, layer: Layer, joint: Point, parent: str | None = None) -> None:
        self._bones[name] = _Bone(layer.finish(), joint, parent)

    def _matrix(self, name: str | None, pose: Mapping[str, Move]) -> Field:
        if name is None:
            return np.eye(3)
        bone, move = self._bones[name], pose.get(name, Move())
        cos, sin = math.cos(math.radians(move.turn)), math.sin(math.radians(move.turn))
        local = np.array([[cos * move.wide, -sin * move.tall, move.x],
                          [sin * move.wide, cos * move.tall, move.y], [0, 0, 1]])
        x, y = bone.joint
        return np.asarray(self._matrix(bone.parent, pose) @ _shift(x, y) @ local @ _shift(-x, -y))

    def locate(self, name: str, point: Point, pose: Mapping[str, Move]) -> Point:
        x, y, _ = self._matrix(name, pose) @ (*point, 1)
        return float(x), float(y)

    def draw(self, pose: Mapping[str, Move]) -> Image.Image:
        canvas = Image.new("RGBA", self.size)
        for name, (part, _, _) in self._bones.items():
            opacity = pose.get(name, Move()).opacity
            if opacity > 0.01:
                placing = _shift(part.x, part.y) @ np.diag([1 / PART_SCALE, 1 / PART_SCALE, 1])
                _stamp(canvas, part.image, self._matrix(name, pose) @ placing, opacity)
        return canvas


def _stamp(canvas: Image.Image, image: Image.Image, matrix: Field, opacity: float) -> None:
    corners = (matrix @ np.array([[0, image.width] * 2, [0, 0, image.height, image.height], [1] * 4]))[:2]
    left, top = (max(0, math.floor(value)) for value in corners.min(axis=1))
    right, bottom = (math.ceil(value) for value in corners.max(axis=1))
    inverse = np.linalg.inv(matrix) @ _shift(left, top)
    moved = image.transform((right - left, bottom - top), Image.AFFINE, inverse[:2].ravel().tolist())
    if opacity < 1:
        moved.putalpha(moved.getchannel("A").point([round(level * opacity) for level in range(256)]))
    canvas.alpha_composite(moved, (left, top))


def pulse(time: float, rise: float, top: float, fall: float, end: float) -> float:
    """Eases from 0 at `rise` to 1 at `top`, and from `fall` back to 0 at `end`."""
    part = float(np.interp(time, (rise, top, fall, end), (0, 1, 1, 0)))
    return part * part * (3 - 2 * part)


def fighter(puppet: Puppet, draw: Callable[[Acting], Image.Image],
            hand: Callable[[Acting], tuple[float, ...]] | None = None) -> Artwork:
    """The segments and events that the battle expects of every fighter. `hand` gives x, y and degrees."""
    grip: dict[str, tuple[float, ...]] = {}

    def segment(name: str, frames: int, act: Callable[[float], Acting]) -> dict[str | None,
                                                                                Iterator[Image.Image]]:
        if hand:
            grip.update({f"{name}+{frame}": hand(act(frame / frames)) for frame in range(frames)})
        return {name: (draw(act(frame / frames)) for frame in range(frames))}

    def idle(time: float) -> Acting:
        return Acting(time * math.tau, blink=pulse(time, 0.68, 0.74, 0.76, 0.84))

    def attack(time: float) -> Acting:
        return Acting(time * math.tau, wind_up=pulse(time, 0, 0.26, 0.32, 0.44),
                      strike=pulse(time, 0.32, 0.44, 0.74, 0.98), attack_time=time)

    def hit(time: float) -> Acting:
        hurt = pulse(time, -0.05, 0.15, 0.3, 1)
        return Acting(0, hurt=hurt, blink=min(1, hurt * 2))

    return Artwork(segment("idle", 24, idle) | segment("attack", 22, attack) | segment("hit", 8, hit),
                   puppet.feet, {"charge": "attack+2", "strike": "attack+10", "recover": "hit+6"},
                   points={"hand": grip} if grip else {},
                   loops={"idle": "forever", "attack": "once", "hit": "once"})
