"""Put frame files in order by their numbers, and stop at anything that would lose a frame."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from pathlib import Path

from .errors import EncodeError
from .model import MAX_FRAMES

MAX_HELD_GAP = 10_000


def natural_key(name: str) -> tuple[list[str | int], str]:
    pieces = re.split(r"(\d+)", unicodedata.normalize("NFC", name).casefold())
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)], name


def _numbers(file: Path) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", file.stem)]


def _families(files: list[Path]) -> list[list[Path]]:
    """Group the files whose names differ only in their numbers, the largest group first."""
    families = defaultdict(list)
    for file in sorted(files, key=lambda file: natural_key(file.name)):
        families[tuple(natural_key(file.name)[0][::2])].append(file)
    return sorted(families.values(), key=len, reverse=True)


def names_are_unrelated(files: list[Path]) -> bool:
    return all(len(family) == 1 or not _numbers(family[0]) for family in _families(files))


def _mixed(first: Path, second: Path) -> EncodeError:
    return EncodeError(
        f"{first.parent}: {first.name} and {second.name} are not frames of one sequence; move one away, "
        "give each sequence a subfolder, or choose the frames with a pattern such as name_####.png")


def _frame_numbers(files: list[Path]) -> list[int]:
    """Of the numbers in each name (hero2_walk_014_v3), the one that counts frames."""
    columns = [list(column) for column in zip(*map(_numbers, files))]
    varying = [column for column in columns if len(set(column)) > 1]
    if not varying:
        return [0] * len(files)
    first = varying[0]
    counts_up = first == list(range(first[0], first[0] + len(files)))
    if len(varying) > 1 and not counts_up:
        raise _mixed(files[0], next(file for file, number in zip(files, first) if number != first[0]))
    return first


def order_frames(files: list[Path], gaps: str | None) -> list[Path]:
    """One file for each frame; a held frame's file is repeated."""
    family, *others = _families(files)
    if others:
        raise _mixed(family[0], others[0][0])
    numbers = _frame_numbers(family)
    ordered = family[:1]
    for before, file, last, number in zip(family, family[1:], numbers, numbers[1:]):
        missing = number - last - 1
        if missing < 0:
            second = file.name if file.parent == before.parent else file
            raise EncodeError(f"{before.parent}: {before.name} and {second} have the same frame number; "
                              "remove or renumber one")
        if missing and gaps != "close":
            which = f"frame {last + 1} is" if missing == 1 else f"frames {last + 1} to {number - 1} are"
            gap = f"{file.parent}: {which} missing between {before.name} and {file.name}"
            if gaps != "hold":
                raise EncodeError(f"{gap}; restore {'it' if missing == 1 else 'them'}, "
                                  "or pass --gaps hold or --gaps close")
            if missing > MAX_HELD_GAP or len(ordered) > MAX_FRAMES:
                raise EncodeError(f"{gap}, too many to hold; renumber the files, or pass --gaps close")
            ordered += [before] * missing
        ordered.append(file)
    return ordered
