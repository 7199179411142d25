"""Settle a clip's slots: their covers, the limits on them, and the part of the canvas that they need."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from ..base.errors import EncodeError
from ..base.model import MAX_SLOTS, Cover, Key, Rectangle, Size, cover_number

FLAT = 1e-3  # square pixels; a corner that turns by less is straight


def _drawn(keys: Iterable[Key]) -> list[Key]:
    return [key for key in keys if key.kind == "slot" and key.place]


def _names(keys: Iterable[Key]) -> list[str]:
    return list(dict.fromkeys(key.name for key in keys if key.kind == "slot"))


def with_covers(keys: list[Key], covers: Iterable[Cover], masks: Sequence[str]) -> list[Key]:
    """Of two covers of one slot, the later counts."""
    numbers, names = {}, _names(keys)
    for slot, mask in dict(covers).items():
        if slot not in names:
            raise EncodeError(f"there is no slot {slot!r} to cover; the slots are: "
                              f"{', '.join(names) or 'none'}")
        try:
            numbers[slot] = cover_number(mask, masks)
        except ValueError as error:
            raise EncodeError(f"slot {slot!r}: {error}") from None
    return [key._replace(place=(*key.place[:-1], numbers[key.name]))
            if key.kind == "slot" and key.place and key.name in numbers else key for key in keys]


def renumbered(keys: list[Key], old: Sequence[str], new: Sequence[str]) -> list[Key]:
    """For a clip with other masks. A cover follows its mask's name, or else keeps its number."""
    numbers: dict[tuple[float, ...], int] = {(number,): new.index(name) + 1
                                             for number, name in enumerate(old, 1) if name in new}
    return [key._replace(place=(*key.place[:9], numbers[key.place[9:]])) if key.place[9:] in numbers else key
            for key in keys]


def _is_twisted(place: tuple[float, ...]) -> bool:
    """Whether the way round its corners turns both left and right."""
    x, y = place[0:8:2], place[1:8:2]
    turns = [(x[at - 1] - x[at - 2]) * (y[at] - y[at - 1]) - (y[at - 1] - y[at - 2]) * (x[at] - x[at - 1])
             for at in range(4)]
    return min(turns) < -FLAT and max(turns) > FLAT


def twists(keys: Iterable[Key]) -> dict[str, str]:
    """A message for each slot that has a quad which draws nothing, though it has an area."""
    return {key.name: f"slot {key.name!r} is not convex at frame {key.frame}, so it draws nothing there; its "
                      "corners go round: top left, top right, bottom right, bottom left"
            for key in reversed(_drawn(keys)) if _is_twisted(key.place)}


def _bounds(key: Key, canvas: Size) -> Rectangle | None:
    """Of its part of the canvas."""
    (left, right), (top, bottom) = (
        (max(math.floor(round(min(numbers), 3)), 0), min(math.ceil(round(max(numbers), 3)), side))
        for numbers, side in zip((key.place[0:8:2], key.place[1:8:2]), canvas))
    return Rectangle(left, top, right - left, bottom - top) if left < right and top < bottom else None


def slot_bounds(keys: Iterable[Key], canvas: Size) -> list[Rectangle]:
    return [bounds for key in _drawn(keys) if (bounds := _bounds(key, canvas))]


def check_slots(keys: list[Key], masks: Sequence[str], canvas: Size, trim: Rectangle) -> None:
    if len(names := _names(keys)) > MAX_SLOTS:
        raise EncodeError(f"a clip has at most {MAX_SLOTS} slots, and this has {len(names)}; leave some out")
    convex = {key.name for key in _drawn(keys) if not _is_twisted(key.place)}
    for name, message in twists(keys).items():
        if name not in convex:
            raise EncodeError(message)
    for key in _drawn(keys):
        if key.place[-1] > len(masks):
            raise EncodeError(f"slot {key.name!r} is covered by mask {key.place[-1]:g}, but the masks are: "
                              f"{', '.join(masks) or 'none'}")
        own = _bounds(key, canvas)
        if own and not all(0 <= own[axis] - trim[axis] <= trim[axis + 2] - own[axis + 2] for axis in (0, 1)):
            raise EncodeError(f"slot {key.name!r} reaches outside the part of the canvas that the clip "
                              f"stores at frame {key.frame}, and would be cut off; put it in the settings, "
                              "and encode the clip again")
