"""Make names for a clip out of an atlas's, which may be empty, repeated or unprintable."""

from __future__ import annotations

import unicodedata
from pathlib import Path

from ...options.values import MAX_NAME_BYTES, marker_name
from ..reading import Reading

ROOM_FOR_A_NUMBER = 8


class Names:
    def __init__(self, path: Path, noun: str, reading: Reading) -> None:
        self._path, self._noun, self._reading = path, noun, reading
        self._taken: set[str] = set()

    def unique(self, given: str) -> str:
        letters = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in given)
        short = letters.encode()[:MAX_NAME_BYTES - ROOM_FOR_A_NUMBER].decode(errors="ignore")
        name = marker_name(short.strip() or self._noun)
        unique, count = name, 1
        while unique in self._taken:
            count += 1
            unique = f"{name} {count}"
        if count > 1:
            self._reading.warn(self._path,
                               f"has two {self._noun}s named {name!r}; the later becomes {unique!r}")
        self._taken.add(unique)
        return unique
