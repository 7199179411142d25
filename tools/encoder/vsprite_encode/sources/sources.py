"""Stream a source's frames, whatever its kind."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, groupby, islice
from pathlib import Path

from ..base.console import Console
from ..base.errors import EncodeError
from ..base.model import Frame
from ..options.settings import Settings
from ..options.values import SIDES
from . import framing
from .atlases.files import read_atlases
from .atlases.model import Page
from .atlases.unpack import Unpacker
from .colors import develop
from .listing import Part, is_clutter, list_sources, real_paths
from .masks import MaskSource, NormalSource, list_mask
from .pictures.picture import SUFFIXES, read_picture, stored_size, uses_spare_channel
from .pictures.png import SIGNATURE
from .reading import Reading, Scan
from .tracks import follow_track
from .video import read_video


class Source:
    """The files that the SOURCE arguments name, and those of its matte and masks."""

    def __init__(self, names: list[str], settings: Settings, console: Console) -> None:
        self._names, self._settings, self._console = names, settings, console
        self.parts = list_sources(names, settings, console, real_paths(settings.mask_sources))
        self.skipped_durations: list[Fraction | None] = []  # of the frames before --frames, once read
        self.matte_parts = []
        if isinstance(settings.matte, Path):
            self.matte_parts = list_sources([str(settings.matte)], settings, console)
        self._mask_parts = [list_mask(source, self.parts, settings, console)
                            for source in settings.mask_sources]
        self._all_parts = [*self.parts, *self.matte_parts, *chain(*self._mask_parts)]

    def files(self) -> list[Path]:
        """All that is read, in order."""
        files = []
        for part in self._all_parts:
            atlases = read_atlases(part.files) if part.is_atlas else []
            files += [file for atlas in atlases for file in atlas.files + atlas.pages] or part.files
            files += part.sheets.values()
        return [*files, *filter(None, [self._settings.track]), *self._settings.sound_files,
                *self._settings.subtitle_files]

    @property
    def video(self) -> Path | None:
        """The source, if it is read as one."""
        [first, *others] = [file for part in self.parts for file in part.files]
        is_video = not others and not self.parts[0].is_atlas and first.is_file() and not _is_picture(first)
        return first if is_video else None

    def folders(self) -> list[Path]:
        """Those where a new file may be a new frame."""
        matte = [self._settings.matte] if isinstance(self._settings.matte, Path) else []
        named = [*map(Path, self._names), *matte, *self._settings.mask_sources]
        folders = [Path(folder) for path in named if path.is_dir() for folder, _, _ in os.walk(path)
                   if not any(map(is_clutter, map(Path, Path(folder).relative_to(path).parts)))]
        return folders + [file.parent for part in self._all_parts for file in part.files
                          if not all(path.is_file() for path in named)]

    def frames(self) -> Iterator[Frame]:
        settings = self._settings
        reading = Reading(self._console, settings)
        frames = _read_parts(self.parts, reading)
        plain = replace(settings, color_profile="ignore", mask=[], normals=None)
        if self.matte_parts:
            mattes = _read_parts(self.matte_parts, Reading(self._console, plain))
            frames = framing.matte_apart(frames, mattes, settings)
        elif settings.matte in SIDES:
            frames = (framing.matte_beside(frame, str(settings.matte)) for frame in frames)
        masks = [MaskSource((name,), f"the mask {source}") for name, source in settings.mask]
        masks += [NormalSource(f"the normal map {settings.normals}")] if settings.normals else []
        for mask, parts in reversed(list(zip(masks, self._mask_parts))):  # each goes before those so far
            data = Reading(self._console, _for_masks(plain), is_data=True)
            frames = mask.attach(frames, _read_parts(parts, data), settings)
        if settings.track:
            frames = follow_track(frames, settings.track, settings.skip_column)
        if settings.frames:
            self.skipped_durations.clear()
            frames = framing.take_span(frames, settings.frames, self.skipped_durations)
        yield from develop(frames, reading)
        reading.check_selection(self._names[0])
        for warning in filter(None, [mask.finish() for mask in masks]):
            self._console.warn(warning)


def _for_masks(settings: Settings) -> Settings:
    """Their sheets stay whole until it is known which of the art's cells are frames."""
    return replace(settings, matte=None, grid=None, cells=None, margin=None, spacing=None,
                   pivot=None if settings.grid else settings.pivot)


def _read_parts(parts: list[Part], reading: Reading) -> Iterator[Scan]:
    """On one canvas, if they are atlases or the user says where they meet."""
    settings, chosen = reading.settings, reading.selected(part.segment for part in parts)
    parts = [part for part in parts if part.segment in chosen] or parts
    unpackers = [_unpackers(part, reading) for part in parts]

    def read() -> Iterator[Scan]:
        for part, atlases in zip(parts, unpackers):
            for name, frames in atlases or [(None, _read_files(part.files, reading))]:
                yield from (_within(_within(frame, name), part.segment) for frame in frames)

    files = [file for part in parts for file in part.files]
    if all(unpackers) or settings.pivot and len(files) > 1 and (
            any(unpackers) or len({stored_size(file) for file in files if file.is_file()}) > 1):
        return framing.meet(read, settings.pivot)
    return read()


def _unpackers(part: Part, reading: Reading) -> list[tuple[str | None, Iterable[Scan]]]:
    """Each of several atlases is a segment, as a subfolder is."""
    atlases = read_atlases(part.files) if part.is_atlas else []
    for atlas in atlases if part.sheets else []:
        atlas.cells = [cell._replace(page=Page(part.sheets[cell.page.path], None, None))
                       for cell in atlas.cells]
    return [(atlas.files[0].stem if len(atlases) > 1 else None, Unpacker(atlas, reading))
            for atlas in atlases]


def _read_files(files: list[Path], reading: Reading) -> Iterator[Scan]:
    settings = reading.settings
    for frame in _read_alone(files[0], reading) if len(files) == 1 else _read_sequence(files, reading):
        yield from framing.cut_sheet(frame, settings.grid, settings) if settings.grid else [frame]


def _within(frame: Scan, segment: str | None) -> Scan:
    if segment is None:
        return frame
    return replace(frame, segments=(segment, *(f"{segment}/{name}" for name in frame.segments)),
                   loops={f"{segment}/{name}": times for name, times in frame.loops.items()})


def _require_file(path: Path) -> None:
    if not path.is_file():
        raise EncodeError(f"{path} is a broken link or no ordinary file; put the frame itself there")


def _is_picture(path: Path) -> bool:
    with path.open("rb") as file:
        return path.suffix.lower() in SUFFIXES or file.read(len(SIGNATURE)) == SIGNATURE


def _read_alone(path: Path, reading: Reading) -> Iterator[Scan]:
    _require_file(path)
    return read_picture(path, reading) if _is_picture(path) else read_video(path, reading)


def _read_sequence(files: list[Path], reading: Reading) -> Iterator[Scan]:
    for path in files:
        _require_file(path)
    # An empty frame looks like one that does not use its spare channel, so the others decide.
    spare_is_alpha = any(uses_spare_channel(path) for path in files if path.suffix.lower() != ".png")
    for path, repeats in groupby(files):
        frame, *more = islice(read_picture(path, reading, spare_is_alpha), 2)
        if more:
            raise EncodeError(f"{path} is an animation, not one frame; encode it alone, "
                              "or give each animation a subfolder to make it a segment")
        for _ in repeats:
            yield replace(frame, duration=None)
