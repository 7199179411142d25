"""The stored index, with which the library streams a clip without scanning it (docs/format.md)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, groupby, islice, pairwise, repeat
from typing import NamedTuple

from ..base.model import Timing
from .bitstream import Header, coded_frames, read_header
from .clusters import Block, Chunk

MAGIC = b"VSPINDEX"
MAX_CHUNKS = 32768
LEAN_PICTURES = 2
HASH_BYTES = 8
FIRST_CHUNK_NUMBER, CHUNK_NUMBERS = 9, 6  # the place of the first chunk's among the numbers, and how many
FNV_START, FNV_PRIME = 0xCBF29CE484222325, 0x100000001B3


class Chunking(NamedTuple):
    chunk_bytes: int = 256 << 10
    unindexed_bytes: int = 1 << 20  # a clip whose Clusters take no more is scanned soon enough

    def sizes(self, total_bytes: int) -> Iterator[int]:
        """Of each chunk. They grow to keep the index short, except the first, which a game waits for."""
        return chain([self.chunk_bytes], repeat(max(self.chunk_bytes, total_bytes // MAX_CHUNKS)))


class Survey:
    """What the library would learn from one stream's frame headers. It must agree with src/container/."""

    def __init__(self, packets: Iterable[bytes], codec: str) -> None:
        self.size = self.max_frame_bytes = self.peak_pictures = self.named_pictures = 0
        self.key_frames: list[int] = []
        self._headers: list[Header] = []
        self._ends: list[int] = []  # in those, of each of the clip's frames
        for frame, packet in enumerate(packets):
            parts = coded_frames(packet, codec)
            headers = [read_header(part, codec) for part in parts]
            self.size += len(packet)
            self.max_frame_bytes = max(self.max_frame_bytes, *map(len, parts))
            if any(header.is_key for header in headers):
                self.key_frames.append(frame)
            self._headers += headers
            self._ends.append(len(self._headers))
        self._live = self._find_live_slots()
        if codec == "vp9":
            self._count_pictures()
        regular = len(self._headers) == len(self._ends) and not any(h.is_repeat for h in self._headers)
        self.is_lean = codec == "vp9" and regular and self.peak_pictures <= LEAN_PICTURES

    def live_slots(self, frame_count: int) -> int:
        """The reference slots that are still to be read after so many frames."""
        return self._live[self._ends[frame_count - 1] - 1] if self._ends else 0

    def _find_live_slots(self) -> bytes:
        after, live = bytearray(), 0
        for header in reversed(self._headers):
            after.append(live)
            live = live & ~header.refreshed_slots | header.read_slots
        return bytes(after[::-1])

    def _count_pictures(self) -> None:
        pictures: list[int] = []  # each as the slots that name it
        held = 0
        for header, live in zip(self._headers, self._live):
            self.peak_pictures = max(self.peak_pictures, held + (not header.is_repeat))
            kept = (slots & ~header.refreshed_slots for slots in pictures)
            pictures = [slots for slots in (*kept, header.refreshed_slots) if slots]
            held = sum(1 for slots in pictures if slots & live)
            self.named_pictures = max(self.named_pictures, len(pictures))


def _leb128(number: int) -> bytes:
    data = bytearray()
    while number > 0x7F:
        data.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*data, number])


def _runs(places: Iterable[int]) -> list[int]:
    """Their count, then each distance from one place to the next, and how often it repeats."""
    distances = (after - before for before, after in pairwise(places))
    runs = [(distance, sum(1 for _ in repeats)) for distance, repeats in groupby(distances)]
    return [len(runs), *chain.from_iterable(runs)]


def _hash(data: bytes) -> bytes:
    value = FNV_START
    for byte in data:
        value = (value ^ byte) * FNV_PRIME & 0xFFFF_FFFF_FFFF_FFFF
    return value.to_bytes(HASH_BYTES, "little")


def index_body(tail_bytes: int, color: Survey, alpha: Survey, chunks: list[Chunk], timing: Timing) -> bytes:
    """An opaque clip's `alpha` is the survey of no packets."""
    numbers = [tail_bytes, int(color.is_lean and alpha.is_lean)]
    for stream in (color, alpha):
        numbers += [stream.max_frame_bytes, stream.peak_pictures, stream.named_pictures]
    numbers.append(len(chunks))
    for chunk, frames in zip(chunks, accumulate(chunk.frames for chunk in chunks)):
        numbers += [chunk.size, chunk.frames, color.live_slots(frames), alpha.live_slots(frames),
                    chunk.sound_ms, chunk.sound_tracks]
    *times, end = timing.milliseconds
    numbers += [*_runs(color.key_frames), *_runs([] if timing.rate else times), end - times[-1]]
    body = MAGIC + b"".join(map(_leb128, numbers))
    return body + _hash(body)


def _read_numbers(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number, shift = number | (byte & 0x7F) << shift, shift + 7
        if byte < 0x80:
            yield number
            number = shift = 0


def with_cues(body: bytes, old_sizes: list[int], sizes: list[int],
              cues: list[tuple[Block, int]] | None) -> bytes:
    """The index once the Clusters have these sizes and these subtitles; empty if it does not fit them."""
    if not body or _hash(body[:-HASH_BYTES]) != body[-HASH_BYTES:]:
        return b""
    left = _read_numbers(body[len(MAGIC):-HASH_BYTES])
    moved = dict(zip(accumulate(old_sizes, initial=0), accumulate(sizes, initial=0)))
    try:
        numbers = list(islice(left, FIRST_CHUNK_NUMBER))
        chunks = list(islice(left, numbers[-1] * CHUNK_NUMBERS))
        edges = [moved[edge] for edge in accumulate(chunks[::CHUNK_NUMBERS], initial=0)]
        chunks[::CHUNK_NUMBERS] = [end - start for start, end in pairwise(edges)]
        numbers += chunks
        for _ in ("key frames", "times"):
            runs = next(left)
            numbers += [runs, *islice(left, 2 * runs)]
        numbers.append(next(left))
    except (LookupError, StopIteration, ValueError):
        return b""
    numbers[0] += sum(sizes) - sum(old_sizes)
    parts = [MAGIC, *map(_leb128, numbers), b"" if cues is None else _leb128(len(cues))]
    for block, duration in cues or ():
        parts += [*map(_leb128, (block.track, block.time_ms, duration, len(block.packet))), block.packet]
    body = b"".join(parts)
    return body + _hash(body)


def is_index_of(body: bytes, tail_bytes: int) -> bool:
    """Whether a Void element's body is an index that fits a file with so much from its first Cluster on."""
    return body.startswith(MAGIC + _leb128(tail_bytes))
