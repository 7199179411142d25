"""Turn the SOURCE arguments (folders, patterns, files) into ordered lists of files."""

from __future__ import annotations

import glob
import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..base.console import Console
from ..base.errors import EncodeError
from ..options import values
from ..options.settings import REPORT_SUFFIX
from ..options.sidecar import FILE_NAME
from .atlases.files import atlas_beside
from .numbering import names_are_unrelated, natural_key, order_frames

PICTURE_SUFFIXES = {".png", ".apng", ".gif", ".webp", ".tga", ".tif", ".tiff", ".bmp", ".jpg", ".jpeg",
                    ".exr"}
ASEPRITE_SUFFIXES = {".aseprite", ".ase"}
SYSTEM_NAMES = {"thumbs.db", "desktop.ini", "__macosx", "@eadir"}
NUMBER_FIELD = re.compile(r"%\d*d|#+")


class Part(NamedTuple):
    """A run of files, and the segment that it becomes. They are all atlases' JSON, or none is."""

    segment: str | None
    files: list[Path]


def list_sources(sources: list[str], gaps: str | None, console: Console, grid: bool = False) -> list[Part]:
    """With `grid`, a sheet is cut by the user's grid, whatever JSON describes it."""
    parts = _list(sources, gaps, console, grid)
    for file in parts[0].files:
        if file.suffix.lower() in ASEPRITE_SUFFIXES:
            raise EncodeError(export_hint(file))
    return parts


def export_hint(file: Path) -> str:
    sheet, data = (shlex.quote(str(file.with_suffix(suffix))) for suffix in (".png", ".json"))
    return (f"{file} is Aseprite's own file; export it, then encode {data}: aseprite -b "
            f"{shlex.quote(str(file))} --sheet {sheet} --data {data} --format json-array --list-tags "
            "--list-slices")


def _atlases(files: list[Path], console: Console, grid: bool) -> list[Path]:
    """The atlases that the files are, or are the sheets of. Nothing if they are plain frames."""
    found = atlas_beside([file for file in files if file.suffix.lower() != ".json"])
    given = [file for file in files if file.suffix.lower() == ".json"]
    atlases = list(dict.fromkeys([*given, *found.values()]))
    if found and grid and not given:
        console.warn(f"{atlases[0]} is not read, since --grid cuts its sheet")
        return []
    loose = [file for file in files if file not in found and file not in given]
    if atlases and loose:
        raise EncodeError(f"{atlases[0]} is an atlas, and {loose[0].name} is no part of it; "
                          "name the atlas, or the frames alone")
    return atlases


def _list(sources: list[str], gaps: str | None, console: Console, grid: bool) -> list[Part]:
    paths = [path for source in sources for path in _expand(source)]
    if len(paths) > 1:
        paths = [path for path in paths if not is_clutter(path) and path.suffix.lower() != ".toml"]
    folders = [path for path in paths if path.is_dir()]
    if not folders:
        if not paths:
            raise EncodeError(f"{sources[0]}: only hidden and system files were given; name the frames")
        if atlases := _atlases(paths, console, grid):
            return [Part(None, atlases)]
        by_hand = len(sources) > 1 and names_are_unrelated(paths)
        return [Part(None, paths if by_hand else order_frames(paths, gaps, console.warn))]
    if len(folders) < len(paths):
        file = next(path for path in paths if not path.is_dir())
        raise EncodeError(f"{folders[0]} is a folder and {file} a file; give only folders or only files")
    parts = []
    for folder in folders:
        names = [Path(os.path.abspath(folder)).name] if len(folders) > 1 else []
        found = list(_walk(folder, names, gaps, console, grid, set()))
        if not found:
            for file in sorted(folder.iterdir()):
                if file.suffix.lower() in ASEPRITE_SUFFIXES:
                    raise EncodeError(export_hint(file))
            raise EncodeError(f"{folder} holds no frames; export them there as PNG files")
        parts += found
    return parts


def is_clutter(path: Path) -> bool:
    hidden = path.name.startswith(".") and path.name != ".."
    return hidden or path.name.lower() in SYSTEM_NAMES or path.name.endswith(REPORT_SUFFIX)


def _expand(source: str) -> list[Path]:
    """A name that exists is taken literally, whatever characters it has."""
    path = Path(source)
    if source and path.exists():
        return [path]
    fields = list(NUMBER_FIELD.finditer(path.name))
    matches = []
    if path.parent.is_dir():
        # Try brackets as themselves first: in artists' names they are rarely a glob's character class.
        pattern = _name_pattern(path.name)
        if fields:
            before, after = path.name[:fields[-1].start()], path.name[fields[-1].end():]
            pattern = rf"{_name_pattern(before)}-?\d+{_name_pattern(after)}"
        matches = [file for file in path.parent.iterdir() if re.fullmatch(pattern, file.name, re.DOTALL)]
    matches = matches or [Path(match) for match in glob.glob(source)]
    matches = [match for match in matches if not is_clutter(match)]
    if not matches:
        is_pattern = fields or re.search(r"[*?]", source)
        raise EncodeError(f"{source}: {'no file matches this' if is_pattern else 'no such file or folder'}")
    return sorted(matches, key=lambda match: natural_key(str(match)))


def _name_pattern(text: str) -> str:
    """A regular expression for part of a name, with wildcards, and a suffix in either case."""
    pattern = re.escape(text).replace(r"\*", ".*").replace(r"\?", ".").replace("%%", "%%?")
    return re.sub(r"\\\.[A-Za-z]+$", lambda suffix: f"(?i:{suffix[0]})", pattern)


def preferred_pictures(entries: list[Path], console: Console) -> list[Path]:
    pictures = [file for file in entries if file.suffix.lower() in PICTURE_SUFFIXES and not file.is_dir()]
    pngs = [file for file in pictures if file.suffix.lower() == ".png"]
    if pngs and len(pngs) < len(pictures):
        others = [file.name for file in pictures if file.suffix.lower() != ".png"]
        more = f" and {len(others) - 1} more" if len(others) > 1 else ""
        console.warn(f"{pngs[0].parent}: using the PNG files, and passing over {others[0]}{more}")
    return pngs or pictures


def _walk(folder: Path, names: list[str], gaps: str | None, console: Console, grid: bool,
          above: set[Path]) -> Iterator[Part]:
    if folder.resolve() in above:
        raise EncodeError(f"{folder} links back to a folder above it; remove the link")
    entries = sorted((entry for entry in folder.iterdir() if not is_clutter(entry)),
                     key=lambda entry: natural_key(entry.name))
    pictures = preferred_pictures(entries, console)
    if names and (folder / FILE_NAME).exists():
        console.warn(f"{folder / FILE_NAME} is not read; a clip has one settings file, above its segments")
    parts = []
    for subfolder in filter(Path.is_dir, entries):
        found = list(_walk(subfolder, [*names, subfolder.name], gaps, console, grid,
                           {*above, folder.resolve()}))
        if found and pictures:
            raise EncodeError(f"{folder} holds both frames ({pictures[0].name}) and a folder of frames "
                              f"({subfolder.name}); move the loose frames into a subfolder, "
                              f"or take them alone with '{folder / ('*' + pictures[0].suffix)}'")
        if not found and not pictures:
            console.warn(f"{subfolder} holds no frames, so it makes no segment")
        parts += found
    yield from parts
    if pictures:
        try:
            name = values.marker_name("/".join(names)) if names else None
        except ValueError as error:
            raise EncodeError(f"{str(folder)!r} cannot name a segment: {error}; rename it") from None
        yield Part(name, _atlases(pictures, console, grid) or order_frames(pictures, gaps, console.warn))
