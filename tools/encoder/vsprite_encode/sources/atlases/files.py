"""Tell which files are atlases, read each with all its pages, and find the one that a sheet belongs to."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path

from ...base.errors import EncodeError
from . import cocos, foreign, json_atlas, libgdx, starling
from .model import Atlas

Reader = Callable[[Path], Atlas]

READERS: dict[str, Reader] = {".json": json_atlas.read, ".xml": starling.read, ".plist": cocos.read,
                              ".atlas": libgdx.read}
OTHER_SUFFIXES = {".txt", ".pack", ".paper2dsprites"}  # which some engines want the same formats under
# All that a format's files have in them, even if they are damaged.
SIGNS: dict[Reader, tuple[bytes, ...]] = {
    json_atlas.read: (rb'"frames"\s*:', rb'"frame"\s*:\s*\{'),
    starling.read: (rb"<TextureAtlas\b", rb"<SubTexture\b"),
    cocos.read: (rb"<plist|^bplist", rb"frames", rb"textureRect|sourceSize|originalWidth|textureFileName"),
    libgdx.read: (rb"(^|[\r\n])[ \t]*(bounds|xy) *: *\d",),
}


def _reader(path: Path) -> Reader | None:
    """Other programs' files of these suffixes lie beside art too."""
    if path.suffix.lower() not in READERS.keys() | OTHER_SUFFIXES or path.name.startswith("."):
        return None
    data = foreign.glance(path)
    return next((reader for reader, signs in SIGNS.items() if all(re.search(sign, data) for sign in signs)),
                None)


def is_atlas(path: Path) -> bool:
    return bool(_reader(path))


def is_named_as_atlas(path: Path) -> bool:
    """For a source that the user names, which is then read as one or refused."""
    return path.suffix.lower() in READERS.keys() | foreign.SUFFIXES or is_atlas(path)


def read_atlas(path: Path) -> Atlas:
    reader = _reader(path)
    foreign.refuse(path, is_readable=bool(reader))
    atlas = (reader or READERS[path.suffix.lower()])(path)
    if not atlas.cells:
        raise EncodeError(f"{path} lists no frames; {foreign.WAY_OUT}")
    return atlas


def atlas_beside(pictures: list[Path]) -> dict[Path, Path]:
    """For each picture that is an atlas's sheet, the file in its folder that says so."""
    owners: dict[str, Path] = {}
    stems = {picture.with_suffix("") for picture in pictures}
    for folder in dict.fromkeys(picture.parent for picture in pictures):
        # Where several describe one sheet, its namesake comes last and wins, and of those the JSON.
        for path in sorted(filter(is_atlas, folder.iterdir()),
                           key=lambda at: (at.with_suffix("") in stems, at.suffix.lower() == ".json", at)):
            try:
                owners.update((os.path.abspath(page), path) for page in read_atlas(path).pages)
            except EncodeError:
                if path.with_suffix("") in stems:
                    raise
    return {picture: owners[key] for picture in pictures if (key := os.path.abspath(picture)) in owners}


def _other_pages(atlas: Atlas) -> list[Atlas]:
    """Those that it lists, or else hero-1.json and so on for hero-0.json, if they hold other frames."""
    if atlas.related:
        return [read_atlas(path) for path in atlas.related]
    path = atlas.files[0]
    numbered = re.fullmatch(r"(.*-)\d+", path.stem)
    paths: list[Path] = []
    while numbered and is_atlas(sibling := path.with_name(f"{numbered[1]}{len(paths)}{path.suffix}")):
        paths.append(sibling)
    pages = [read_atlas(other) for other in paths] if path in paths and not atlas.timeline else []
    names = [name for page in pages for name in {(cell.name, cell.number) for cell in page.cells}]
    return pages if len(set(names)) == len(names) else []


def read_atlases(paths: list[Path]) -> list[Atlas]:
    """Each with all its pages, however many of those are named."""
    atlases, seen = [], set()
    for path in paths:
        if path.resolve() not in seen:
            seen.add(path.resolve())
            atlases.append(atlas := read_atlas(path))
            for page in _other_pages(atlas):
                if page.files[0].resolve() not in seen:
                    seen.add(page.files[0].resolve())
                    atlas.files += page.files
                    atlas.cells += page.cells
                    atlas.animations.update(page.animations)
    return atlases
