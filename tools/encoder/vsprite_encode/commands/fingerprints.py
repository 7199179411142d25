"""Tell by contents, not by dates or places, whether work would give what it gave before."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import PIL

from ..base import ffmpeg
from ..base.model import Frame
from ..base.output import read_pieces
from ..coding.program import find_program
from ..coding.sound_tracks import Track
from ..options.settings import Settings

# A segment makes a key frame. A slot counts only through the trim.
MARK_SETTINGS = {"event", "point", "box", "slot", "cover", "pivot", "track", "skip_column", "loops",
                 "subtitles"}
MARK_FIELDS = {"pivot", "places", "loops"}


def digest(pieces: Iterable[bytes]) -> str:
    result = hashlib.sha256()
    for piece in pieces:
        result.update(piece)
    return result.hexdigest()


def file_digest(path: Path) -> str | None:
    return digest(read_pieces(path)) if path.is_file() else None


@cache
def _encoder() -> list[str | None]:
    modules = sorted(Path(__file__).parents[1].rglob("*.py"))
    return [*map(file_digest, [*modules, Path(find_program())]), np.__version__, PIL.__version__]


def _placeless(value: Any) -> Any:
    """A setting without the paths of its files, whose contents count instead."""
    if isinstance(value, (list, tuple)):
        return [_placeless(part) for part in value]
    return "a file" if isinstance(value, Path) else value


def _settings(settings: Settings, left_out: Iterable[str] = ()) -> dict[str, Any]:
    return {name: _placeless(value) for name, value in vars(settings).items() if name not in left_out}


def inputs_fingerprint(settings: Settings, files: list[Path], top: Path) -> str:
    """Of all that a clip is made from. It needs no frame to be decoded."""
    digests = {file: file_digest(file) for file in dict.fromkeys(files)}
    inputs = [(os.path.relpath(file, top), digests[file]) for file in files]
    return digest([ascii((_encoder(), _settings(settings), inputs)).encode()])


class PicturesFingerprint:
    """Of all that decides a clip's pictures and sounds.

    It takes the frames as they are read: an atlas holds marks too, and the pivot may place its pictures.
    """

    def __init__(self, settings: Settings, sounds: list[Track]) -> None:
        self._hash = hashlib.sha256()
        self.add(_encoder(), _settings(settings, MARK_SETTINGS), _placeless(sounds))
        if sounds:
            digests = {path: file_digest(path) for path in {track.path for track in sounds}}
            self.add([digests[track.path] for track in sounds], ffmpeg.query("ffmpeg", ["-version"]).stdout)

    def add(self, *values: object) -> None:
        self._hash.update(ascii(values).encode())

    def watch(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        for frame in frames:
            for name, value in vars(frame).items():
                if isinstance(value, np.ndarray):
                    self.add(value.shape, value.dtype)
                    self._hash.update(np.ascontiguousarray(value).data)
                elif name not in ("origin", *MARK_FIELDS):
                    self.add(value)
            yield frame

    def __str__(self) -> str:
        return self._hash.hexdigest()
