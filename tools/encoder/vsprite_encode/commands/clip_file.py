"""Read a finished clip, and write it again with other marks. Its pictures and sounds are only copied."""

from __future__ import annotations

import struct
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, chain, starmap
from pathlib import Path
from typing import NamedTuple

from ..base.errors import EncodeError
from ..base.model import Event, Point, Rectangle, Segment
from ..container import clusters, metadata, webm
from ..container.ebml import children, element, header, read_leaves, unsigned
from ..container.index import MAGIC, is_index_of
from ..container.metadata import CHAPTERS, TAG_PREFIX, TAGS
from .marks import Marks

CRC = 0xBF


@dataclass
class Clip:
    """A file's parts. Times are in seconds."""

    path: Path
    head: bytes = b""
    origin: int = 0  # in the file, of the positions below
    index: bytes = b""
    sections: dict[int, bytes] = field(default_factory=dict)  # the bodies of all but the clusters
    cluster_sizes: dict[int, int] = field(default_factory=dict)  # by their old positions
    tags: dict[str, str] = field(default_factory=dict)
    other_tags: list[bytes] = field(default_factory=list)
    starts: list[Fraction] = field(default_factory=list)  # with the end
    key_frames: set[int] = field(default_factory=set)
    tick: Fraction = Fraction(1, 1000)
    cluster_ticks: list[int] = field(default_factory=list)
    # If the clusters change as it is written: what each becomes, from its place and its bytes.
    revise: Callable[[int, bytes], bytes] = field(default=lambda _, cluster: cluster)
    revised_sizes: list[int] = field(default_factory=list)

    @property
    def frame_count(self) -> int:
        return len(self.starts) - 1

    @property
    def written_sizes(self) -> list[int]:
        return self.revised_sizes or list(self.cluster_sizes.values())

    @property
    def canvas(self) -> Rectangle:
        return Rectangle(0, 0, *map(int, self.tags["CANVAS"].split()))

    @property
    def trim(self) -> Rectangle:
        return Rectangle(*map(int, self.tags.get("TRIM", "").split() or self.canvas))

    @property
    def masks(self) -> tuple[str, ...]:
        return tuple(filter(None, self.tags.get("MASKS", "").split("\n")))

    @property
    def source_area(self) -> Rectangle:
        return Rectangle(*map(int, self.tags.get("SOURCE_AREA", "").split() or self.canvas))


class StoredBlock(NamedTuple):
    track: int
    offset: int  # from its cluster's time; in ticks, as is the duration
    duration: int
    is_key: bool
    packet: bytes


def as_number(data: bytes) -> int:
    return int.from_bytes(data, "big")


def as_text(data: bytes) -> str:
    return data.rstrip(b"\0").decode(errors="replace")


def bodies(body: bytes, wanted: int) -> list[bytes]:
    return [data for identifier, data in children(body) if identifier == wanted]


def track_entries(clip: Clip) -> list[dict[int, bytes]]:
    return [dict(children(track)) for track in bodies(clip.sections[webm.TRACKS], webm.TRACK_ENTRY)]


def read_block(identifier: int, body: bytes) -> StoredBlock | None:
    """None for any other child of a cluster."""
    if identifier not in (clusters.BLOCK_GROUP, clusters.SIMPLE_BLOCK):
        return None
    group = dict(children(body)) if identifier == clusters.BLOCK_GROUP else {}
    block = group.get(clusters.BLOCK, body)
    track, offset, flags = clusters.BLOCK_HEADER.unpack_from(block)
    is_key = clusters.REFERENCE_BLOCK not in group if group else bool(flags & clusters.KEY_FRAME_FLAG)
    return StoredBlock(track & 0x7F, offset, as_number(group.get(clusters.BLOCK_DURATION, b"")), is_key,
                       block[clusters.BLOCK_HEADER.size:])


def _read_sections(path: Path) -> Clip:
    clip = Clip(path)
    with path.open("rb") as file:
        if as_number(file.read(4)) != webm.EBML:
            raise ValueError("it is no WebM")
        file.seek(0)
        clip.head = element(*next(read_leaves(file, set())))
        file.seek(4, 1)  # the segment's ID; its size follows
        file.seek(8 - file.read(1)[0].bit_length(), 1)
        clip.origin = position = file.tell()
        for identifier, body in read_leaves(file, set()):
            if identifier == clusters.CLUSTER:
                clip.cluster_sizes[position - clip.origin] = file.tell() - position
            elif identifier == webm.VOID and body.startswith(MAGIC):
                clip.index = body
            elif identifier not in (webm.SEEK_HEAD, webm.VOID, CRC):
                clip.sections[identifier] = clip.sections.get(identifier, b"") + body
            position = file.tell()
    return clip


def read_clusters(clip: Clip) -> Iterator[bytes]:
    """One at a time, since a clip may be larger than memory."""
    with clip.path.open("rb") as file:
        for position, size in clip.cluster_sizes.items():
            file.seek(clip.origin + position)
            yield file.read(size)


def _read_tags(clip: Clip) -> None:
    for tag in bodies(clip.sections.get(TAGS, b""), metadata.TAG):
        kept = []
        for identifier, body in children(tag):
            simple = dict(children(body)) if identifier == metadata.SIMPLE_TAG else {}
            name = as_text(simple.get(metadata.TAG_NAME, b""))
            if name.startswith(TAG_PREFIX):
                clip.tags[name.removeprefix(TAG_PREFIX)] = as_text(simple.get(metadata.TAG_STRING, b""))
            elif identifier != CRC:
                kept.append((identifier, body))
        if metadata.SIMPLE_TAG in dict(kept):
            clip.other_tags.append(element(metadata.TAG, *(element(*child) for child in kept)))


def _read_times(clip: Clip) -> None:
    scale = as_number(dict(children(clip.sections[webm.INFO]))[webm.TIMESTAMP_SCALE])
    clip.tick = tick = Fraction(scale, 10**9)
    video = [number for track in track_entries(clip) if (number := as_number(track[webm.TRACK_NUMBER]))
             and webm.VIDEO in track][0]
    length = Fraction(0)
    for [(_, cluster)] in map(children, read_clusters(clip)):
        clip.cluster_ticks.append(base := as_number(bodies(cluster, clusters.TIMESTAMP)[0]))
        for block in filter(None, (read_block(*child) for child in children(cluster))):
            if block.track == video:
                if block.is_key:
                    clip.key_frames.add(len(clip.starts))
                clip.starts.append((base + block.offset) * tick)
                length = block.duration * tick
    clip.starts.append(clip.starts[-1] + (length or clip.starts[-1] - clip.starts[-2:][0] or Fraction(1, 30)))
    if "FRAME_RATE" in clip.tags:
        exact = [frame / Fraction(clip.tags["FRAME_RATE"]) for frame in range(len(clip.starts))]
        if all(abs(one - other) <= 2 * tick for one, other in zip(exact, clip.starts)):
            clip.starts = exact
            return
    # Chapters have finer times than blocks. Of those that start together, the earliest is exact.
    times = [atom[edge] for atom in _atoms(clip) for edge in (metadata.CHAPTER_START, metadata.CHAPTER_END)
             if edge in atom]
    for time in sorted(times, key=as_number, reverse=True):
        frame, seconds = _nearest_boundary(clip, time), Fraction(as_number(time), 10**9)
        if abs(seconds - clip.starts[frame]) < tick:
            clip.starts[frame] = seconds


def _atoms(clip: Clip) -> list[dict[int, bytes]]:
    return [dict(children(atom))
            for edition in bodies(clip.sections.get(CHAPTERS, b""), metadata.EDITION_ENTRY)[:1]
            for atom in bodies(edition, metadata.CHAPTER_ATOM)]


def _nearest_boundary(clip: Clip, nanoseconds: bytes) -> int:
    time = Fraction(as_number(nanoseconds), 10**9)
    after = min(bisect_left(clip.starts, time), len(clip.starts) - 1)
    return after - (after > 0 and time - clip.starts[after - 1] <= clip.starts[after] - time)


def _segments(clip: Clip) -> list[Segment]:
    """As the library reads them."""
    atoms, loops = _atoms(clip), metadata.parse_loops(clip.tags.get("LOOPS", ""))
    firsts = [_nearest_boundary(clip, atom[metadata.CHAPTER_START]) for atom in atoms]
    count, segments = len(clip.starts) - 1, {}
    for atom, first in zip(atoms, firsts):
        display = dict(children(atom.get(metadata.CHAPTER_DISPLAY, b"")))
        name = as_text(display.get(metadata.CHAPTER_STRING, b""))
        end = min((later for later in firsts if later > first), default=count)
        end = _nearest_boundary(clip, atom[metadata.CHAPTER_END]) if metadata.CHAPTER_END in atom else end
        if name and first < count and name not in segments:
            segments[name] = Segment(name, first, max(end - first, 1), loops.get(name, 0))
    return list(segments.values())


def _moved_cues(body: bytes, places: dict[int, int]) -> bytes:
    parts = []
    for identifier, data in children(body):
        if identifier in (webm.CUE_POINT, webm.CUE_POSITIONS):
            parts.append(element(identifier, _moved_cues(data, places)))
        elif identifier == webm.CUE_CLUSTER:
            parts.append(unsigned(identifier, places[as_number(data)], len(data)))
        elif identifier != CRC:
            parts.append(element(identifier, data))
    return b"".join(parts)


def _cues(clip: Clip, first_cluster: int) -> bytes:
    if webm.CUES not in clip.sections:
        return b""
    places = dict(zip(clip.cluster_sizes, accumulate(clip.written_sizes, initial=first_cluster)))
    return element(webm.CUES, _moved_cues(clip.sections[webm.CUES], places))


def _assemble(clip: Clip, segments: list[Segment], tags: dict[str, str]) -> Iterator[bytes]:
    front = {identifier: element(identifier, body) for identifier, body in clip.sections.items()
             if identifier not in (CHAPTERS, TAGS, webm.CUES)}
    front |= {CHAPTERS: metadata.chapters(segments, clip.starts)} if segments else {}
    front[TAGS] = metadata.tags(tags, *clip.other_tags)
    last = [webm.CUES] if webm.CUES in clip.sections else []
    position = len(webm.seek_head(dict.fromkeys([*front, *last], 0)))
    positions: dict[int, int] = {}
    for identifier, data in front.items():
        positions[identifier] = position
        position += len(data)
    cluster_bytes = sum(clip.written_sizes)
    index = element(webm.VOID, clip.index) if clip.index else b""
    cues = _cues(clip, position + len(index))
    if not is_index_of(clip.index, cluster_bytes + len(cues)):  # another tool has changed the clip
        index, cues = b"", _cues(clip, position)
    position += len(index) + cluster_bytes
    return chain([clip.head, header(webm.SEGMENT, position + len(cues)),
                  webm.seek_head(positions | dict.fromkeys(last, position)), *front.values(), index],
                 starmap(clip.revise, enumerate(read_clusters(clip))), [cues])


def read_marks(clip: Clip) -> Marks:
    lines = [line.strip().partition(" ") for line in clip.tags.get("EVENTS", "").split("\n") if line.strip()]
    keys = [key for kind, tag in metadata.KEY_TAGS.items()
            for key in metadata.parse_keys(clip.tags.get(tag, ""), kind)]
    pivot = clip.tags.get("PIVOT", "").split()
    return Marks(_segments(clip), [Event(name, int(frame)) for frame, _, name in lines], keys,
                 Point(float(pivot[0]), float(pivot[1])) if pivot else None, clip.masks)


def with_marks(clip: Clip, marks: Marks) -> Iterator[bytes]:
    """The pieces of the file that has these marks instead."""
    tags = clip.tags | marks.tags()
    if tags["VERSION"] == "1.0":
        tags["VERSION"] = metadata.FORMAT_VERSION
    return _assemble(clip, marks.segments, tags)


def read_clip(path: Path) -> Clip:
    """Nothing else here fails on a clip that this returns."""
    try:
        clip = _read_sections(path)
        _read_tags(clip)
        if clip.tags.get("VERSION", "").partition(".")[0] != "1":
            raise EncodeError(f"{path} is no clip of this vsprite-encode; encode it with the events "
                              "that you want")
        _read_times(clip)
        with_marks(clip, read_marks(clip).moved(clip.canvas, clip.source_area).moved(clip.trim, clip.trim))
    except (ValueError, TypeError, LookupError, ZeroDivisionError, struct.error) as error:
        cause = error if type(error) is ValueError else "a part is missing or broken"
        raise EncodeError(f"{path} cannot be edited ({cause}); encode it again") from None
    return clip


def is_clip(path: Path) -> bool:
    try:
        return bool(read_clip(path))
    except EncodeError:
        return False
