"""Turn a VAP video's slots into a clip's. Each of VAP's has a mask of its own, which is white where the app's
picture shows. A clip's slots share two covers, which are white where it does not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..base.errors import EncodeError
from ..base.model import MAX_MASKS, MAX_SLOTS, Pixels, Places, Rectangle, Size
from ..options.values import coordinate
from .atlases.names import Names
from .reading import Reading

COVER_NAMES = ("cover", "cover 2")
# A cover goes on this many pixels past its slot, so that no filter brings another value to the edge.
MARGIN = 12
NEAR = 6  # pixels; slots that are no further apart would blur into each other in one cover
EVEN = 8  # levels; a mask that varies no more is only an opacity, with the codec's noise
CLASH = 64  # levels


class Slot(NamedTuple):
    """In one frame."""

    name: str
    z: int
    area: Rectangle  # on the canvas
    mask: Rectangle | None  # in the video
    is_turned: bool  # the mask is stored a quarter turn counter-clockwise


def _rectangle(numbers: Any) -> Rectangle:
    return Rectangle(*(int(coordinate(str(number))) for number in numbers))


def read_slots(about: Any, path: Path, reading: Reading) -> dict[int, list[Slot]]:
    """By frame, from the bottom up. As in VAP's players, one that has no source is passed over."""
    tags = {str(source["srcId"]): str(source.get("srcTag") or "").strip("[] ") or f"slot {source['srcId']}"
            for source in about.get("src") or []}
    names: dict[tuple[str, int], str] = {}  # by source, and by how often its frame has shown that before
    frames, naming = {}, Names(path, "slot", reading)
    for frame in sorted(about.get("frame") or [], key=lambda frame: int(frame["i"])):
        slots, shown = [], Counter[str]()
        for slot in sorted(frame["obj"], key=lambda slot: int(slot.get("z", 0))):
            source, area = str(slot["srcId"]), _rectangle(slot["frame"])
            if source not in tags or min(area.size) < 1:
                continue
            if (source, shown[source]) not in names:
                names[source, shown[source]] = naming.unique(tags[source])
            if len(names) > MAX_SLOTS:
                raise EncodeError(f"{path} has more than the {MAX_SLOTS} slots that a clip can have; export "
                                  "it with fewer")
            slots.append(Slot(names[source, shown[source]], int(slot.get("z", 0)), area,
                              _rectangle(slot["mFrame"]) if "mFrame" in slot else None,
                              int(slot.get("mt", 0)) == 90))
            shown[source] += 1
        frames[int(frame["i"])] = slots
    return frames


def _grown(area: Rectangle, by: int) -> Rectangle:
    return Rectangle(area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by)


def _common(one: Rectangle, other: Rectangle) -> Rectangle | None:
    left, top = max(one.x, other.x), max(one.y, other.y)
    width = min(one.x + one.width, other.x + other.width) - left
    height = min(one.y + one.height, other.y + other.height) - top
    return Rectangle(left, top, width, height) if min(width, height) > 0 else None


def _are_near(one: Slot, other: Slot) -> bool:
    return bool(_common(_grown(one.area, NEAR), other.area))


def _neighbours_first(slots: list[Slot]) -> Iterator[Slot]:
    """In this order, taking a cover that no neighbour has finds a way with two if there is one."""
    waiting, done = slots[:], list[Slot]()
    while waiting:
        done.append(next((slot for slot in waiting if any(_are_near(slot, old) for old in done)), waiting[0]))
        waiting.remove(done[-1])
        yield done[-1]


class Covers:
    """Follows a video's frames, in order. The clip's first `taken` masks are the user's."""

    def __init__(self, frames: dict[int, list[Slot]], size: Size, taken: int,
                 warn: Callable[[str], None]) -> None:
        self._frames, self._canvas, self._taken, self._warn = frames, Rectangle(0, 0, *size), taken, warn
        heights: dict[str, list[int]] = {}
        for slots in frames.values():
            for slot in slots:
                heights.setdefault(slot.name, []).append(slot.z)
        self._order = sorted(heights, key=lambda name: sum(heights[name]) / len(heights[name]))
        masked = [[slot for slot in slots if slot.mask] for slots in frames.values()]
        meet = any(_are_near(*pair) for slots in masked for pair in combinations(slots, 2))
        room = MAX_MASKS - taken
        self.names = COVER_NAMES[:min(any(masked) + meet, room)]
        self._planes: dict[str, int] = {}  # that each slot was last in
        if any(masked) and not room:
            warn("has masks for its slots, and yours leave no room for them; the slots are drawn uncovered")
        if any(self._order.index(under.name) > self._order.index(over.name) and _common(under.area, over.area)
               for slots in frames.values() for under, over in combinations(slots, 2)):
            warn("has slots that change which is on top; a clip's keep one order, here the usual one")

    def frame(self, index: int, read_mask: Callable[[Slot], Pixels]) -> tuple[Places, Pixels | None]:
        """`read_mask` gives a slot's mask at the size of its area."""
        slots = self._frames.get(index, [])
        masks = {slot: read_mask(slot) for slot in slots if slot.mask and self.names}
        opacities = {slot: round(float(mask.mean()) / 255, 2) for slot, mask in masks.items()
                     if np.ptp(mask) <= EVEN}
        covers = {slot: ~mask for slot, mask in masks.items() if slot not in opacities}
        planes = self._share_out(list(covers))
        places: Places = {("slot", name): () for name in self._order}
        for slot in slots:
            left, top, width, height = slot.area
            right, bottom = left + width, top + height
            places["slot", slot.name] = (left, top, right, top, right, bottom, left, bottom,
                                         opacities.get(slot, 1),
                                         self._taken + planes[slot] + 1 if slot in planes else 0)
        return places, self._paint(covers, planes) if self.names else None

    def _share_out(self, slots: list[Slot]) -> dict[Slot, int]:
        planes: dict[Slot, int] = {}
        for slot in _neighbours_first(slots):
            uses = Counter(plane for other, plane in planes.items() if _are_near(slot, other))
            planes[slot] = self._planes[slot.name] = min(range(len(self.names)), key=lambda plane: (
                uses[plane], plane != self._planes.get(slot.name)))
        return planes

    def _paint(self, covers: dict[Slot, Pixels], planes: dict[Slot, int]) -> Pixels:
        """Each pixel takes the value of the nearest slot, and of several that it is in, the top one's."""
        painted = np.zeros((self._canvas.height, self._canvas.width, len(self.names)), np.uint8)
        padded = {slot: np.pad(cover, MARGIN, "edge") for slot, cover in covers.items()}

        def part(slot: Slot, area: Rectangle) -> Pixels:
            moved = area._replace(x=area.x - slot.area.x + MARGIN, y=area.y - slot.area.y + MARGIN)
            return padded[slot][moved.window]

        for reach in range(MARGIN, -1, -1):
            for slot in covers:
                if area := _common(_grown(slot.area, reach), self._canvas):
                    painted[..., planes[slot]][area.window] = part(slot, area)
        for under, over in combinations(covers, 2):
            area = _common(under.area, over.area) if planes[under] == planes[over] else None
            if area and abs(part(under, area).astype(np.int16) - part(over, area)).max() > CLASH:
                self._warn(f"has more slots that overlap than the clip has masks for; where {under.name!r} "
                           f"meets {over.name!r}, it takes that one's mask")
        return painted
