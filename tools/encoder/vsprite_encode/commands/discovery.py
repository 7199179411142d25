"""Find the animations below a folder, and the names of their clips."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from os.path import realpath
from pathlib import Path
from typing import NamedTuple

from ..base.console import Console, QuietConsole
from ..base.errors import EncodeError
from ..options.settings import Settings
from ..options.sidecar import inherited_sidecars, read_sidecar
from ..sources.atlases.files import is_atlas, read_atlases
from ..sources.listing import ASEPRITE_SUFFIXES, PICTURE_SUFFIXES, export_hint, is_clutter
from ..sources.numbering import families, natural_key
from ..sources.pictures.picture import is_animation
from .job import MARKERS

VIDEO_SUFFIXES = {".mov", ".mp4", ".m4v", ".mkv", ".webm", ".avi", ".mxf", ".nut", ".ogv", ".flv", ".wmv",
                  ".mpg", ".mpeg", ".y4m"}


class Animation(NamedTuple):
    name: Path  # of its clip, below the output folder and without a suffix
    sources: list[Path]
    fault: str | None = None


class Search:
    """`settings_in` gives those that apply in a folder."""

    def __init__(self, top: Path, output: Path, settings_in: Callable[[Path], Settings],
                 console: Console) -> None:
        self._top, self._settings_in, self._console = top, settings_in, console
        self._output = realpath(output)
        self.folders: list[Path] = []
        self.animations = list(self._walk(top, set()))

    def _walk(self, folder: Path, above: set[str]) -> Iterator[Animation]:
        place = Path(os.path.relpath(folder, self._top))
        name = place if place.name else Path(Path(os.path.abspath(folder)).name or "clip")
        try:
            if realpath(folder) in above:
                raise EncodeError(f"{folder} links back to a folder above it; remove the link")
            entries = sorted((entry for entry in folder.iterdir() if not is_clutter(entry)),
                             key=lambda entry: natural_key(entry.name))
            subfolders = [entry for entry in entries if entry.is_dir() and realpath(entry) != self._output]
            files = [entry for entry in entries if not entry.is_dir()]
            found = list(self._in_files(folder, files, place, name))
        except (EncodeError, OSError) as error:
            yield Animation(name, [folder], str(error))
            return
        self.folders.append(folder)
        if subfolders and not found and _names_frames(folder):
            yield Animation(name, [folder])
            return
        yield from found
        for subfolder in subfolders:
            yield from self._walk(subfolder, {*above, realpath(folder)})

    def _in_files(self, folder: Path, files: list[Path], place: Path, name: Path) -> Iterator[Animation]:
        taken = set()
        for file in files:
            if realpath(file) not in taken and is_atlas(file):
                stem, parts = file.stem, [file, *(other for other in files if other.stem == file.stem)]
                try:
                    [atlas] = read_atlases([file])
                    stem = _shared_name(file) if len(atlas.files) > 1 else stem
                    parts = atlas.files + atlas.pages
                except (EncodeError, OSError):
                    pass  # encoding it will say why
                taken |= {realpath(part) for part in parts}
                yield Animation(place / stem, [file])
        stills = []
        for file in (file for file in files if realpath(file) not in taken):
            suffix = file.suffix.lower()
            if suffix in ASEPRITE_SUFFIXES and not file.with_suffix(".json").exists():
                self._console.warn(export_hint(file))
            elif suffix in VIDEO_SUFFIXES:
                yield Animation(place / file.stem, [file])
            elif suffix in PICTURE_SUFFIXES and (file.with_suffix(".toml").is_file() or is_animation(file)):
                yield Animation(place / file.stem, [file])
            elif suffix in PICTURE_SUFFIXES:
                stills.append(file)
        yield from self._in_stills(folder, stills, place, name)

    def _in_stills(self, folder: Path, stills: list[Path], place: Path, name: Path) -> Iterator[Animation]:
        try:
            are_sheets = bool(stills and self._settings_in(folder).grid)
        except EncodeError:
            are_sheets = False
        if are_sheets:
            yield from (Animation(place / file.stem, [file]) for file in stills)
            return
        groups = families(stills)
        sequences = [group for group in groups if len(group) > 1]
        if len(stills) == 1 and stills[0].stem[-1].isdigit():
            sequences = groups
        for group in sequences:
            yield Animation(name if len(sequences) == 1 else place / _shared_name(group[0]), group)
        for file in (group[0] for group in groups if group not in sequences):
            if file.suffix.lower() in (".gif", ".apng"):  # meant as an animation, and perhaps damaged
                yield Animation(place / file.stem, [file])
                continue
            self._console.warn(f"{file} is passed over, since it is no frame of a sequence; if it "
                               f"is a sheet or a still, put {file.with_suffix('.toml').name} beside it")


def _shared_name(file: Path) -> str:
    """The name without its last number."""
    pieces = re.split(r"(-*\d+)", file.stem)
    shared = "".join(pieces[:-2] + pieces[-1:]) if len(pieces) > 1 else file.stem
    return shared.strip(" _-.()") or file.parent.name


def _names_frames(folder: Path) -> bool:
    """Whether its settings have a table, which make its subfolders one clip."""
    try:
        return any(read_sidecar(path, QuietConsole()).keys() & set(MARKERS)
                   for path in inherited_sidecars(folder, folder))
    except EncodeError:
        return False
