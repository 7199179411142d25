"""Know the animations and atlases that cannot be read, so that their sheets never pass for one frame."""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from ...base.errors import EncodeError

MAX_FILE_BYTES = 64 << 20
WAY_OUT = "export the atlas as JSON (hash or array), Starling XML, a Cocos2d plist or for libGDX"
RENDER = "render it to PNG frames"


class Kind(NamedTuple):
    what: str
    way_out: str
    suffixes: tuple[str, ...]
    signs: tuple[bytes, ...] = ()  # all of which a file of the first suffix must have


LOTTIE = Kind("a Lottie animation, which holds shapes and no frames", RENDER, (".json", ".lottie", ".tgs"),
              (rb'"layers"\s*:', rb'"fr"\s*:', rb'"op"\s*:'))
SKELETON = Kind("a skeleton's file, whose sheet holds parts and no frames", RENDER,
                (".json", ".skel", ".scml"),
                (rb'"(bones|armature)"\s*:',))
KINDS = [
    LOTTIE, SKELETON,
    Kind("Animate's texture atlas, whose sheet holds parts and no frames", "export a sprite sheet instead",
         (".json",), (rb'"ATLAS"\s*:', rb'"SPRITES"\s*:')),
    Kind("an atlas of Unity's", WAY_OUT, (".meta",), (rb"spriteMode: 2", rb"(?s)rect:.*rect:")),
    Kind("an atlas for Unity or Godot", WAY_OUT, (".tpsheet",), (b"",)),
]
SUFFIXES = {".lottie", ".tgs", ".skel", ".scml", ".tpsheet"}
# Any of these may be an atlas: beside its namesake if it is full of numbers, or if it names the sheet too.
DATA_SUFFIXES = {".json", ".xml", ".plist", ".atlas", ".txt", ".csv", ".tsv", ".css", ".less", ".scss",
                 ".lua", ".yaml", ".yml", ".js", ".ini", ".cfg", ".h", ".dat", ".tres", ".tsx", ".tsj",
                 ".anim", ".fnt", ".sprites", ".sheet", ".ron"}
LEAST_NUMBERS = 8  # two rectangles
RECTANGLE = rb"(?i)\b(w|width|rect2?)\b|tilewidth"


def glance(path: Path) -> bytes:
    """Its bytes, such that ASCII words are found in UTF-16 too."""
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES).replace(b"\0", b"")


def kind_of(path: Path) -> Kind | None:
    suffix = path.suffix.lower()
    kinds = [kind for kind in KINDS if suffix in kind.suffixes]
    data = glance(path) if kinds else b""
    return next((kind for kind in kinds
                 if suffix != kind.suffixes[0] or all(re.search(sign, data) for sign in kind.signs)), None)


def refuse(path: Path, is_readable: bool) -> None:
    """Stops at a file that is one of these, and at a skeleton's atlas."""
    if not is_readable and (kind := kind_of(path)):
        raise EncodeError(f"{path} is {kind.what}; {kind.way_out}")
    for suffix in SKELETON.suffixes:
        file = path.with_name(path.name.partition(".")[0] + suffix)
        if file != path and file.is_file() and kind_of(file) is SKELETON:
            raise EncodeError(f"{file} is {SKELETON.what}; {SKELETON.way_out}")


def _cuts_up(file: Path, picture: Path, is_surely_about_it: bool) -> bool:
    if file.suffix.lower() not in DATA_SUFFIXES or file.name.startswith("."):
        return False
    data = glance(file)
    names_it = re.search(rb"(?<![\w-])" + re.escape(picture.name.encode(errors="replace")), data)
    return bool(is_surely_about_it or names_it and re.search(RECTANGLE, data)) and \
        len(re.findall(rb"\d+", data[:1 << 16])) >= LEAST_NUMBERS


def refuse_sheet(picture: Path, inputs: Collection[Path], is_alone: bool) -> None:
    """Stops at a picture that some other file in its folder cuts up. `inputs` are read as something else.

    Frames often have notes beside them, so one of several pictures takes more evidence.
    """
    for file in sorted(picture.parent.iterdir()):
        is_namesake = file.stem.casefold() in (picture.stem.casefold(), picture.name.casefold())
        kind = kind_of(file) if is_namesake else None
        if kind or (is_alone or is_namesake) and _cuts_up(file, picture, is_alone and is_namesake) \
                and file.resolve() not in inputs:
            what, way_out = kind[:2] if kind else ("an atlas of a format that cannot be read", WAY_OUT)
            raise EncodeError(f"{picture} seems to be the sheet of {file.name}, which is {what}; {way_out}, "
                              "or cut the sheet with --grid, which takes 1x1 for a single picture")
