"""Read the source once: check it, measure its bounds, and keep its pictures on disk for later passes."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

import numpy as np

from ..base.errors import EncodeError
from ..base.model import (MAX_FRAMES, MAX_SIDE, Frame, Key, Pixels, Places, Point, Rectangle, Segment,
                          Size, move_place)
from ..base.spool import Spool
from ..options.settings import Settings
from .retouch import (Picture, as_light, premultiply, retouch, scaled_masks, scaled_size, to_levels,
                      unpremultiply)

# Clear pixels kept around the animation, so that a scaled sprite's edge filters cleanly.
BORDER = 2
EMPTY = Rectangle(0, 0, 0, 0)


def visible_bounds(pixels: Pixels) -> Rectangle:
    """Of alpha and light. Clear pixels must be all zero."""
    drawn = np.ascontiguousarray(pixels).view(np.uint32)[..., 0]
    rows, columns = np.flatnonzero(drawn.any(axis=1)), np.flatnonzero(drawn.any(axis=0))
    if not rows.size:
        return EMPTY
    top, left = int(rows[0]), int(columns[0])
    return Rectangle(left, top, int(columns[-1]) + 1 - left, int(rows[-1]) + 1 - top)


def _overlap(other: Rectangle, own: Rectangle) -> tuple[slice, ...]:
    """The part of an array that covers `own` which lies in `other` too."""
    return tuple(slice(max(start, 0), max(start + length, 0))
                 for start, length in ((other.y - own.y, other.height), (other.x - own.x, other.width)))


class Footage:
    """A source's frames at the clip's scale. A held frame is stored once."""

    def __init__(self, frames: Iterable[Frame], settings: Settings, scratch: Path) -> None:
        self.source_size = self.canvas = Size(0, 0)
        self.has_alpha = False
        self.source_has_light = False
        self.hides_art = False  # an empty frame at the start has a picture under its alpha
        self._may_keep_light = not settings.web and settings.alpha_mode != "straight"
        self.origins: list[str] = []
        self.durations: list[Fraction | None] = []
        self.segments: list[Segment] = []
        self.pivot: Point | None = None
        self.keys: list[Key] = []  # in the source's pixels
        self.source_area = EMPTY
        self._places: Places = {}
        self._pictures = Spool(scratch / "pictures")
        self._bounds: list[Rectangle] = []
        self._lit: list[bool] = []
        self._picture_of_frame: list[int] = []
        self._last_picture = (EMPTY, False, b"")
        self._running_segments: dict[str, int] = {}
        self.mask_names: tuple[str, ...] = ()
        self._masks = Spool(scratch / "masks")
        self._masks_of_frame: list[int] = []
        self._last_masks = b""
        for frame in frames:
            if not self.origins:
                self._set_canvas(frame, settings)
            self._check_size(frame)
            premultiplied = bool(settings.premultiplied if frame.premultiplied is None
                                 else frame.premultiplied)
            pixels = frame.pixels[self.source_area.window]
            if settings.additive:
                pixels, premultiplied = as_light(pixels, premultiplied), True
            self._store(retouch(pixels, premultiplied, self.canvas, settings.filter == "nearest"))
            self._store_masks(frame, settings.filter == "nearest")
            if self._bounds == [EMPTY]:
                self.hides_art |= bool((pixels != pixels[0, 0]).any())
            self._extend_segments(frame.segments, frame.loops)
            self._extend_keys(frame.places)
            self.origins.append(frame.origin)
            self.durations.append(frame.duration)
        ranks = {shape: rank for rank, shape in enumerate(self._places)}
        self.keys.sort(key=lambda key: ranks.get((key.kind, key.name), 0))  # slots are drawn in that order

    def __len__(self) -> int:
        return len(self.origins)

    def _set_canvas(self, frame: Frame, settings: Settings) -> None:
        self.source_size = size = Size.of(frame.pixels)
        self.source_area = crop = settings.crop or Rectangle(0, 0, *size)
        if crop.x + crop.width > size.width or crop.y + crop.height > size.height:
            raise EncodeError(f"{frame.origin} is {size}, so --crop {','.join(map(str, crop))} "
                              "reaches outside it; --crop takes X,Y,WIDTH,HEIGHT")
        self.canvas = scaled_size(crop.size, settings.scale, frame.pixel_aspect)
        pivot = settings.pivot or frame.pivot
        if isinstance(pivot, str):
            self.pivot = self.canvas.anchor(pivot)
        elif pivot:
            self.pivot = Point(*self.on_canvas(pivot))

    def _check_size(self, frame: Frame) -> None:
        size = Size.of(frame.pixels)
        if size != self.source_size:
            raise EncodeError(f"{frame.origin} is {size}, but {self.origins[0]} is {self.source_size}; "
                              "export every frame on the same canvas, or say where they meet, as with "
                              "--pivot bottom")
        if max(self.canvas) > MAX_SIDE:
            raise EncodeError(f"{frame.origin}: a clip cannot be {self.canvas}; "
                              f"use --scale to stay within {MAX_SIDE} pixels a side")
        if len(self) >= MAX_FRAMES:
            raise EncodeError(f"{frame.origin}: a clip has at most {MAX_FRAMES} frames; split the animation")

    def _store(self, retouched: Picture) -> None:
        pixels, has_light = retouched
        bounds = visible_bounds(pixels)
        picture = (bounds, has_light, np.ascontiguousarray(pixels[bounds.window]).tobytes())
        if not self._bounds or picture != self._last_picture:
            self._pictures.append(picture[2])
            self._lit.append(has_light)
            self.source_has_light |= has_light
            self._bounds.append(bounds)
            self._last_picture = picture
            self.has_alpha = self.has_alpha or bool(pixels[..., 3].min() < 255)
        self._picture_of_frame.append(len(self._bounds) - 1)

    def _store_masks(self, frame: Frame, nearest: bool) -> None:
        self.mask_names = frame.mask_names
        if frame.masks is not None:
            masks = scaled_masks(frame.masks[self.source_area.window], self.canvas, nearest).tobytes()
            if masks != self._last_masks:
                self._masks.append(masks)
                self._last_masks = masks
        self._masks_of_frame.append(len(self._masks) - 1)

    def _extend_segments(self, names: tuple[str, ...], loops: dict[str, int]) -> None:
        running = {}
        for name in names:
            running[name] = at = self._running_segments.get(name, len(self.segments))
            if at == len(self.segments):
                self.segments.append(Segment(name, len(self), 0, loops.get(name, 0)))
            self.segments[at] = self.segments[at]._replace(frame_count=self.segments[at].frame_count + 1)
        self._running_segments = running

    def _extend_keys(self, places: Places) -> None:
        self.keys += [Key(*shape, len(self), places.get(shape, ())) for shape in self._places | places
                      if places.get(shape, ()) != self._places.get(shape, ())]
        self._places = places

    def on_canvas(self, place: tuple[float, ...]) -> tuple[float, ...]:
        return move_place(place, self.source_area, Rectangle(0, 0, *self.canvas))

    def sheet_bytes(self) -> int:
        """As a sprite sheet: each picture trimmed, and packed with no waste. A held one is there once."""
        return sum(4 * bounds.width * bounds.height for bounds in self._bounds)

    @property
    def has_light(self) -> bool:
        """Whether the clip keeps it."""
        return self.source_has_light and self._may_keep_light

    def is_held(self, frame: int) -> bool:
        """Whether it looks the same as the frame before, and has the same masks."""
        return (frame > 0 and self._picture_of_frame[frame] == self._picture_of_frame[frame - 1]
                and self._masks_of_frame[frame] == self._masks_of_frame[frame - 1])

    def drawn_pictures(self) -> list[int]:
        """The frames that are neither held nor empty, or else the first."""
        return [frame for frame in range(len(self))
                if not self.is_held(frame) and self.bounds(frame) != EMPTY] or [0]

    def bounds(self, frame: int) -> Rectangle:
        return self._bounds[self._picture_of_frame[frame]]

    def trim(self, slots: Iterable[Rectangle] = ()) -> Rectangle:
        """What the clip has to store of the canvas."""
        drawn = [bounds for bounds in (*self._bounds, *slots) if bounds != EMPTY] or [EMPTY]
        # An even corner keeps art that was drawn on a 2-pixel grid in step with the chroma samples.
        left = max(min(bounds.x for bounds in drawn) - BORDER, 0) & ~1
        top = max(min(bounds.y for bounds in drawn) - BORDER, 0) & ~1
        right = min(max(bounds.x + bounds.width for bounds in drawn) + BORDER, self.canvas.width)
        bottom = min(max(bounds.y + bounds.height for bounds in drawn) + BORDER, self.canvas.height)
        return Rectangle(left, top, right - left, bottom - top)

    def pixels(self, frame: int, area: Rectangle) -> Pixels:
        """What to encode of the frame's part inside `area`, as rows of RGBA.

        Colour is straight, unless the clip has light. Light that it cannot keep becomes alpha.
        """
        source = self.source(frame, area)
        if source.has_light == self.has_light:
            return source.pixels
        planes = premultiply(source)
        planes[3] = planes.max(axis=0)
        return to_levels(np.moveaxis(planes if self.has_light else unpremultiply(planes), 0, 2))

    def masks(self, frame: int, area: Rectangle) -> list[Pixels]:
        stored = np.frombuffer(self._masks[self._masks_of_frame[frame]], np.uint8)
        return [mask[area.window] for mask in stored.reshape(-1, self.canvas.height, self.canvas.width)]

    def source(self, frame: int, area: Rectangle) -> Picture:
        """That part of the picture as the artist gave it: what quality is measured against."""
        picture, bounds = self._picture_of_frame[frame], self.bounds(frame)
        stored = np.frombuffer(self._pictures[picture], np.uint8).reshape(bounds.height, bounds.width, 4)
        if bounds == area:
            return Picture(stored, self._lit[picture])
        pixels = np.zeros((area.height, area.width, 4), np.uint8)
        pixels[_overlap(bounds, area)] = stored[_overlap(area, bounds)]
        return Picture(pixels, self._lit[picture])
