"""Turn the SOURCE arguments (folders, patterns, files) into ordered lists of files."""

from __future__ import annotations

import glob
import os
import re
import shlex
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..base.console import Console
from ..base.errors import EncodeError
from ..options import values
from ..options.settings import REPORT_SUFFIX, Settings
from ..options.sidecar import FILE_NAME
from . import video
from .atlases.files import atlas_beside, is_named_as_atlas, read_atlases
from .atlases.foreign import refuse, refuse_sheet
from .numbering import family_key, names_are_unrelated, natural_key, order_files
from .pictures.picture import SUFFIXES, is_animation

ASEPRITE_SUFFIXES = {".aseprite", ".ase"}
SYSTEM_NAMES = {"thumbs.db", "desktop.ini", "__macosx", "@eadir"}
NUMBER_FIELD = re.compile(r"%\d*d|#+")


class Part(NamedTuple):
    """A run of files, and the segment that it becomes."""

    segment: str | None
    files: list[Path]
    is_atlas: bool = False  # each file is one
    sheets: dict[Path, Path] = {}  # for the atlases' pages, the pictures to read in their place


def list_sources(sources: list[str], settings: Settings, console: Console,
                 taken: Collection[str] = ()) -> list[Part]:
    """What lies among the frames and is `taken`, by its real path, is none of them."""
    parts = _list(sources, settings, console, taken)
    for file in parts[0].files:
        if file.suffix.lower() in ASEPRITE_SUFFIXES:
            raise EncodeError(export_hint(file))
    return parts


def real_paths(sources: Iterable[Path]) -> set[str]:
    """Of the files and folders that they name, and of all parts of the atlases among those."""
    paths: set[str] = set()
    for source in sources:
        with suppress(EncodeError, OSError):  # reading it will say why
            paths.update(map(os.path.realpath, named := _expand(str(source))))
            atlases = read_atlases(_atlases(list(filter(Path.is_file, named)), Settings()))
            paths.update(os.path.realpath(file) for atlas in atlases for file in atlas.files + atlas.pages)
    return paths


def without(paths: Iterable[Path], taken: Collection[str]) -> list[Path]:
    return [path for path in paths if not taken or os.path.realpath(path) not in taken]


def export_hint(file: Path) -> str:
    sheet, data = (shlex.quote(str(file.with_suffix(suffix))) for suffix in (".png", ".json"))
    return (f"{file} is Aseprite's own file; export it, then encode {data}: aseprite -b "
            f"{shlex.quote(str(file))} --sheet {sheet} --data {data} --format json-array --list-tags "
            "--list-slices")


def _atlases(files: list[Path], settings: Settings) -> list[Path]:
    """The atlases that the files are, or are the sheets of. Nothing if they are plain frames."""
    given = [file for file in files if file.suffix.lower() not in SUFFIXES and is_named_as_atlas(file)]
    pictures = [file for file in files if file not in given]
    if settings.grid and not given:  # the user's word on a sheet counts, whatever describes it
        return []
    found = atlas_beside(pictures)
    atlases = list(dict.fromkeys([*given, *found.values()]))
    loose = [file for file in pictures if file not in found]
    if atlases and loose:
        raise EncodeError(f"{atlases[0]} is an atlas, and {loose[0].name} is no part of it; "
                          "name the atlas, or the frames alone")
    if loose and loose[0].suffix.lower() in SUFFIXES and not is_animation(loose[0]):
        refuse_sheet(loose[0], [settings.track.resolve()] if settings.track else [], is_alone=len(loose) == 1)
    return atlases


def _parts(files: list[Path], names: list[str], settings: Settings) -> list[Part]:
    """Of files that lie together. Each of several sequences is a segment, as a subfolder is."""
    def segment(*more: str | None) -> str | None:
        try:
            return values.marker_name("/".join(own)) if (own := [*names, *filter(None, more)]) else None
        except ValueError as error:
            raise EncodeError(f"{str(files[0])!r} cannot name a segment: {error}; rename it") from None

    if atlases := _atlases(files, settings):
        return [Part(segment(), atlases, is_atlas=True)]
    return [Part(segment(name), own) for name, own in order_files(files, settings.gaps)]


def _list(sources: list[str], settings: Settings, console: Console, taken: Collection[str]) -> list[Part]:
    paths = [path for source in sources for path in _expand(source)]
    paths = without(paths, taken) or paths
    if len(paths) > 1:
        paths = [path for path in paths if not is_clutter(path) and path.suffix.lower() != ".toml"]
    folders = [path for path in paths if path.is_dir()]
    if not folders:
        if not paths:
            raise EncodeError(f"{sources[0]}: only hidden and system files were given; name the frames")
        if len(sources) > 1 and names_are_unrelated(paths) and not _atlases(paths, settings):
            return [Part(None, paths)]
        return _parts(paths, [], settings)
    if len(folders) < len(paths):
        file = next(path for path in paths if not path.is_dir())
        raise EncodeError(f"{folders[0]} is a folder and {file} a file; give only folders or only files")
    parts = []
    for folder in folders:
        names = [Path(os.path.abspath(folder)).name] if len(folders) > 1 else []
        found = list(_walk(folder, names, settings, console, set(), taken))
        if not found:
            for file in sorted(folder.iterdir()):
                if file.suffix.lower() in ASEPRITE_SUFFIXES:
                    raise EncodeError(export_hint(file))
                refuse(file, is_readable=False)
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
    """Those of the commonest format. The others must be previews or strays, and no frames that it lacks."""
    formats = defaultdict(list)
    for file in entries:
        if file.suffix.lower() in SUFFIXES and not file.is_dir():
            formats[file.suffix.lower()].append(file)
    pictures, *rest = sorted((formats[suffix] for suffix in SUFFIXES), key=len, reverse=True)
    if others := [file for files in rest for file in files]:
        stems = {file.stem for file in pictures}
        families = {key for stem in stems if len(key := family_key(stem)) > 1}
        for file in others:
            if file.stem not in stems and family_key(file.stem) in families:
                raise EncodeError(f"{file} is a frame of another format than {pictures[0].name}; export all "
                                  "frames alike, or move it away")
        more = f" and {len(others) - 1} more" if len(others) > 1 else ""
        console.warn(f"{others[0].parent}: using the {pictures[0].suffix[1:].upper()} files, and passing "
                     f"over {others[0].name}{more}")
    return pictures


def _walk(folder: Path, names: list[str], settings: Settings, console: Console,
          above: set[Path], taken: Collection[str]) -> Iterator[Part]:
    if folder.resolve() in above:
        raise EncodeError(f"{folder} links back to a folder above it; remove the link")
    entries = sorted((entry for entry in without(folder.iterdir(), taken) if not is_clutter(entry)),
                     key=lambda entry: natural_key(entry.name))
    pictures = preferred_pictures(entries, console)
    if names and (folder / FILE_NAME).exists():
        raise EncodeError(f"{folder / FILE_NAME} is in a segment, and a clip has one settings file, above "
                          "its segments; move its settings there, or encode that folder alone")
    parts = []
    for subfolder in filter(Path.is_dir, entries):
        found = list(_walk(subfolder, [*names, subfolder.name], settings, console,
                           {*above, folder.resolve()}, taken))
        if found and pictures:
            raise EncodeError(f"{folder} holds both frames ({pictures[0].name}) and a folder of frames "
                              f"({subfolder.name}); move the loose frames into a subfolder, "
                              f"or take them alone with '{folder / ('*' + pictures[0].suffix)}'")
        if not found and not pictures:
            for file in sorted(subfolder.iterdir()):
                if file.suffix.lower() in video.SUFFIXES and not is_clutter(file):
                    raise EncodeError(f"{file} is a video, which cannot be a segment; export it as frames, "
                                      "or name only the folders that are segments")
            console.warn(f"{subfolder} holds no frames, so it makes no segment")
        parts += found
    yield from parts
    if pictures:
        yield from _parts(pictures, names, settings)
