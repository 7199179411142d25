"""Stream a source's frames, whatever its kind."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, islice
from pathlib import Path

from ..base.console import Console
from ..base.errors import EncodeError
from ..base.model import Frame
from ..options.settings import Settings
from . import framing
from .atlases.unpack import atlas_frames
from .atlases.files import read_atlases
from .listing import PICTURE_SUFFIXES, Part, is_clutter, list_sources
from .pictures.picture import read_picture, uses_spare_channel
from .pictures.png import SIGNATURE
from .reading import Reading
from .tracks import follow_track
from .video import read_video


class Source:
    """The files that the SOURCE arguments name, and those of a matte apart."""

    def __init__(self, names: list[str], settings: Settings, console: Console) -> None:
        self._names, self._settings, self._console = names, settings, console
        self.parts = list_sources(names, settings.gaps, console, bool(settings.grid))
        self.skipped_durations: list[Fraction | None] = []  # of the frames before --frames, once read
        self.matte_parts = []
        if isinstance(settings.matte, Path):
            self.matte_parts = list_sources([str(settings.matte)], settings.gaps, console,
                                            bool(settings.grid))

    def files(self) -> list[Path]:
        """All that is read, in order."""
        files = []
        for part in self.parts + self.matte_parts:
            atlases = read_atlases(part.files) if _is_json(part) else []
            files += [file for atlas in atlases for file in atlas.files + atlas.pages] or part.files
        return [*files, *filter(None, [self._settings.track]), *self._settings.sound_files]

    @property
    def video(self) -> Path | None:
        """The source, if it is read as one."""
        [first, *others] = [file for part in self.parts for file in part.files]
        is_video = not others and not _is_json(self.parts[0]) and first.is_file() and not _is_picture(first)
        return first if is_video else None

    def folders(self) -> list[Path]:
        """Those where a new file may be a new frame."""
        matte = [self._settings.matte] if isinstance(self._settings.matte, Path) else []
        named = [*map(Path, self._names), *matte]
        folders = [Path(folder) for path in named if path.is_dir() for folder, _, _ in os.walk(path)
                   if not any(map(is_clutter, map(Path, Path(folder).relative_to(path).parts)))]
        return folders + [file.parent for part in self.parts + self.matte_parts for file in part.files
                          if not all(path.is_file() for path in named)]

    def frames(self) -> Iterator[Frame]:
        settings = self._settings
        reading = Reading(self._console, settings.color_profile)
        frames = _read_parts(self.parts, settings, reading)
        if self.matte_parts:
            mattes = _read_parts(self.matte_parts, settings, Reading(self._console, "ignore"))
            frames = framing.matte_apart(frames, mattes, str(settings.matte), reading)
        elif settings.matte:
            frames = (framing.matte_beside(frame, str(settings.matte), reading) for frame in frames)
        if settings.track:
            frames = follow_track(frames, settings.track)
        if settings.frames:
            self.skipped_durations.clear()
            frames = framing.take_span(frames, settings.frames, self.skipped_durations)
        return frames


def _is_json(part: Part) -> bool:
    return part.files[0].suffix.lower() == ".json"


def _read_parts(parts: list[Part], settings: Settings, reading: Reading) -> Iterator[Frame]:
    for part in parts:
        if _is_json(part):
            frames = _read_atlases(part.files, settings.gaps, reading)
        elif len(part.files) == 1:
            frames = _read_alone(part.files[0], reading)
        else:
            frames = _read_sequence(part.files, reading)
        for frame in frames:
            frame = _within(frame, part.segment)
            if settings.grid and not _is_json(part):
                yield from framing.cut_sheet(frame, settings.grid, settings.cells, reading)
            else:
                yield frame


def _within(frame: Frame, segment: str | None) -> Frame:
    if segment is None:
        return frame
    return replace(frame, segments=(segment, *(f"{segment}/{name}" for name in frame.segments)))


def _read_atlases(files: list[Path], gaps: str | None, reading: Reading) -> Iterator[Frame]:
    """Each of several is a segment, as a subfolder is."""
    atlases = read_atlases(files)
    for atlas in atlases:
        for frame in atlas_frames(atlas, gaps, reading):
            yield _within(frame, atlas.files[0].stem if len(atlases) > 1 else None)


def _require_file(path: Path) -> None:
    if not path.is_file():
        raise EncodeError(f"{path} is a broken link or no ordinary file; put the frame itself there")


def _is_picture(path: Path) -> bool:
    with path.open("rb") as file:
        return path.suffix.lower() in PICTURE_SUFFIXES or file.read(len(SIGNATURE)) == SIGNATURE


def _read_alone(path: Path, reading: Reading) -> Iterator[Frame]:
    _require_file(path)
    return read_picture(path, reading) if _is_picture(path) else read_video(path, reading)


def _read_sequence(files: list[Path], reading: Reading) -> Iterator[Frame]:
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
