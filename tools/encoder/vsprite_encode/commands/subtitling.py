"""Read a finished clip's subtitles, and give it others. They go in last, so a change needs no encoding."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ..base.errors import EncodeError
from ..base.model import Cue, Subtitles
from ..container import clusters, webm
from ..container.clusters import Block
from ..container.ebml import children, element, unsigned
from ..container.index import with_cues
from .clip_file import CRC, Clip, as_number, as_text, bodies, read_block, read_clusters, track_entries
from .fingerprints import digest

MAX_BLOCK_TICKS = 32767  # from the start of its cluster
# Other tools write these, and other blocks would make them wrong.
CLUSTER_POSITION, PREVIOUS_SIZE, CUE_RELATIVE_POSITION, CUE_BLOCK_NUMBER = 0xA7, 0xAB, 0xF0, 0x5378
STALE = {CRC, CLUSTER_POSITION, PREVIOUS_SIZE, CUE_RELATIVE_POSITION, CUE_BLOCK_NUMBER}


def _entries(clip: Clip) -> dict[int, dict[int, bytes]]:
    """By number, the tracks of the kind that the encoder writes. Any other is left as it is."""
    return {as_number(entry[webm.TRACK_NUMBER]): entry for entry in track_entries(clip)
            if as_text(entry.get(webm.CODEC_ID, b"")) == webm.SUBTITLES_CODEC}


def read_subtitles(clip: Clip) -> list[Subtitles]:
    """The default track comes first."""
    entries = _entries(clip)
    cues: dict[int, list[Cue]] = {number: [] for number in entries}
    for [(_, cluster)] in map(children, read_clusters(clip) if entries else ()):
        base = as_number(bodies(cluster, clusters.TIMESTAMP)[0])
        for block in filter(None, (read_block(*child) for child in children(cluster))):
            if block.track in cues:
                _, settings, text = (*as_text(block.packet).split("\n", 2), "", "")[:3]
                start = base + block.offset
                cues[block.track].append(Cue(start * clip.tick, (start + block.duration) * clip.tick, text,
                                             settings))
    order = sorted(entries.items(), key=lambda item: not as_number(item[1].get(webm.FLAG_DEFAULT, b"\1")))
    return [Subtitles(as_text(entry.get(webm.LANGUAGE_BCP47, b"") or entry.get(webm.LANGUAGE, b"eng")),
                      as_text(entry.get(webm.NAME, b"")), cues[number],
                      bool(as_number(entry.get(webm.FLAG_FORCED, b"")))) for number, entry in order]


def _cue_blocks(clip: Clip, tracks: dict[int, Subtitles]) -> list[tuple[Block, int]]:
    """In the order of the file, each with its duration."""
    def ticks(seconds: Fraction) -> int:
        return int(min(seconds, clip.starts[-1]) / clip.tick + Fraction(1, 2))

    blocks = [(Block(ticks(cue.start), number, f"\n{cue.settings}\n{cue.text}".encode(), True,
                     unsigned(clusters.BLOCK_DURATION, duration)), duration)
              for number, track in tracks.items() for cue in track.cues
              if (duration := ticks(cue.end) - ticks(cue.start)) > 0]
    return sorted(blocks, key=lambda pair: pair[0][:2])


def _revised_cluster(data: bytes, dropped: set[int], added: list[Block]) -> bytes:
    """A cue that is too late for the cluster gets one of its own, which goes again with the cue."""
    [(_, body)] = children(data)
    base = as_number(bodies(body, clusters.TIMESTAMP)[0])
    near = [cue for cue in added if cue.time_ms - base <= MAX_BLOCK_TICKS]
    waiting, parts, has_blocks = near[::-1], [], bool(near)
    for identifier, child in children(body):
        block = read_block(identifier, child)
        if identifier in STALE or (block and block.track in dropped):
            continue
        while block and waiting and waiting[-1].time_ms < base + block.offset:
            parts.append(waiting.pop().element(base))
        parts.append(element(identifier, child))
        has_blocks |= bool(block)
    parts += [cue.element(base) for cue in reversed(waiting)]
    return b"".join([element(clusters.CLUSTER, *parts) if has_blocks else b"", *(
        element(clusters.CLUSTER, unsigned(clusters.TIMESTAMP, cue.time_ms), cue.element(cue.time_ms))
        for cue in added[len(near):])])


def _seek_table(body: bytes, dropped: set[int]) -> bytes:
    """Matroska's Cues, without those of the tracks that are gone."""
    points = []
    for point in bodies(body, webm.CUE_POINT):
        places = [element(webm.CUE_POSITIONS, *(element(*child) for child in children(place)
                                                if child[0] not in STALE))
                  for place in bodies(point, webm.CUE_POSITIONS)
                  if as_number(b"".join(bodies(place, webm.CUE_TRACK))) not in dropped]
        if places:
            time = element(webm.CUE_TIME, *bodies(point, webm.CUE_TIME))
            points.append(element(webm.CUE_POINT, time, *places))
    return b"".join(points)


def with_subtitles(clip: Clip, tracks: list[Subtitles]) -> Clip:
    """For `with_marks` to write. With no tracks it gives back the very clip that never had any."""
    dropped = set(_entries(clip))
    if not dropped and not tracks:
        return clip
    kept = {number: body for body in bodies(clip.sections[webm.TRACKS], webm.TRACK_ENTRY)
            if (number := as_number(bodies(body, webm.TRACK_NUMBER)[0])) not in dropped}
    numbered = dict(enumerate(tracks, max(kept) + 1))
    if max(numbered, default=0) >= clusters.TRACK_MARKER - 1:
        raise EncodeError(f"{clip.path} has too many tracks for more subtitles; encode it again")
    sections = clip.sections | {webm.TRACKS: b"".join([
        *(element(webm.TRACK_ENTRY, body) for body in kept.values()),
        *(webm.subtitle_track(number, track, track is tracks[0]) for number, track in numbered.items())])}
    if webm.CUES in sections:
        sections[webm.CUES] = _seek_table(sections[webm.CUES], dropped)
    blocks = _cue_blocks(clip, numbered)
    added: dict[int, list[Block]] = defaultdict(list)
    for block, _ in blocks:
        added[max(bisect_right(clip.cluster_ticks, block.time_ms) - 1, 0)].append(block)

    def revise(place: int, data: bytes) -> bytes:
        return _revised_cluster(data, dropped, added[place])

    sizes = [len(revise(place, data)) for place, data in enumerate(read_clusters(clip))]
    index = with_cues(clip.index, list(clip.cluster_sizes.values()), sizes, blocks if tracks else None)
    return replace(clip, sections=sections, index=index, revise=revise, revised_sizes=sizes)


def subtitles_digest(tracks: list[Subtitles]) -> str:
    return digest([ascii(tracks).encode()]) if tracks else ""


def subtitles_summary(tracks: list[Subtitles]) -> dict[str, Any]:
    return {"subtitles": [{"name": track.name, "language": track.language, "cue_count": len(track.cues),
                           "default": track is tracks[0]} for track in tracks]}
