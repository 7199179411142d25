"""Read the sources of masks and normals as data, and give each frame its own."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..base.console import Console, QuietConsole
from ..base.errors import EncodeError
from ..base.model import NORMAL_NAMES, Pixels, Size
from ..options.settings import Settings
from . import framing
from .atlases.files import atlas_beside, read_atlases
from .listing import Part, list_sources
from .pictures.picture import stored_size
from .reading import Scan, narrow

FLAT = 128
LIT = 32  # levels; below it, a pixel has no colour to speak of
# The channels of a grey picture's lit pixels lie no further apart on average, even in a lossy format.
MAX_TINT = 24
EXACT_SLACK, LOSSY_SLACK = 1, 24  # levels by which premultiplied white may differ from its alpha
UNIT_SLACK = 0.25


def list_mask(source: Path, art: list[Part], settings: Settings, console: Console) -> list[Part]:
    if all(part.is_atlas for part in art) and (sheets := _twin_sheets(source, art, settings)):
        return [part._replace(sheets=sheets) for part in art]
    return _in_order_of(list_sources([str(source)], settings, console), art)


def _twin_sheets(source: Path, art: list[Part], settings: Settings) -> dict[Path, Path]:
    """By the art's pages: the pictures that are laid out as those are, if that is what the source is."""
    pages = [page for part in art for atlas in read_atlases(part.files) for page in atlas.pages]
    try:  # with a grid, a sheet is not refused because the art's atlas names it
        parts = list_sources([str(source)], replace(settings, grid=Size(1, 1)), QuietConsole())
    except EncodeError:
        return {}
    files = [file for part in parts for file in part.files]
    are_twins = list(map(stored_size, files)) == list(map(stored_size, pages)) and not atlas_beside(files)
    return dict(zip(pages, files)) if are_twins else {}


def _in_order_of(parts: list[Part], art: list[Part]) -> list[Part]:
    """Folders of the same names belong together, in whatever order the art's were given."""
    named, wanted = {part.segment: part for part in parts}, [part.segment for part in art]
    matches = len(named) == len(parts) and None not in wanted and named.keys() >= set(wanted)
    return [named[segment] for segment in wanted] if matches else parts


def _tint(color: Pixels, alpha: Pixels) -> float:
    brightest = color.max(axis=2)
    lit = (brightest > LIT) & (alpha > LIT)
    return float((brightest - color.min(axis=2))[lit].mean()) if lit.any() else 0


class MaskSource:
    """That of one mask, which is white where it applies."""

    def __init__(self, names: tuple[str, ...], title: str) -> None:
        self._names, self._title = names, title
        self._has_values = self._has_shape = False

    def attach(self, frames: Iterable[Scan], scans: Iterator[Scan], settings: Settings) -> Iterator[Scan]:
        last: tuple[Scan, Scan, Pixels] | None = None
        for frame, scan in framing.paired(frames, scans, self._title, settings):
            if last and frame.segments and frame.segments == last[0].segments and (
                    scan.segments[:1] != last[1].segments[:1]):
                raise EncodeError(f"{self._title} starts another segment with {scan.origin}, but "
                                  f"{frame.origin} does not; give each segment as many frames in both")
            last = frame, scan, last[2] if last and scan is last[1] else self._planes(scan)
            if twice := set(self._names) & set(frame.mask_names):
                raise EncodeError(f"{frame.origin} has a mask {twice.pop()!r} of its own; name yours "
                                  "otherwise")
            masks = last[2] if frame.masks is None else np.dstack([last[2], frame.masks])
            yield replace(frame, masks=masks, mask_names=self._names + frame.mask_names)

    def _planes(self, scan: Scan) -> Pixels:
        pixels = narrow(scan.pixels)
        color, alpha = pixels[..., :3], pixels[..., 3]
        if _tint(color, alpha) > MAX_TINT:
            raise EncodeError(f"{scan.origin} has colour, where {self._title} should be grey; export it "
                              "in white on black or on transparent, or pass a normal map with --normals")
        grey = framing.grey_of(pixels)
        slack = LOSSY_SLACK if scan.lossy else EXACT_SLACK
        if not scan.premultiplied and abs(grey - alpha).max() > slack:
            grey *= alpha / np.float32(255)
        levels: Pixels = np.rint(grey).astype(np.uint8)
        self._has_values |= bool(levels.any())
        self._has_shape |= bool(alpha.min() < alpha.max())
        return levels[..., None]

    def finish(self) -> str | None:
        """Once all frames are read. Returns a warning."""
        if self._has_values:
            return None
        if self._has_shape:
            raise EncodeError(f"{self._title} is black on transparent, and both mean no mask; paint it white")
        return f"{self._title} is black in every frame; it applies where it is white"


class NormalSource(MaskSource):
    """Red points right and green up, as in OpenGL."""

    def __init__(self, title: str) -> None:
        super().__init__(NORMAL_NAMES, title)

    def _planes(self, scan: Scan) -> Pixels:
        pixels = narrow(scan.pixels)
        color, alpha = pixels[..., :3], pixels[..., 3:]
        self._has_values |= _tint(color, alpha[..., 0]) > MAX_TINT
        self._has_shape |= bool(alpha.any())
        vectors = color.astype(np.float32)
        if scan.premultiplied:
            vectors *= np.float32(255) / np.maximum(alpha, 1)
        vectors -= FLAT
        # What an editor leaves under clear pixels, mostly black or white, would bend the normals at the rim.
        vectors[(alpha[..., 0] == 0) & (abs(np.linalg.norm(vectors, axis=2) / 127 - 1) > UNIT_SLACK)] = 0
        right, up = scan.pose.turn_vector(vectors[..., 0], vectors[..., 1])
        planes: Pixels = np.rint(np.dstack([right, up]) + FLAT).clip(0, 255).astype(np.uint8)
        return planes

    def finish(self) -> str | None:
        if self._has_shape and not self._has_values:
            raise EncodeError(f"{self._title} is grey, as a height map is; export normals, in which red "
                              "points right and green up")
        return None
