"""Put finished files in place: whole, or not at all."""

from __future__ import annotations

import os
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from .errors import EncodeError

COPY_BYTES = 1 << 20
RETRY_SECONDS = (0.1, 0.3, 0.6)  # a virus scanner, or a game that is loading, soon lets a file go


class InUse(EncodeError):
    """A file could not be replaced, so the finished one waits beside it."""


def read_pieces(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(lambda: file.read(COPY_BYTES), b"")


def waiting_names(path: Path) -> Iterator[Path]:
    """Endless. They end in no suffix that a game or a batch would pick up."""
    target = Path(os.path.realpath(path))
    return (target.with_name(f"{target.name}.new{number if number > 1 else ''}") for number in count(1))


def publish(finished: Path, path: Path) -> None:
    publish_pieces(read_pieces(finished), path)


def publish_bytes(data: bytes, path: Path) -> None:
    publish_pieces([data], path)


def publish_pieces(pieces: Iterable[bytes], path: Path) -> None:
    """Copy beside the destination, then rename: the scratch folder may be on another disk."""
    target = Path(os.path.realpath(path))
    try:
        with tempfile.TemporaryDirectory(prefix=".vsprite-", dir=target.parent) as folder:
            copy = Path(folder, "part")
            with copy.open("wb") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, copy)
            _replace(copy, target, path)
    except OSError as error:
        raise EncodeError(f"cannot write {path}: {error.strerror}") from None


def _replace(copy: Path, target: Path, path: Path) -> None:
    """Windows does not replace a file that another program has open."""
    for seconds in (0, *RETRY_SECONDS):
        time.sleep(seconds)
        try:
            return os.replace(copy, target)
        except OSError as error:
            cause = error.strerror
    waiting = next(name for name in waiting_names(target) if not os.path.lexists(name))
    os.rename(copy, waiting)
    raise InUse(f"cannot replace {path} ({cause}), so the finished file is kept as {waiting.name} beside it; "
                "close the game or program that has it open, then rename that or run this again")
