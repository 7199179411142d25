"""Put finished files in place: whole, or not at all."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from .errors import EncodeError

COPY_BYTES = 1 << 20


def check_destination(path: Path, sources: Iterable[Path]) -> None:
    """Fail before the work, not after it."""
    folder = Path(os.path.realpath(path)).parent
    if not folder.is_dir():
        raise EncodeError(f"cannot write {path}: there is no folder {folder}; create it first")
    if path.exists():
        if not path.is_file():
            raise EncodeError(f"cannot write {path}: it is a folder or a device; name a file")
        if any(source.exists() and path.samefile(source) for source in sources):
            raise EncodeError(f"cannot write {path}: it is one of the sources; choose another name")
    if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise EncodeError(f"cannot write {path}: it or its folder is read-only")


def publish(finished: Path, path: Path) -> None:
    with finished.open("rb") as source:
        publish_pieces(iter(lambda: source.read(COPY_BYTES), b""), path)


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
            copy.replace(target)
    except OSError as error:
        raise EncodeError(f"cannot write {path}: {error.strerror}") from None
