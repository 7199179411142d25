"""Read the Ogg Opus file in which ffmpeg hands over an encoded sound (RFC 3533 and RFC 7845)."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from ..base.model import Sound

RATE = 48_000
PACKET_SAMPLES = 960
PREROLL_NS = 80_000_000
# Silence before the sound, to be skipped. It rounds libopus's delay of 6.5 ms up to whole milliseconds,
# which are all that ffmpeg's timestamps keep, so that Chromium too starts on the right sample.
LEAD_SAMPLES = 24
PAGE_HEADER = struct.Struct("<6xq12xB")  # the samples up to its end, and its count of segments
OPUS_HEAD = struct.Struct("<9sBH")  # its name and version, the channels, and the samples to skip
FULL_SEGMENT = 255
HEADER_PACKETS = 2


def _packets(path: Path) -> Iterator[tuple[bytes, int]]:
    """Each with the samples up to the end of its page."""
    packet = b""
    with path.open("rb") as file:
        while header := file.read(PAGE_HEADER.size):
            samples, count = PAGE_HEADER.unpack(header)
            for size in file.read(count):
                packet += file.read(size)
                if size < FULL_SEGMENT:
                    yield packet, samples
                    packet = b""


def read_opus_packets(path: Path) -> Iterator[bytes]:
    return (packet for packet, _ in islice(_packets(path), HEADER_PACKETS, None))


def read_sound(path: Path, language: str, name: str) -> Sound | None:
    """The file starts with the lead. None if it has no more."""
    packets = _packets(path)
    head, _ = next(packets, (b"", 0))
    end = max((samples for _, samples in packets), default=0)
    title, channels, delay = OPUS_HEAD.unpack_from(head) if end else (b"", 0, 0)
    delay += LEAD_SAMPLES
    head = OPUS_HEAD.pack(title, channels, delay) + head[OPUS_HEAD.size:]
    return Sound(path, language, name, channels, head, delay, end - delay) if end > delay else None
