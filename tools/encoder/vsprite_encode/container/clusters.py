"""Interleave a clip's pictures and sounds in Clusters, and part those into the chunks of its index."""

from __future__ import annotations

import heapq
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import repeat
from typing import IO, NamedTuple

from ..base.model import Description, Sound
from .ebml import element, signed, unsigned
from .opus import PACKET_SAMPLES, RATE, read_opus_packets

MAX_CLUSTER_MS = 30_000  # a block's time within its cluster has 16 bits
VIDEO_TRACK, FIRST_SOUND_TRACK = 1, 2

# Element IDs, from the Matroska specification.
CLUSTER, TIMESTAMP, SIMPLE_BLOCK, BLOCK_GROUP, BLOCK = 0x1F43B675, 0xE7, 0xA3, 0xA0, 0xA1
BLOCK_ADDITIONS, BLOCK_MORE, BLOCK_ADD_ID, BLOCK_ADDITIONAL = 0x75A1, 0xA6, 0xEE, 0xA5
BLOCK_DURATION, REFERENCE_BLOCK, DISCARD_PADDING = 0x9B, 0xFB, 0x75A2

BLOCK_HEADER = struct.Struct(">BhB")  # track, time within the cluster, flags
TRACK_MARKER, KEY_FRAME_FLAG = 0x80, 0x80


class Block(NamedTuple):
    """They sort in the order of the file."""

    time_ms: int
    track: int
    packet: bytes
    is_key: bool
    extras: bytes = b""  # the elements that follow it in its group

    def element(self, cluster_ms: int) -> bytes:
        flags = KEY_FRAME_FLAG if self.is_key and not self.extras else 0
        head = BLOCK_HEADER.pack(TRACK_MARKER | self.track, self.time_ms - cluster_ms, flags)
        if self.extras:
            return element(BLOCK_GROUP, element(BLOCK, head, self.packet), self.extras)
        return element(SIMPLE_BLOCK, head, self.packet)


@dataclass
class Chunk:
    """Whole Clusters that a game reads in one go."""

    size: int = 0
    frames: int = 0
    sound_ms: int = 0  # the latest sound block's time, here or before
    sound_tracks: int = 0  # a bit for each that has a block here


@dataclass
class Written:
    chunks: list[Chunk] = field(default_factory=list)
    key_clusters: list[tuple[int, int]] = field(default_factory=list)  # time, and bytes after the first


def _picture_blocks(clip: Description, color: Iterable[bytes], alpha: Iterable[bytes] | None
                    ) -> Iterator[Block]:
    times, keys = clip.timing.milliseconds, set(clip.key_frames)
    for frame, (packet, addition) in enumerate(zip(color, alpha or repeat(b""))):
        extras = b""
        if addition:
            more = element(BLOCK_MORE, unsigned(BLOCK_ADD_ID, 1), element(BLOCK_ADDITIONAL, addition))
            extras = element(BLOCK_ADDITIONS, more)
        if frame == clip.frame_count - 1:
            extras += unsigned(BLOCK_DURATION, times[frame + 1] - times[frame])
        if extras and frame not in keys:
            extras += signed(REFERENCE_BLOCK, times[frame - 1] - times[frame])
        yield Block(times[frame], VIDEO_TRACK, packet, frame in keys, extras)


def _sound_blocks(sound: Sound, track: int) -> Iterator[Block]:
    """A block's time counts the samples that the decoder drops at the start."""
    for number, packet in enumerate(read_opus_packets(sound.path)):
        start = number * PACKET_SAMPLES
        spare = start + PACKET_SAMPLES - sound.delay_samples - sound.samples
        if spare < PACKET_SAMPLES:
            # Rounded up, it gives the same count to a reader that rounds down or to the nearest.
            padding = signed(DISCARD_PADDING, -(-spare * 10**9 // RATE)) if spare > 0 else b""
            yield Block(start * 1000 // RATE, track, packet, True, padding)


def write_clusters(file: IO[bytes], clip: Description, color: Iterable[bytes], alpha: Iterable[bytes] | None,
                   chunk_sizes: Iterator[int]) -> Written:
    """A Cluster starts at each key frame, and with each chunk, which ends once it has its size."""
    written, chunk, limit = Written(), Chunk(), next(chunk_sizes)
    cluster, cluster_ms = bytearray(), 0

    def end_cluster() -> None:
        if cluster:
            chunk.size += file.write(element(CLUSTER, unsigned(TIMESTAMP, cluster_ms), bytes(cluster)))
            cluster.clear()

    sounds = (_sound_blocks(sound, track) for track, sound in enumerate(clip.sounds, FIRST_SOUND_TRACK))
    for block in heapq.merge(_picture_blocks(clip, color, alpha), *sounds):
        is_picture = block.track == VIDEO_TRACK
        is_full = chunk.size + len(cluster) >= limit
        if is_full or (is_picture and block.is_key) or block.time_ms - cluster_ms > MAX_CLUSTER_MS:
            end_cluster()
            cluster_ms = block.time_ms
        if is_full:
            written.chunks.append(chunk)
            chunk, limit = Chunk(sound_ms=chunk.sound_ms), next(chunk_sizes)
        if is_picture:
            chunk.frames += 1
            if block.is_key:
                written.key_clusters.append((block.time_ms, file.tell()))
        else:
            chunk.sound_ms = block.time_ms
            chunk.sound_tracks |= 1 << block.track - FIRST_SOUND_TRACK
        cluster += block.element(cluster_ms)
    end_cluster()
    written.chunks.append(chunk)
    return written
