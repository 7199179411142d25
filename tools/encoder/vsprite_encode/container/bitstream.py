"""The little that the encoder reads and writes of VP8 and VP9 frame headers."""

from __future__ import annotations

from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..base.errors import EncodeError

ALL_SLOTS = 0xFF
HEADER_BYTES = 4  # as far as an inter frame's references


class Header(NamedTuple):
    """The slots are VP9's eight references, a bit for each."""

    is_key: bool
    is_repeat: bool = False  # it only shows a slot's picture again
    read_slots: int = 0
    refreshed_slots: int = 0


@cache
def _vp9_header(start: bytes) -> Header:
    """For profiles 0 and 1, with no intra-only frames: the encoder makes no other."""
    bits = "".join(f"{byte:08b}" for byte in start)[4:]
    if bits[0] == "1":
        return Header(False, True, 1 << int(bits[1:4], 2))
    if bits[1] == "0":
        return Header(True, refreshed_slots=ALL_SLOTS)
    is_shown, is_resilient = bits[2] == "1", bits[3] == "1"
    bits = bits[4 + (not is_shown) + 2 * (not is_resilient):]
    references = {int(bits[at:at + 3], 2) for at in (8, 12, 16)}
    return Header(False, False, sum(1 << slot for slot in references), int(bits[:8], 2))


def read_header(frame: bytes, codec: str) -> Header:
    """Of a superframe, it is the first frame's."""
    return Header(not frame[0] & 1) if codec == "vp8" else _vp9_header(frame[:HEADER_BYTES])


def is_superframe(packet: bytes) -> bool:
    """A VP9 packet may be hidden frames, the shown one, then an index of their sizes."""
    return packet[-1] & 0xE0 == 0xC0


def coded_frames(packet: bytes, codec: str) -> list[bytes]:
    if codec == "vp8" or not is_superframe(packet):
        return [packet]
    marker = packet[-1]
    width, count = (marker >> 3 & 3) + 1, (marker & 7) + 1
    sizes = (int.from_bytes(packet[at:at + width], "little") for at in range(-1 - width * count, -1, width))
    return [packet[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]


def repeat_packet(packet: bytes) -> bytes:
    """A VP9 packet that shows `packet`'s picture again, from the reference slot that holds it."""
    frame = coded_frames(packet, "vp9")[-1]
    header = read_header(frame, "vp9")
    if header.is_repeat:
        return frame
    if not header.refreshed_slots:
        raise EncodeError("libvpx kept no copy of a frame that is held; try --preset lean")
    slot = 0 if header.is_key else header.refreshed_slots.bit_length() - 1
    # The spare byte is for decoders that take a packet of one byte for a dropped frame.
    return bytes([frame[0] & 0xF0 | 0x08 | slot, 0])
