"""A clip's Chapters and Tags (docs/format.md)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction

from ..base.model import FOREVER, Description, Event, Key, Segment
from .ebml import element, text, unsigned
from .index import Chunking

FORMAT_VERSION = "1.3"
LIGHT_FLOOR = 1  # levels; the codec leaves about this much noise where light has been
MIN_MARKS_ROOM = 256
TRACK_OVERHEAD_BYTES, CUE_OVERHEAD_BYTES = 128, 36
KEY_TAGS = {"point": "POINTS", "box": "BOXES", "slot": "SLOTS"}
KEY_NUMBERS = {"point": 3, "box": 4, "slot": 10}
TAG_PREFIX = "VSPRITE_"

# Element IDs, from the Matroska specification.
CHAPTERS, EDITION_ENTRY, CHAPTER_ATOM, CHAPTER_UID = 0x1043A770, 0x45B9, 0xB6, 0x73C4
CHAPTER_START, CHAPTER_END, CHAPTER_DISPLAY, CHAPTER_STRING = 0x91, 0x92, 0x80, 0x85
TAGS, TAG, TARGETS, SIMPLE_TAG, TAG_NAME, TAG_STRING = 0x1254C367, 0x7373, 0x63C0, 0x67C8, 0x45A3, 0x4487


def chapters(segments: list[Segment], starts: list[Fraction]) -> bytes:
    """ffmpeg drops a chapter that starts no later than the one before, so equal starts go 1 ns apart."""
    earlier: Counter[int] = Counter()
    atoms = []
    for number, (name, first, count, _) in enumerate(segments, 1):
        atoms.append(element(
            CHAPTER_ATOM, unsigned(CHAPTER_UID, number),
            unsigned(CHAPTER_START, round(starts[first] * 10**9) + earlier[first]),
            unsigned(CHAPTER_END, round(starts[first + count] * 10**9)),
            element(CHAPTER_DISPLAY, text(CHAPTER_STRING, name))))
        earlier[first] += 1
    return element(CHAPTERS, element(EDITION_ENTRY, *atoms)) if atoms else b""


def numbers_text(numbers: tuple[float, ...] | None) -> str:
    return " ".join(f"{number:.4f}".rstrip("0").rstrip(".") for number in numbers or ())


def events_text(events: Iterable[Event]) -> str:
    return "\n".join(f"{event.frame} {event.name}" for event in events)


def loops_text(segments: Iterable[Segment]) -> str:
    return "\n".join(f"{'*' if loops == FOREVER else loops} {name}" for name, *_, loops in segments if loops)


def parse_loops(lines: str) -> dict[str, int]:
    pairs = (line.strip().split(None, 1) for line in lines.split("\n") if line.strip())
    return {name: FOREVER if times == "*" else int(times) for times, name in pairs}


def keys_text(keys: Iterable[Key], kind: str) -> str:
    return "\n".join(f"{key.frame} {numbers_text(key.place) or '-'} {key.name}" for key in keys
                     if key.kind == kind)


def parse_keys(lines: str, kind: str) -> Iterator[Key]:
    for line in filter(str.strip, lines.split("\n")):
        count = 1 if line.split()[1] == "-" else KEY_NUMBERS[kind]
        frame, *numbers, name = line.strip().split(None, count + 1)
        yield Key(kind, name, int(frame), tuple(float(number) for number in numbers if number != "-"))


def tag_values(clip: Description) -> dict[str, str]:
    """By their names without the prefix. An empty value stands for no tag."""
    rate = clip.timing.rate
    return {
        "VERSION": FORMAT_VERSION,
        "CANVAS": numbers_text(clip.canvas),
        "TRIM": numbers_text(clip.trim),
        "STORED_SIZE": numbers_text(clip.layout.enlarged and clip.layout.size),
        "FRAME_RATE": f"{rate.numerator}/{rate.denominator}" if rate else "",
        "ALPHA_MODE": "premultiplied" if clip.layout.premultiplied else "straight",
        "ALPHA_SNAP": numbers_text(clip.snap),
        "LIGHT": str(0 if clip.layout.rgb else LIGHT_FLOOR) if clip.layout.has_light else "",
        "MASKS": "\n".join(clip.layout.masks),
        "PIVOT": numbers_text(clip.pivot),
        "FRAME_COUNT": str(clip.frame_count),
        "EVENTS": events_text(clip.events),
        "LOOPS": loops_text(clip.segments),
        **{tag: keys_text(clip.keys, kind) for kind, tag in KEY_TAGS.items()},
        "SOURCE_AREA": numbers_text(clip.source_area) if clip.source_area != (0, 0, *clip.canvas) else "",
    }


def marks_bytes(clip: Description) -> int:
    """What the tags of its events, loops, keys and pivot take."""
    values = tag_values(clip)
    marks = ["EVENTS", "LOOPS", "PIVOT", *KEY_TAGS.values()]
    return len(tags(values)) - len(tags(values | dict.fromkeys(marks, "")))


def _most_subtitle_bytes(clip: Description, max_size: int) -> int:
    copies = 2 if max_size > Chunking().unindexed_bytes else 1  # the stored index has each cue too
    return sum(TRACK_OVERHEAD_BYTES + len(track.name.encode())
               + copies * sum(CUE_OVERHEAD_BYTES + len((cue.settings + cue.text).encode())
                              for cue in track.cues)
               for track in clip.subtitles)


def marks_room(clip: Description, max_size: int) -> int:
    """What a size limit sets aside for those and the subtitles: in steps, so few changes move the quality."""
    step = max(max_size // 100, MIN_MARKS_ROOM)
    return ((marks_bytes(clip) + _most_subtitle_bytes(clip, max_size)) // step + 1) * step


def tags(values: dict[str, str], *other_tags: bytes) -> bytes:
    return element(TAGS, element(TAG, element(TARGETS), *(
        element(SIMPLE_TAG, text(TAG_NAME, TAG_PREFIX + name), text(TAG_STRING, value))
        for name, value in sorted(values.items()) if value)), *other_tags)
