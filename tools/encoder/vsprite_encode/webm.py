"""Join a colour and an alpha stream into a WebM file with vsprite's tags (docs/format.md)."""

from __future__ import annotations

import shutil
import struct
import tempfile
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import IO

from .ebml import element, header, read_leaves, real, signed, text, unsigned
from .metadata import CHAPTERS, TAGS, chapters, tag_values, tags
from .model import Description
from .spool import Spool

APPLICATION = "vsprite-encode"
MAX_CLUSTER_MS = 30_000  # a block's time within its cluster has 16 bits

# Element IDs, from the Matroska specification.
EBML, DOC_TYPE, DOC_TYPE_VERSION, DOC_TYPE_READ_VERSION = 0x1A45DFA3, 0x4282, 0x4287, 0x4285
SEGMENT = 0x18538067
SEEK_HEAD, SEEK, SEEK_ID, SEEK_POSITION = 0x114D9B74, 0x4DBB, 0x53AB, 0x53AC
INFO, TIMESTAMP_SCALE, DURATION, MUXING_APP, WRITING_APP = 0x1549A966, 0x2AD7B1, 0x4489, 0x4D80, 0x5741
TRACKS, TRACK_ENTRY, TRACK_NUMBER, TRACK_UID, TRACK_TYPE = 0x1654AE6B, 0xAE, 0xD7, 0x73C5, 0x83
FLAG_LACING, CODEC_ID, DEFAULT_DURATION, MAX_BLOCK_ADDITION_ID = 0x9C, 0x86, 0x23E383, 0x55EE
VIDEO, PIXEL_WIDTH, PIXEL_HEIGHT, ALPHA_MODE = 0xE0, 0xB0, 0xBA, 0x53C0
COLOUR, MATRIX, SITING_HORIZONTAL, SITING_VERTICAL = 0x55B0, 0x55B1, 0x55B7, 0x55B8
RANGE, TRANSFER, PRIMARIES = 0x55B9, 0x55BA, 0x55BB
CLUSTER, TIMESTAMP, SIMPLE_BLOCK, BLOCK_GROUP, BLOCK = 0x1F43B675, 0xE7, 0xA3, 0xA0, 0xA1
BLOCK_ADDITIONS, BLOCK_MORE, BLOCK_ADD_ID, BLOCK_ADDITIONAL = 0x75A1, 0xA6, 0xEE, 0xA5
BLOCK_DURATION, REFERENCE_BLOCK = 0x9B, 0xFB
CUES, CUE_POINT, CUE_TIME, CUE_POSITIONS, CUE_TRACK, CUE_CLUSTER = 0x1C53BB6B, 0xBB, 0xB3, 0xB7, 0xF7, 0xF1

MATRIX_RGB, MATRIX_BT601, SITING_CENTRE, TRANSFER_SRGB, PRIMARIES_BT709 = 0, 6, 2, 13, 1
RANGE_LIMITED, RANGE_FULL = 1, 2
BLOCK_HEADER = struct.Struct(">BhB")  # track, time within the cluster, flags
TRACK_ONE, KEY_FRAME_FLAG = 0x81, 0x80


def write_webm(path: Path, clip: Description, color: Spool, alpha: Spool | None) -> None:
    sections = {INFO: _info(clip), TRACKS: _tracks(clip),
                CHAPTERS: chapters(clip.segments, clip.timing.starts),
                TAGS: tags(tag_values(clip))}
    sections = {identifier: data for identifier, data in sections.items() if data}
    position = len(seek_head(dict.fromkeys([*sections, CUES], 0)))
    positions = {}
    for identifier, data in sections.items():
        positions[identifier] = position
        position += len(data)
    with tempfile.TemporaryFile(dir=path.parent) as clusters, path.open("wb") as file:
        cues = _write_clusters(clusters, position, clip, color, alpha)
        positions[CUES] = position + clusters.tell()
        file.write(element(EBML, text(DOC_TYPE, "webm"), unsigned(DOC_TYPE_VERSION, 4),
                           unsigned(DOC_TYPE_READ_VERSION, 2)))
        file.write(header(SEGMENT, positions[CUES] + len(cues)))
        file.writelines([seek_head(positions), *sections.values()])
        clusters.seek(0)
        shutil.copyfileobj(clusters, file)
        file.write(cues)


def read_packets(path: Path, alpha: bool) -> Iterator[bytes]:
    """One stream's packets, from a file that `write_webm` wrote."""
    masters = {SEGMENT, CLUSTER, BLOCK_GROUP, BLOCK_ADDITIONS, BLOCK_MORE}
    with path.open("rb") as file:
        for identifier, body in read_leaves(file, masters):
            if alpha and identifier == BLOCK_ADDITIONAL:
                yield body
            elif not alpha and identifier in (BLOCK, SIMPLE_BLOCK):
                yield body[BLOCK_HEADER.size:]


def _milliseconds(seconds: Fraction) -> int:
    return int(seconds * 1000 + Fraction(1, 2))


def seek_head(positions: dict[int, int]) -> bytes:
    return element(SEEK_HEAD, *(
        element(SEEK, unsigned(SEEK_ID, identifier), unsigned(SEEK_POSITION, position, 5))
        for identifier, position in positions.items()))


def _info(clip: Description) -> bytes:
    return element(INFO, unsigned(TIMESTAMP_SCALE, 1_000_000), text(MUXING_APP, APPLICATION),
                   text(WRITING_APP, APPLICATION), real(DURATION, float(clip.timing.starts[-1] * 1000)))


def _tracks(clip: Description) -> bytes:
    layout, rate = clip.layout, clip.timing.rate
    siting = unsigned(SITING_HORIZONTAL, SITING_CENTRE) + unsigned(SITING_VERTICAL, SITING_CENTRE)
    colour = element(
        COLOUR, unsigned(MATRIX, MATRIX_RGB if layout.rgb else MATRIX_BT601),
        siting if layout.subsampled else b"",
        unsigned(RANGE, RANGE_FULL if layout.full_range else RANGE_LIMITED),
        unsigned(TRANSFER, TRANSFER_SRGB), unsigned(PRIMARIES, PRIMARIES_BT709))
    video = element(
        VIDEO, unsigned(PIXEL_WIDTH, layout.size.width), unsigned(PIXEL_HEIGHT, layout.size.height),
        unsigned(ALPHA_MODE, 1) if layout.has_alpha else b"", colour)
    return element(TRACKS, element(
        TRACK_ENTRY, unsigned(TRACK_NUMBER, 1), unsigned(TRACK_UID, 1), unsigned(TRACK_TYPE, 1),
        unsigned(FLAG_LACING, 0), text(CODEC_ID, f"V_{layout.codec.upper()}"),
        unsigned(DEFAULT_DURATION, round(10**9 / rate)) if rate else b"",
        unsigned(MAX_BLOCK_ADDITION_ID, 1) if layout.has_alpha else b"", video))


def _block(offset_ms: int, color: bytes, alpha: bytes | None, since_previous_ms: int | None,
           duration_ms: int | None) -> bytes:
    """A key frame has no `since_previous_ms`."""
    if alpha is None and duration_ms is None:
        flags = 0 if since_previous_ms else KEY_FRAME_FLAG
        return element(SIMPLE_BLOCK, BLOCK_HEADER.pack(TRACK_ONE, offset_ms, flags), color)
    children = [element(BLOCK, BLOCK_HEADER.pack(TRACK_ONE, offset_ms, 0), color)]
    if alpha is not None:
        more = element(BLOCK_MORE, unsigned(BLOCK_ADD_ID, 1), element(BLOCK_ADDITIONAL, alpha))
        children.append(element(BLOCK_ADDITIONS, more))
    if duration_ms is not None:
        children.append(unsigned(BLOCK_DURATION, duration_ms))
    if since_previous_ms:
        children.append(signed(REFERENCE_BLOCK, -since_previous_ms))
    return element(BLOCK_GROUP, *children)


def _write_clusters(file: IO[bytes], position: int, clip: Description, color: Spool,
                    alpha: Spool | None) -> bytes:
    """Write a cluster for each key frame, and return the Cues. `position` is the first cluster's."""
    times = [_milliseconds(start) for start in clip.timing.starts]
    keys = set(clip.key_frames)
    firsts = [0]
    for frame in range(1, clip.frame_count):
        if frame in keys or times[frame] - times[firsts[-1]] > MAX_CLUSTER_MS:
            firsts.append(frame)
    cue_points = []
    for first, end in zip(firsts, [*firsts[1:], clip.frame_count]):
        if first in keys:
            place = element(CUE_POSITIONS, unsigned(CUE_TRACK, 1),
                            unsigned(CUE_CLUSTER, position + file.tell()))
            cue_points.append(element(CUE_POINT, unsigned(CUE_TIME, times[first]), place))
        file.write(element(CLUSTER, unsigned(TIMESTAMP, times[first]), *(
            _block(times[frame] - times[first], color[frame], alpha[frame] if alpha else None,
                   None if frame in keys else times[frame] - times[frame - 1],
                   times[frame + 1] - times[frame] if frame == clip.frame_count - 1 else None)
            for frame in range(first, end))))
    return element(CUES, *cue_points)
