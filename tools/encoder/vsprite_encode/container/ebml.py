"""Write and read the EBML elements that WebM is made of."""

from __future__ import annotations

import io
import struct
from collections.abc import Iterator
from typing import BinaryIO


def header(identifier: int, size: int) -> bytes:
    width = 1
    while size >= (1 << 7 * width) - 1:
        width += 1
    return _big_endian(identifier) + (size | 1 << 7 * width).to_bytes(width, "big")


def element(identifier: int, *children: bytes) -> bytes:
    body = b"".join(children)
    return header(identifier, len(body)) + body


def unsigned(identifier: int, value: int, width: int = 1) -> bytes:
    """`width` is a minimum, for positions that must take the same room before they are known."""
    return element(identifier, _big_endian(value).rjust(width, b"\0"))


def signed(identifier: int, value: int) -> bytes:
    return element(identifier, value.to_bytes(value.bit_length() // 8 + 1, "big", signed=True))


def real(identifier: int, value: float) -> bytes:
    return element(identifier, struct.pack(">d", value))


def text(identifier: int, value: str) -> bytes:
    return element(identifier, value.encode())


def read_leaves(file: BinaryIO, masters: set[int]) -> Iterator[tuple[int, bytes]]:
    """The ID and body of each element in order, entering those in `masters`.

    Raises ValueError if the file is damaged, or if any other element has no known size.
    """
    start = file.tell()
    end = file.seek(0, io.SEEK_END)
    file.seek(start)
    while file.tell() < end:
        identifier, marked = _read_variable(file), _read_variable(file)
        size = marked ^ 1 << marked.bit_length() - 1
        if identifier not in masters:
            if size > end - file.tell():
                raise ValueError("it is cut short")
            yield identifier, file.read(size)


def children(body: bytes) -> list[tuple[int, bytes]]:
    return list(read_leaves(io.BytesIO(body), set()))


def _read_variable(file: BinaryIO) -> int:
    """A variable-length integer with its length marker."""
    first = file.read(1)
    if first in (b"", b"\0"):
        raise ValueError("an element is broken")
    return int.from_bytes(first + file.read(8 - first[0].bit_length()), "big")


def _big_endian(value: int) -> bytes:
    return value.to_bytes(max((value.bit_length() + 7) // 8, 1), "big")
