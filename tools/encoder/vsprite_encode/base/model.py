"""The plain values that the encoder's steps hand to each other."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Samples = NDArray[np.float32]

MAX_SIDE = 16383  # VP8's limit, and about that of GL textures
MAX_SOURCE_PIXELS = (MAX_SIDE + 1) ** 2
MAX_FRAMES = 1_000_000
MAX_MASKS, MAX_SLOTS = 2, 16
NORMAL_NAMES = ("normal_x", "normal_y")
FOREVER = -1


class Size(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    @classmethod
    def of(cls, pixels: NDArray[Any]) -> Size:
        return cls(pixels.shape[1], pixels.shape[0])

    def anchor(self, sides: str) -> Point:
        """The point that lies on these sides, such as "bottom left", and otherwise in the middle."""
        return Point(0 if "left" in sides else self.width if "right" in sides else self.width / 2,
                     0 if "top" in sides else self.height if "bottom" in sides else self.height / 2)


class Rectangle(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def window(self) -> tuple[slice, slice]:
        """The rectangle as an index into an array of rows."""
        return slice(self.y, self.y + self.height), slice(self.x, self.x + self.width)


class Point(NamedTuple):
    x: float
    y: float


class Segment(NamedTuple):
    name: str
    first_frame: int
    frame_count: int
    loops: int = 0  # a count or FOREVER, if it says


class Loops(NamedTuple):
    """How many times a segment is to play."""

    segment: str
    times: int


class Event(NamedTuple):
    name: str
    frame: int
    segment: str | None = None  # while set, `frame` counts from that segment's start


class Key(NamedTuple):
    """Where a point, a box or a slot is, from a frame until its next key."""

    kind: str  # "point", "box" or "slot"
    name: str
    frame: int
    # X, y and degrees; or x, y, width and height; or x and y of four corners, opacity and the number of the
    # mask that covers it; or nothing if it is absent.
    place: tuple[float, ...]
    segment: str | None = None  # while set, `frame` counts from that segment's start


Places = dict[tuple[str, str], tuple[float, ...]]  # by kind and name


def move_place(place: tuple[float, ...], old: Rectangle, new: Rectangle) -> tuple[float, ...]:
    """A pivot's or a key's numbers, when the picture's part `old` becomes `new`."""
    if not place:
        return place
    across, down = new.width / old.width, new.height / old.height
    if len(place) > 4:
        return (*(number for at in range(0, 8, 2) for number in move_place(place[at:at + 2], old, new)),
                *place[8:])
    x, y, *rest = place
    if len(rest) == 2:
        rest = [rest[0] * across, rest[1] * down]
    elif rest and across != down:
        angle = math.radians(rest[0])
        rest = [math.degrees(math.atan2(math.sin(angle) * down, math.cos(angle) * across))]
    return (new.x + (x - old.x) * across, new.y + (y - old.y) * down, *rest)


class MaskFile(NamedTuple):
    """A mask that the user asks for."""

    name: str
    source: Path


class Cover(NamedTuple):
    """The mask through which the art passes in front of a slot."""

    slot: str
    mask: str


def cover_number(mask: str, masks: Sequence[str]) -> int:
    """As a slot's key has it, from a mask's name or that number. Raises ValueError."""
    if mask in masks:
        return masks.index(mask) + 1
    if mask.lower() in ("none", "false"):
        return 0
    if mask.removesuffix(".0") in ("0", "1", "2"):
        return int(mask[0])
    raise ValueError(f"there is no mask {mask!r} to cover it; the masks are: {', '.join(masks) or 'none'}")


class Span(NamedTuple):
    """Frames from `first` to `last`, or to the end."""

    first: int
    last: int | None


class Duration(NamedTuple):
    """How long each of some frames lasts. With a `segment`, they count from its start."""

    frames: Span
    seconds: Fraction
    segment: str | None = None


class Audio(NamedTuple):
    """A sound, or subtitles, that the user asks for."""

    file: Path | str  # or "source", or "none"
    language: str = ""
    name: str = ""


class Sound(NamedTuple):
    """An encoded track, which starts with the clip."""

    path: Path  # of an Ogg Opus file
    language: str
    name: str
    channels: int
    setup: bytes  # its OpusHead
    delay_samples: int  # a decoder drops these first
    samples: int


class Cue(NamedTuple):
    """One subtitle. Times are in seconds."""

    start: Fraction
    end: Fraction
    text: str  # in WebVTT's markup
    settings: str = ""  # WebVTT's, for other players


class Subtitles(NamedTuple):
    language: str
    name: str
    cues: list[Cue]
    is_forced: bool = False  # it has only the signs and the foreign speech


class Snap(NamedTuple):
    """Decoded alpha up to `low` shows as clear, and from `high` as solid."""

    low: int
    high: int


@dataclass(frozen=True)
class Frame:
    """One source picture: rows of RGBA."""

    pixels: Pixels
    origin: str  # names it in messages
    duration: Fraction | None = None  # seconds, if the source has timing
    segments: tuple[str, ...] = ()  # those that it is part of
    premultiplied: bool | None = None  # None if the file does not say
    pixel_aspect: Fraction = Fraction(1)  # a pixel's width over its height
    pivot: Point | None = None
    places: Places = field(default_factory=dict)
    masks: Pixels | None = None  # rows as large as those of `pixels`, with a channel for each name
    mask_names: tuple[str, ...] = ()
    loops: dict[str, int] = field(default_factory=dict)  # of those of its segments that say


@dataclass(frozen=True)
class Layout:
    """How pictures are stored in a clip."""

    size: Size
    codec: str
    subsampled: bool
    full_range: bool
    premultiplied: bool
    has_alpha: bool
    has_light: bool = False  # premultiplied colour may be brighter than alpha
    rgb: bool = False  # the planes are G, B and R, which alone give every colour back exactly
    enlarged: Size | None = None  # what the player stretches a frame to, at a density below 1
    masks: tuple[str, ...] = ()  # the names of the alpha stream's Cb and Cr planes

    @property
    def shown_size(self) -> Size:
        return self.enlarged or self.size

    @property
    def chroma_size(self) -> Size:
        if not self.subsampled:
            return self.size
        return Size((self.size.width + 1) // 2, (self.size.height + 1) // 2)

    @property
    def color_bytes(self) -> int:
        return self.size.width * self.size.height + 2 * self.chroma_size.width * self.chroma_size.height


@dataclass(frozen=True)
class Timing:
    """When each frame starts, in seconds. `starts` has one more entry: the clip's end."""

    starts: list[Fraction]
    rate: Fraction | None  # set if it is constant

    @cached_property
    def milliseconds(self) -> list[int]:
        """The starts as the file has them: to the nearest, a half going up."""
        return [(2000 * start.numerator // start.denominator + 1) // 2 for start in self.starts]


@dataclass(frozen=True)
class Description:
    """All that a clip says of itself besides its pictures."""

    layout: Layout
    canvas: Size
    trim: Rectangle
    timing: Timing
    key_frames: list[int]
    segments: list[Segment]
    events: list[Event]
    pivot: Point | None
    snap: Snap | None
    density: Fraction = Fraction(1)
    keys: list[Key] = field(default_factory=list)
    source_area: Rectangle | None = None  # the part that became the canvas
    sounds: list[Sound] = field(default_factory=list)
    subtitles: list[Subtitles] = field(default_factory=list)  # they go into the finished file

    @property
    def frame_count(self) -> int:
        return len(self.timing.starts) - 1
