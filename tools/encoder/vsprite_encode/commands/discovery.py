"""Find the animations below a folder, and the names of their clips."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterator
from itertools import filterfalse
from os.path import realpath
from pathlib import Path
from typing import Any, NamedTuple

from ..base.console import Console, QuietConsole
from ..base.errors import EncodeError
from ..options.settings import Settings
from ..options.sidecar import inherited_sidecars, read_sidecar
from ..sources import video
from ..sources.atlases.files import is_atlas, read_atlases
from ..sources.atlases.foreign import LOTTIE, kind_of, refuse_sheet
from ..sources.listing import ASEPRITE_SUFFIXES, export_hint, is_clutter, preferred_pictures, without
from ..sources.numbering import natural_key, sequences
from ..sources.pictures.picture import SUFFIXES, is_animation, stored_size
from .job import MARKERS


class Animation(NamedTuple):
    name: Path  # of its clip, below the output folder and without a suffix
    sources: list[Path]
    fault: str | None = None


class Search:
    """`settings_in` gives those that apply in a folder. What is `taken`, by its real path, is passed over."""

    def __init__(self, top: Path, output: Path, settings_in: Callable[[Path], Settings],
                 console: Console, taken: Collection[str] = ()) -> None:
        self._top, self._settings_in, self._console = top, settings_in, console
        self._output, self._taken = realpath(output), taken
        self.folders: list[Path] = []
        self.animations = list(self._walk(top, set()))

    def _walk(self, folder: Path, above: set[str]) -> Iterator[Animation]:
        place = Path(os.path.relpath(folder, self._top))
        name = place if place.name else Path(Path(os.path.abspath(folder)).name or "clip")
        try:
            if realpath(folder) in above:
                raise EncodeError(f"{folder} links back to a folder above it; remove the link")
            entries = sorted(without(filterfalse(is_clutter, folder.iterdir()), self._taken),
                             key=lambda entry: natural_key(entry.name))
            subfolders = [entry for entry in entries if entry.is_dir() and realpath(entry) != self._output]
            files = [entry for entry in entries if not entry.is_dir()]
            found = list(self._in_files(folder, files, place, name))
        except (EncodeError, OSError) as error:
            yield Animation(name, [folder], str(error))
            return
        self.folders.append(folder)
        if subfolders and not found and _tables(folder):
            yield Animation(name, [folder])
            return
        yield from found
        for subfolder in subfolders:
            yield from self._walk(subfolder, {*above, realpath(folder)})

    def _in_files(self, folder: Path, files: list[Path], place: Path, name: Path) -> Iterator[Animation]:
        taken = set()
        # Of one atlas in several formats, the JSON is read.
        for file in sorted(files, key=lambda file: file.suffix.lower() != ".json"):
            if realpath(file) not in taken and is_atlas(file):
                stem, parts = file.stem, [other for other in files if other.stem == file.stem]
                try:
                    [atlas] = read_atlases([file])
                    if len(atlas.files) > 1:
                        stem = re.sub(r"[-_ .]*\d+$", "", stem) or name.name
                    parts = [*filter(is_atlas, parts), *atlas.files, *atlas.pages]
                except (EncodeError, OSError):
                    pass  # encoding it will say why
                taken |= {realpath(part) for part in parts}
                yield Animation(place / stem, [file])
        stills = []
        for file in (file for file in files if realpath(file) not in taken):
            suffix = file.suffix.lower()
            if suffix in ASEPRITE_SUFFIXES and not file.with_suffix(".json").exists():
                self._console.warn(export_hint(file))
            elif suffix in video.SUFFIXES or kind_of(file) is LOTTIE:
                yield Animation(place / file.stem, [file])
            elif suffix in SUFFIXES and (file.with_suffix(".toml").is_file() or is_animation(file)):
                yield Animation(place / file.stem, [file])
            elif suffix in SUFFIXES:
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
        # A frame may have a preview of its name, in a lesser format.
        stills = sorted(stills, key=lambda file: SUFFIXES.index(file.suffix.lower()), reverse=True)
        stills = list({file.stem: file for file in stills}.values())
        found = sequences([file.stem for file in stills], folder)
        groups = {order: [stills[at] for at in own.places] for order, own in enumerate(found)
                  if len(own.places) > 1 or _is_first_frame(stills[own.places[0]], is_alone=len(stills) == 1)}
        loners = [stills[own.places[0]] for order, own in enumerate(found) if order not in groups]
        doubts = {order: _doubt(found[order].name, group, loners) for order, group in groups.items()}
        if len(groups) > 1 and _tables(folder).get("segment") == []:
            yield Animation(name, [file for group in groups.values() for file in group],
                            next(filter(None, doubts.values()), None))
        else:
            for order, group in groups.items():
                yield Animation(name if len(groups) == 1 else place / (found[order].name or name.name), group,
                                doubts[order])
        for file in loners:
            fault = _foreign_atlas(file)
            if fault or file.suffix.lower() in (".gif", ".apng"):  # an animation, though perhaps damaged
                yield Animation(place / file.stem, [file], fault)
                continue
            self._console.warn(f"{file} is passed over, since it is no frame of a sequence; if it "
                               f"is a sheet or a still, put {file.with_suffix('.toml').name} beside it")


def _doubt(name: str, frames: list[Path], loners: list[Path]) -> str | None:
    """The fault, if a frame may be only a preview, or a lone picture one of the frames, as Run.png is
    before Run (2).png."""
    try:
        preferred_pictures(frames, QuietConsole())
    except EncodeError as error:
        return str(error)
    for file in loners:
        is_akin = re.match(rf"{re.escape(name)}(?![^\W\d_])" if name else r"\d", file.stem, re.IGNORECASE)
        if is_akin and (size := stored_size(file)) and size == stored_size(frames[0]):
            return (f"{file} has the name and size of the frames from {frames[0].name} on, and no place "
                    "among their numbers; number it as they are, or move it away")
    return None


def _is_first_frame(file: Path, is_alone: bool) -> bool:
    """Whether a picture with no fellows is an animation of one frame, as Jump_000 is."""
    return bool(re.search(r"\d$" if is_alone else r"(?<!\d)00+[01]$", file.stem))


def _foreign_atlas(picture: Path) -> str | None:
    """The fault, if it is the sheet of an atlas that cannot be read."""
    try:
        refuse_sheet(picture, [], is_alone=True)
    except EncodeError as error:
        return str(error)
    return None


def _tables(folder: Path) -> dict[str, Any]:
    """Those of its own settings that name frames or masks. Any makes its subfolders one clip."""
    try:
        return {key: value for path in inherited_sidecars(folder, folder)
                for key, value in read_sidecar(path, QuietConsole()).items() if key in (*MARKERS, "normals")}
    except EncodeError:
        return {}
