"""Join a colour and an alpha stream, and sounds, into a WebM file with vsprite's tags (docs/format.md)."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from .clusters import (BLOCK, BLOCK_ADDITIONAL, BLOCK_ADDITIONS, BLOCK_GROUP, BLOCK_HEADER, BLOCK_MORE,
                       CLUSTER, FIRST_SOUND_TRACK, SIMPLE_BLOCK, TRACK_MARKER, VIDEO_TRACK, write_clusters)
from ..base.model import Description, Sound, Subtitles
from .ebml import element, header, read_leaves, real, text, unsigned
from .index import Chunking, Survey, index_body
from .languages import language_elements
from .metadata import CHAPTERS, TAGS, chapters, tag_values, tags
from .opus import PREROLL_NS, RATE

APPLICATION = "vsprite-encode"
POSITION_BYTES = 5  # fixed, so that the room for a position is known before its value

# Element IDs, from the Matroska specification.
EBML, DOC_TYPE, DOC_TYPE_VERSION, DOC_TYPE_READ_VERSION = 0x1A45DFA3, 0x4282, 0x4287, 0x4285
SEGMENT, VOID = 0x18538067, 0xEC
SEEK_HEAD, SEEK, SEEK_ID, SEEK_POSITION = 0x114D9B74, 0x4DBB, 0x53AB, 0x53AC
INFO, TIMESTAMP_SCALE, DURATION, MUXING_APP, WRITING_APP = 0x1549A966, 0x2AD7B1, 0x4489, 0x4D80, 0x5741
TRACKS, TRACK_ENTRY, TRACK_NUMBER, TRACK_UID, TRACK_TYPE = 0x1654AE6B, 0xAE, 0xD7, 0x73C5, 0x83
FLAG_LACING, CODEC_ID, DEFAULT_DURATION, MAX_BLOCK_ADDITION_ID = 0x9C, 0x86, 0x23E383, 0x55EE
VIDEO, PIXEL_WIDTH, PIXEL_HEIGHT, ALPHA_MODE = 0xE0, 0xB0, 0xBA, 0x53C0
COLOUR, MATRIX, SITING_HORIZONTAL, SITING_VERTICAL = 0x55B0, 0x55B1, 0x55B7, 0x55B8
RANGE, TRANSFER, PRIMARIES = 0x55B9, 0x55BA, 0x55BB
FLAG_DEFAULT, LANGUAGE, LANGUAGE_BCP47, NAME, CODEC_PRIVATE = 0x88, 0x22B59C, 0x22B59D, 0x536E, 0x63A2
CODEC_DELAY, SEEK_PRE_ROLL, AUDIO, SAMPLING_FREQUENCY, CHANNELS = 0x56AA, 0x56BB, 0xE1, 0xB5, 0x9F
FLAG_FORCED = 0x55AA
CUES, CUE_POINT, CUE_TIME, CUE_POSITIONS, CUE_TRACK, CUE_CLUSTER = 0x1C53BB6B, 0xBB, 0xB3, 0xB7, 0xF7, 0xF1

MATRIX_RGB, MATRIX_BT601, SITING_CENTRE, TRANSFER_SRGB, PRIMARIES_BT709 = 0, 6, 2, 13, 1
RANGE_LIMITED, RANGE_FULL = 1, 2
TYPE_VIDEO, TYPE_AUDIO, TYPE_SUBTITLES = 1, 2, 0x11
SUBTITLES_CODEC = "D_WEBVTT/SUBTITLES"


def write_webm(path: Path, clip: Description, color: Iterable[bytes], alpha: Iterable[bytes] | None,
               chunking: Chunking = Chunking()) -> None:
    """The streams have a packet for each frame, and are gone through twice."""
    colors, alphas = Survey(color, clip.layout.codec), Survey(alpha or (), clip.layout.codec)
    packet_bytes = colors.size + alphas.size + sum(sound.path.stat().st_size for sound in clip.sounds)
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
        written = write_clusters(clusters, clip, color, alpha, chunking.sizes(packet_bytes))
        tail_bytes = clusters.tell() + len(_cues(written.key_clusters, 0))
        index = b""
        keys_agree = not alpha or colors.key_frames == alphas.key_frames
        if clusters.tell() > chunking.unindexed_bytes and keys_agree:
            index = element(VOID, index_body(tail_bytes, colors, alphas, written.chunks, clip.timing))
        position += len(index)
        positions[CUES] = position + clusters.tell()
        file.write(element(EBML, text(DOC_TYPE, "webm"), unsigned(DOC_TYPE_VERSION, 4),
                           unsigned(DOC_TYPE_READ_VERSION, 2)))
        file.write(header(SEGMENT, position + tail_bytes))
        file.writelines([seek_head(positions), *sections.values(), index])
        clusters.seek(0)
        shutil.copyfileobj(clusters, file)
        file.write(_cues(written.key_clusters, position))


def read_packets(path: Path, alpha: bool) -> Iterator[bytes]:
    """One stream's packets, from a file that `write_webm` wrote."""
    masters = {SEGMENT, CLUSTER, BLOCK_GROUP, BLOCK_ADDITIONS, BLOCK_MORE}
    with path.open("rb") as file:
        for identifier, body in read_leaves(file, masters):
            if alpha and identifier == BLOCK_ADDITIONAL:
                yield body
            elif not alpha and identifier in (BLOCK, SIMPLE_BLOCK) and body[0] ^ TRACK_MARKER == VIDEO_TRACK:
                yield body[BLOCK_HEADER.size:]


def seek_head(positions: dict[int, int]) -> bytes:
    return element(SEEK_HEAD, *(
        element(SEEK, unsigned(SEEK_ID, identifier), unsigned(SEEK_POSITION, position, POSITION_BYTES))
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
    pictures = element(
        TRACK_ENTRY, _track_head(VIDEO_TRACK, TYPE_VIDEO, f"V_{layout.codec.upper()}"),
        unsigned(DEFAULT_DURATION, round(10**9 / rate)) if rate else b"",
        unsigned(MAX_BLOCK_ADDITION_ID, 1) if layout.has_alpha else b"", video)
    return element(TRACKS, pictures, *(_sound_track(number, sound)
                                       for number, sound in enumerate(clip.sounds, FIRST_SOUND_TRACK)))


def _track_head(number: int, kind: int, codec: str) -> bytes:
    return b"".join([unsigned(TRACK_NUMBER, number), unsigned(TRACK_UID, number), unsigned(TRACK_TYPE, kind),
                     unsigned(FLAG_LACING, 0), text(CODEC_ID, codec)])


def _labels(track: Sound | Subtitles, is_default: bool) -> bytes:
    language, tag = language_elements(track.language)
    return b"".join([unsigned(FLAG_DEFAULT, is_default), text(LANGUAGE, language),
                     text(LANGUAGE_BCP47, tag) if tag else b"",
                     text(NAME, track.name) if track.name else b""])


def subtitle_track(number: int, track: Subtitles, is_default: bool) -> bytes:
    return element(TRACK_ENTRY, _track_head(number, TYPE_SUBTITLES, SUBTITLES_CODEC),
                   _labels(track, is_default), unsigned(FLAG_FORCED, 1) if track.is_forced else b"")


def _sound_track(number: int, sound: Sound) -> bytes:
    return element(
        TRACK_ENTRY, _track_head(number, TYPE_AUDIO, "A_OPUS"),
        _labels(sound, number == FIRST_SOUND_TRACK), element(CODEC_PRIVATE, sound.setup),
        unsigned(CODEC_DELAY, sound.delay_samples * 10**9 // RATE), unsigned(SEEK_PRE_ROLL, PREROLL_NS),
        element(AUDIO, real(SAMPLING_FREQUENCY, RATE), unsigned(CHANNELS, sound.channels)))


def _cues(key_clusters: list[tuple[int, int]], first_cluster: int) -> bytes:
    return element(CUES, *(
        element(CUE_POINT, unsigned(CUE_TIME, time), element(
            CUE_POSITIONS, unsigned(CUE_TRACK, VIDEO_TRACK),
            unsigned(CUE_CLUSTER, first_cluster + offset, POSITION_BYTES)))
        for time, offset in key_clusters))
