"""Refuse, before any work, to write where a user's file would be lost."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from ..base.errors import EncodeError
from .clip_file import is_clip
from .report import is_report

DEPFILE_START = re.compile(rb"[^\0\n]+:( \\)?\r?\n")


def _is_depfile(path: Path) -> bool:
    with path.open("rb") as file:
        return path.suffix == ".d" or bool(DEPFILE_START.match(file.readline(1 << 16)))


# Whether a file that is there may be replaced. With `--report walk_*.png`, the shell makes the first frame
# the report's name, and then nothing says that it is an input. A settings file is changed, not replaced.
REPLACES: dict[str, Callable[[Path], bool]] = {
    "clip": lambda path: path.suffix.lower() == ".webm" or is_clip(path), "report": is_report,
    "depfile": _is_depfile, "settings": lambda path: True}


def _identity(path: Path) -> tuple[int, int]:
    """The same by any spelling, case or link."""
    status = path.stat()
    return status.st_dev, status.st_ino


class Inputs:
    def __init__(self, paths: Iterable[Path]) -> None:
        self._paths: dict[tuple[int, int], Path] = {}
        for path in paths:
            with suppress(OSError):
                self._paths[_identity(path)] = path

    def check_destinations(self, destinations: dict[str, Path | None]) -> None:
        """They are by their kinds in REPLACES."""
        kinds: dict[object, str] = {}
        for kind, path in destinations.items():
            if not path:
                continue
            place = _identity(path) if path.exists() else os.path.realpath(path).casefold()
            if kinds.setdefault(place, kind) != kind:
                raise EncodeError(f"cannot write {path}: it is both the {kinds[place]} and the {kind}; "
                                  "give each a name of its own")
            self._check(kind, path)

    def _check(self, kind: str, path: Path) -> None:
        folder = Path(os.path.realpath(path)).parent
        if not folder.is_dir():
            raise EncodeError(f"cannot write {path}: there is no folder {folder}; create it first")
        if path.exists():
            if not path.is_file():
                raise EncodeError(f"cannot write {path}: it is a folder or a device; name a file")
            if source := self._paths.get(_identity(path)):
                raise EncodeError(f"cannot write {path}: it is one of the sources"
                                  f"{f' ({source})' * (source != path)}; choose another name")
            if path.stat().st_size and not REPLACES[kind](path):
                hint = ", or put a bare --report last" * (kind == "report")
                raise EncodeError(f"cannot write the {kind} over {path}, which is no {kind}; choose another "
                                  f"name{hint}")
        if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
            raise EncodeError(f"cannot write {path}: it or its folder is read-only")
