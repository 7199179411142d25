"""The little that the encoder reads and writes of VP8 and VP9 frame headers."""

from __future__ import annotations

import struct

from .errors import EncodeError

SHOW_FRAME_BIT = 0x02  # of a VP9 frame's first byte, in profiles 0 and 1


def _header_bits(frame: bytes) -> str:
    """A VP9 frame's header after its marker and profile (0 or 1)."""
    return "".join(f"{byte:08b}" for byte in frame[:4])[4:]


def is_key_frame(packet: bytes, codec: str) -> bool:
    if codec == "vp8":
        return not packet[0] & 1
    return _header_bits(packet).startswith("00")


def is_repeat(packet: bytes, codec: str) -> bool:
    return codec == "vp9" and _header_bits(packet)[0] == "1"


def is_superframe(packet: bytes) -> bool:
    """A VP9 packet may be hidden frames, the shown one, then an index of their sizes."""
    return packet[-1] & 0xE0 == 0xC0


def after_hidden_key_frame(key_frame: bytes, frame: bytes) -> bytes:
    marker = 0xC0 | 3 << 3 | 1  # two sizes of four bytes
    index = struct.pack("<BIIB", marker, len(key_frame), len(frame), marker)
    return bytes([key_frame[0] & ~SHOW_FRAME_BIT]) + key_frame[1:] + frame + index


def _shown_frame(packet: bytes) -> bytes:
    if not is_superframe(packet):
        return packet
    marker = packet[-1]
    width, count = (marker >> 3 & 3) + 1, (marker & 7) + 1
    index_bytes = 2 + width * count
    size = int.from_bytes(packet[-1 - width:-1], "little")
    return packet[-index_bytes - size:-index_bytes]


def repeat_packet(packet: bytes) -> bytes:
    """A VP9 packet that shows `packet`'s picture again, from the reference slot that holds it."""
    frame = _shown_frame(packet)
    bits = _header_bits(frame)
    if bits[0] == "1":  # it shows an earlier picture itself
        return frame
    slot = 0  # a key frame fills every slot
    if bits[1] == "1":
        error_resilient = bits[3] == "1"
        refreshed = int(bits[4 if error_resilient else 6:][:8], 2)
        if not refreshed:
            raise EncodeError("libvpx kept no copy of a frame that is held; try --preset lean")
        slot = refreshed.bit_length() - 1
    # The spare byte is for decoders that take a packet of one byte for a dropped frame.
    return bytes([frame[0] & 0xF0 | 0x08 | slot, 0])
