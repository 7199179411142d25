"""Stream the frames of the listed files, whatever their kind."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice
from pathlib import Path

from .console import Console
from .errors import EncodeError
from .listing import PICTURE_SUFFIXES, Part
from .model import Frame, Size
from .pictures import read_picture
from .png import SIGNATURE
from .settings import Settings
from .video import read_video


def read_frames(parts: list[Part], settings: Settings, console: Console) -> Iterator[Frame]:
    for part in parts:
        frames = _read_alone(part.files[0]) if len(part.files) == 1 else _read_sequence(part.files)
        for frame in frames:
            frame = replace(frame, segment=part.segment)
            yield from _cut_sheet(frame, settings.grid, settings.cells, console) if settings.grid else [frame]


def _require_file(path: Path) -> None:
    if not path.is_file():
        raise EncodeError(f"{path} is a broken link or no ordinary file; put the frame itself there")


def _read_alone(path: Path) -> Iterator[Frame]:
    _require_file(path)
    with path.open("rb") as file:
        is_picture = path.suffix.lower() in PICTURE_SUFFIXES or file.read(len(SIGNATURE)) == SIGNATURE
    return read_picture(path) if is_picture else read_video(path)


def _read_sequence(files: list[Path]) -> Iterator[Frame]:
    for path, repeats in groupby(files):
        _require_file(path)
        frame, *more = islice(read_picture(path), 2)
        if more:
            raise EncodeError(f"{path} is an animation, not one frame; encode it alone, "
                              "or give each animation a subfolder to make it a segment")
        for _ in repeats:
            yield replace(frame, duration=None)


def _cut_sheet(sheet: Frame, grid: Size, count: int | None, console: Console) -> Iterator[Frame]:
    size = Size.of(sheet.pixels)
    if size.width % grid.width or size.height % grid.height:
        raise EncodeError(f"{sheet.origin} is {size}, which does not divide into {grid.width} columns and "
                          f"{grid.height} rows; --grid takes COLUMNSxROWS")
    if count and count > grid.width * grid.height:
        raise EncodeError(f"{sheet.origin}: a {grid} grid has fewer than {count} cells; lower --cells")
    width, height = size.width // grid.width, size.height // grid.height
    last_drawn = -1
    for index in range(count or grid.width * grid.height):
        row, column = divmod(index, grid.width)
        cell = sheet.pixels[row * height:(row + 1) * height, column * width:(column + 1) * width]
        if cell[..., 3].any():
            last_drawn = index
        yield replace(sheet, pixels=cell, duration=None)
    if not count and 0 <= last_drawn < index:
        console.warn(f"{sheet.origin} ends in empty cells, which become empty frames; "
                     f"--cells {last_drawn + 1} leaves them out")
