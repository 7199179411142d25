"""Carry the changes that --edit made to a batch's clip over to the clip that replaces it."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..base.console import Console
from ..base.errors import EncodeError
from ..base.model import Loops, Segment, Size, Subtitles
from ..coding import slots, timeline
from .clip_file import Clip, read_marks
from .marks import Marks
from .subtitling import read_subtitles, subtitles_digest

SAME_PLACE = 0.011  # pixels or degrees; --save-settings rounds to hundredths

Name = tuple[str, str]  # a kind of mark, and a name


class History(NamedTuple):
    """The marks that the source gave a clip, and those that the last batch saw in it."""

    given: Marks
    seen: Marks


def _by_name(marks: Marks, canvas: Size) -> dict[Name, list[Any]]:
    """A summary does not tell a pivot at the centre from none, so neither does this."""
    named: dict[Name, list[Any]] = {}
    for segment in marks.segments:
        named["segment", segment.name] = [segment._replace(loops=0)]
        if segment.loops:
            named["count of loops for", segment.name] = [Loops(segment.name, segment.loops)]
    for event in marks.events:
        named.setdefault(("event", event.name), []).append(event)
    for key in marks.keys:
        named.setdefault((key.kind, key.name), []).append(key)
    if marks.pivot and not _agree(marks.pivot, canvas.anchor("center")):
        named["pivot", ""] = [marks.pivot]
    return named


def _agree(one: Any, other: Any) -> bool:
    if isinstance(one, (list, tuple)) and isinstance(other, (list, tuple)):
        return len(one) == len(other) and all(map(_agree, one, other))
    if isinstance(one, (int, float)) and isinstance(other, (int, float)):
        return abs(one - other) < SAME_PLACE
    return bool(one == other)


def are_same(one: Marks, other: Marks, canvas: Size) -> bool:
    return _agree(*(sorted(_by_name(marks, canvas).items()) for marks in (one, other)))


def _followed(frame: int, old: list[Segment], new: list[Segment]) -> int:
    """A frame keeps its place in the shortest of the source's segments that it was in."""
    firsts = {segment.name: segment.first_frame for segment in new}
    around = [segment for segment in old if 0 <= frame - segment.first_frame < segment.frame_count
              and segment.name in firsts]
    shortest = min(around, key=lambda segment: segment.frame_count, default=None)
    return frame + (firsts[shortest.name] - shortest.first_frame if shortest else 0)


def keep_edits(old: Clip, history: History, new: Clip, console: Console) -> Marks:
    """The marks of `new`, with each that was edited in `old`, unless the source has changed it since."""
    fresh = read_marks(new)

    def carried(marks: Marks) -> dict[Name, list[Any]]:
        """In the new clip's pixels and frames."""
        def follow(frame: int) -> int:
            # With as many frames as before, only the segments' bounds were moved, and no picture.
            return frame if old.frame_count == new.frame_count else _followed(
                frame, history.given.segments, fresh.segments)

        named = _by_name(marks, old.canvas.size)
        marks = marks._replace(pivot=named.get(("pivot", ""), [None])[0])
        marks = marks._replace(keys=slots.renumbered(marks.keys, old.masks, new.masks))
        marks = marks.moved(old.canvas, old.source_area).moved(new.source_area, new.canvas)
        return _by_name(Marks([each._replace(first_frame=follow(each.first_frame))
                               for each in marks.segments],
                              [event._replace(frame=follow(event.frame)) for event in marks.events],
                              [key._replace(frame=follow(key.frame)) for key in marks.keys], marks.pivot),
                        new.canvas.size)

    given, seen, edited = map(carried, (history.given, history.seen, read_marks(old)))
    merged, has_edits = _by_name(fresh, new.canvas.size), False
    for name in {**given, **edited}:
        was, edit, now = given.get(name, []), edited.get(name, []), merged.get(name, [])
        what = f"{name[0]} {name[1]!r}" if name[1] else name[0]
        if _agree(edit, was) or _agree(edit, now):
            continue
        if _agree(now, was):
            merged[name], has_edits = edit, True
        elif _agree(edit, seen.get(name, [])):
            console.warn(f"its {what} was edited, and the source has changed it since, which now counts")
        else:
            raise EncodeError(f"its {what} was changed both by --edit and in the source or its settings; "
                              "make the two agree, or delete the clip to drop its edits")
    return _settled(merged, new) if has_edits else fresh


def keep_edited_subtitles(old: Clip, given_then: str, given_now: str) -> list[Subtitles] | None:
    """Those of `old`, if they were edited. The digests are of what the source gave it, and gives now."""
    tracks = read_subtitles(old)
    if subtitles_digest(tracks) in (given_then, given_now):
        return None
    if given_now != given_then:
        raise EncodeError("its subtitles were changed both by --edit and in the source or its settings; make "
                          "the two agree, or delete the clip to drop its edits")
    return tracks


def _settled(named: dict[Name, list[Any]], clip: Clip) -> Marks:
    def all_of(*kinds: str) -> list[Any]:
        return [mark for (kind, _), marks in named.items() if kind in kinds for mark in marks]

    frame_count = clip.frame_count
    try:
        keys = timeline.settle_keys([], all_of("point", "box", "slot"), [], frame_count)
        slots.check_slots(keys, clip.masks, clip.canvas.size, clip.trim)
        loops = [each for each in all_of("count of loops for") if named.get(("segment", each.segment))]
        return Marks(timeline.settle_loops(timeline.settle_segments(all_of("segment"), frame_count), loops),
                     timeline.settle_events(all_of("event"), [], frame_count), keys,
                     next(iter(all_of("pivot")), None), clip.masks)
    except EncodeError as error:
        raise EncodeError(f"an edit no longer fits the source: {str(error).partition(';')[0]}; change it "
                          "with --edit, or delete the clip to drop its edits") from None
