"""Settle a clip's timing, segments, events and key frames."""

from __future__ import annotations

from fractions import Fraction
from itertools import accumulate

from ..base.errors import EncodeError
from ..base.model import Event, Key, Loops, Segment, Timing
from ..options.settings import DEFAULT_RATE, Settings
from .footage import Footage

# A seek decodes every picture since the last key frame. Held frames take no decoding, so by default
# they do not count until the longer limit.
PICTURES_BETWEEN_KEYS = 60
FRAMES_BETWEEN_KEYS = 240


def settle_timing(durations: list[Fraction | None], segments: list[Segment], settings: Settings) -> Timing:
    rate = settings.fps
    lengths = [1 / rate if rate else duration or 1 / DEFAULT_RATE for duration in durations]
    for (first, last), seconds, within in settings.duration:
        whole = _span("a duration", within, max(first, last or 0), segments, len(lengths))
        for frame in range(first, whole.frame_count if last is None else last + 1):
            lengths[whole.first_frame + frame] = seconds
    constant = len(set(lengths)) == 1
    return Timing([Fraction(0), *accumulate(lengths)], 1 / lengths[0] if constant else None)


def _beyond(what: str, frame: int, frame_count: int, whole: str = "the clip") -> EncodeError:
    return EncodeError(f"{what} frame {frame}, but {whole} has frames 0 to {frame_count - 1}; "
                       "frames count from 0, whatever the files' numbers")


def _span(what: str, within: str | None, frame: int, segments: list[Segment], frame_count: int) -> Segment:
    """The segment that `frame` counts in, or else the whole clip. It must have that frame."""
    spans: dict[str | None, Segment] = {None: Segment("", 0, frame_count)}
    spans.update((segment.name, segment) for segment in segments)
    if within not in spans:
        known = ", ".join(segment.name for segment in segments) or "none"
        raise EncodeError(f"{what} is in segment {within!r}, but the segments are: {known}")
    if frame >= spans[within].frame_count:
        whole = f"segment {within!r}" if within else "the clip"
        raise _beyond(f"{what} is at", frame, spans[within].frame_count, whole)
    return spans[within]


def settle_segments(segments: list[Segment], frame_count: int) -> list[Segment]:
    names = set()
    for name, first, count, _ in segments:
        if name in names:
            raise EncodeError(f"two segments are named {name!r}; rename one")
        if first + count > frame_count:
            raise _beyond(f"segment {name!r} ends at", first + count - 1, frame_count)
        names.add(name)
    return sorted(segments, key=lambda segment: segment.first_frame)


def settle_loops(segments: list[Segment], loops: list[Loops]) -> list[Segment]:
    """Of two counts for one segment, the later stands."""
    names, times = [segment.name for segment in segments], dict(loops)
    if unknown := [name for name in times if name not in names]:
        raise EncodeError(f"loops are set for segment {unknown[0]!r}, but the segments are: "
                          f"{', '.join(names) or 'none'}")
    return [segment._replace(loops=times.get(segment.name, segment.loops)) for segment in segments]


def settle_events(events: list[Event], segments: list[Segment], frame_count: int) -> list[Event]:
    settled = [Event(name, _span(f"event {name!r}", within, frame, segments, frame_count).first_frame + frame)
               for name, frame, within in events]
    return sorted(dict.fromkeys(settled), key=lambda event: event.frame)


def settle_keys(old: list[Key], given: list[Key], segments: list[Segment], frame_count: int) -> list[Key]:
    """The given keys replace all old ones of their kind and name. Of two at one frame, the later counts."""
    replaced = {(key.kind, key.name) for key in given}
    settled = {}
    for kind, name, frame, place, within in [key for key in old if key[:2] not in replaced] + given:
        frame += _span(f"{kind} {name!r}", within, frame, segments, frame_count).first_frame
        settled[kind, name, frame] = Key(kind, name, frame, place)
    return in_order(list(settled.values()), old)


def in_order(keys: list[Key], old: list[Key]) -> list[Key]:
    """By kind, name and frame. Slots are drawn in their order, so they keep that of `old`, then their own."""
    slots = dict.fromkeys(key.name for key in old + keys if key.kind == "slot")
    ranks = {("slot", name): rank for rank, name in enumerate(slots)}
    return sorted(keys, key=lambda key: (key.kind, ranks.get((key.kind, key.name), 0), key.name, key.frame))


def place_key_frames(footage: Footage, segments: list[Segment], interval: int | None) -> list[int]:
    starts = {segment.first_frame for segment in segments}
    keys, pictures = [0], 1
    for frame in range(1, len(footage)):
        pictures += not footage.is_held(frame)
        too_far = frame - keys[-1] >= (interval or FRAMES_BETWEEN_KEYS)
        if frame in starts or too_far or pictures > (interval or PICTURES_BETWEEN_KEYS):
            keys.append(frame)
            pictures = 1
    return keys
