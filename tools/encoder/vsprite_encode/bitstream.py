"""The little that the encoder reads and writes of IVF files and VP8 and VP9 frame headers."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

from .errors import EncodeError
from .model import Size

IVF_HEADER = struct.Struct("<4sHH4sHHIII4x")
IVF_FRAME_HEADER = struct.Struct("<IQ")


def read_ivf(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        file.seek(IVF_HEADER.size)
        while header := file.read(IVF_FRAME_HEADER.size):
            yield file.read(IVF_FRAME_HEADER.unpack(header)[0])


def write_vp9_ivf(path: Path, size: Size, packets: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.write(IVF_HEADER.pack(b"DKIF", 0, IVF_HEADER.size, b"VP90", *size, 30, 1, 0))
        for number, packet in enumerate(packets):
            file.write(IVF_FRAME_HEADER.pack(len(packet), number) + packet)


def _header_bits(frame: bytes) -> str:
    """A VP9 frame's header after its marker and profile (0 or 1)."""
    return "".join(f"{byte:08b}" for byte in frame[:4])[4:]


def is_key_frame(packet: bytes, codec: str) -> bool:
    if codec == "vp8":
        return not packet[0] & 1
    return _header_bits(packet).startswith("00")


def _shown_frame(packet: bytes) -> bytes:
    """A VP9 packet may be a superframe: hidden frames, the shown one, then an index of their sizes."""
    marker = packet[-1]
    if marker & 0xE0 != 0xC0:
        return packet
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
