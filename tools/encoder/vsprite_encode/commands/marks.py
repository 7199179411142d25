"""A clip's marks: what it says of its frames that needs no encoding to change."""

from __future__ import annotations

from itertools import chain
from typing import Any, NamedTuple

from ..base.console import Console
from ..base.model import Description, Event, Key, Point, Rectangle, Segment, move_place
from ..coding.slots import twists
from ..coding.timeline import in_order
from ..container import metadata
from ..sources.tracks import FIELDS, KINDS

LIBRARY_MAX_TAG_BYTES = 1_000_000


def _fields(key: Key, masks: tuple[str, ...]) -> dict[str, Any]:
    """As `vsprite info --json` has them."""
    numbers = [round(number, 4) for number in key.place]
    if key.kind == "slot" and numbers:
        return {"corners": [numbers[at:at + 2] for at in range(0, 8, 2)], "opacity": numbers[8],
                "cover": dict(enumerate(masks, 1)).get(int(numbers[9]))}
    return dict(zip(FIELDS[key.kind], numbers)) or {"absent": True}


def _place(kind: str, fields: dict[str, Any], masks: tuple[str, ...]) -> tuple[float, ...]:
    if "corners" in fields:
        return (*chain(*fields["corners"]), fields["opacity"], (None, *masks).index(fields["cover"]))
    return tuple(fields[name] for name in FIELDS[kind] if name in fields)


class Marks(NamedTuple):
    segments: list[Segment]
    events: list[Event]
    keys: list[Key]
    pivot: Point | None
    masks: tuple[str, ...] = ()  # which its slots' covers count in

    @classmethod
    def of(cls, clip: Description) -> Marks:
        return cls(clip.segments, clip.events, clip.keys, clip.pivot, clip.layout.masks)

    @classmethod
    def from_summary(cls, summary: dict[str, Any]) -> Marks:
        masks = tuple(summary.get("masks", []))
        keys = [Key(kind, key["name"], key["frame"], _place(kind, key, masks))
                for title, kind in KINDS.items() for key in summary.get(title, [])]
        return cls([Segment(**segment) for segment in summary["segments"]],
                   [Event(**event) for event in summary["events"]], keys,
                   summary["pivot"] and Point(**summary["pivot"]), masks)

    def summary(self) -> dict[str, Any]:
        shapes = {title: [{"name": key.name, "frame": key.frame, **_fields(key, self.masks)}
                          for key in in_order(self.keys, []) if key.kind == kind]
                  for title, kind in KINDS.items()}
        return {"segments": [segment._asdict() for segment in self.segments],
                "events": [{"name": event.name, "frame": event.frame} for event in self.events], **shapes,
                "masks": list(self.masks), "pivot": self.pivot and self.pivot._asdict()}

    def tags(self) -> dict[str, str]:
        return {"EVENTS": metadata.events_text(self.events), "PIVOT": metadata.numbers_text(self.pivot),
                "LOOPS": metadata.loops_text(self.segments),
                **{tag: metadata.keys_text(self.keys, kind) for kind, tag in metadata.KEY_TAGS.items()}}

    def warn_of_faults(self, console: Console) -> None:
        for message in twists(self.keys).values():
            console.warn(message)
        if sum(len(text.encode()) for text in self.tags().values()) > LIBRARY_MAX_TAG_BYTES:
            console.warn("the clip has so many keys and events that the game must raise the library's "
                         "max_metadata_bytes to play it")

    def moved(self, old: Rectangle, new: Rectangle) -> Marks:
        return self._replace(keys=[key._replace(place=move_place(key.place, old, new)) for key in self.keys],
                             pivot=self.pivot and Point(*move_place(self.pivot, old, new)))
