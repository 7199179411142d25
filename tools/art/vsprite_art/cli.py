"""Draw one piece of art as a folder of PNG frames, ready for vsprite-encode."""

from __future__ import annotations

import argparse
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image

from . import workloads
from .backdrop import backdrop
from .critter import critter, soldier
from .dragon import dragon
from .golem import golem
from .lit import lit
from .reveal import reveal
from .rig import Artwork
from .spell import spell
from .sword import sword
from .wraith import wraith

ARTWORKS: dict[str, Callable[[], Artwork]] = {
    "creature": lambda: Artwork({None: workloads.creature()}, frames_per_second=None),
    "attack": lambda: Artwork({None: workloads.attack()}, frames_per_second=None),
    **{draw.__name__: draw for draw in (dragon, golem, wraith, critter, soldier, sword, spell, backdrop, lit,
                                        reveal)},
}


def _save_frames(frames: Iterator[Image.Image], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, image in enumerate(frames):
        image.save(folder / f"{number:04}.png", compress_level=1, compress_type=zlib.Z_RLE)


def save(artwork: Artwork, folder: Path) -> None:
    """Each segment and mask gets a subfolder, and all else goes in a settings file."""
    for segment, frames in artwork.segments.items():
        _save_frames(frames, folder / (segment or ""))
    settings = [f"pivot = {list(artwork.pivot)}"] if artwork.pivot else []
    if artwork.frames_per_second:
        settings.append(f"fps = {artwork.frames_per_second}")
    if artwork.premultiplied:
        settings.append("premultiplied = true")
    if artwork.normals:
        _save_frames(artwork.normals, folder / "normals")
        settings.append('normals = "normals"')
    settings += ["[masks]"] * bool(artwork.masks)
    for name, frames in artwork.masks.items():
        _save_frames(frames, folder / name)
        settings.append(f'{name} = "{name}"')
    for name, (cover, keys) in artwork.slots.items():
        settings += [f"[slots.{name}]", f'cover = "{cover}"',
                     *(f"{frame} = {[round(each, 2) for each in place]}" for frame, place in keys.items())]
    if artwork.loops:
        settings += ["[loops]", *(f'{name} = "{times}"' for name, times in artwork.loops.items())]
    settings += ["[subtitles]"] * bool(artwork.subtitles)
    for language, text in artwork.subtitles.items():
        (folder / f"{language}.srt").write_text(text, encoding="utf-8")
        settings.append(f'{language} = "{language}.srt"')
    if artwork.events:
        settings += ["[events]", *(f'{name} = "{frame}"' for name, frame in artwork.events.items())]
    for name, keys in artwork.points.items():
        settings += [f"[points.{name}]", *(f'"{frame}" = {[round(number, 1) for number in place]}' for frame,
                                           place in keys.items())]
    if settings:
        (folder / "vsprite.toml").write_text("\n".join(settings) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/art", description=__doc__)
    parser.add_argument("name", choices=ARTWORKS)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    try:
        save(ARTWORKS[arguments.name](), arguments.folder)
    except OSError as error:
        raise SystemExit(f"{parser.prog}: {error}") from None
