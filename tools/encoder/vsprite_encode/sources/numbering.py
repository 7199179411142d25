"""Put frame files in order by their numbers, and stop at anything that would lose a frame."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from ..base.errors import EncodeError
from ..base.model import MAX_FRAMES

MAX_HELD_GAP = 10_000


def natural_key(name: str) -> tuple[list[str | int], str]:
    pieces = re.split(r"(\d+)", unicodedata.normalize("NFC", name).casefold())
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)], name


def _numbers(file: Path) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", file.stem)]


def family_key(name: str) -> tuple[str, ...]:
    """The name without its numbers, nor the dashes before them, which may be minus signs."""
    return tuple(re.split(r"-*\d+", unicodedata.normalize("NFC", name).casefold()))


def families(files: list[Path]) -> list[list[Path]]:
    """Group the files whose names differ only in their numbers, the largest group first."""
    groups = defaultdict(list)
    for file in sorted(files, key=lambda file: natural_key(file.name)):
        groups[family_key(file.name)].append(file)
    return sorted(groups.values(), key=len, reverse=True)


def names_are_unrelated(files: list[Path]) -> bool:
    return all(len(family) == 1 or not _numbers(family[0]) for family in families(files))


def _mixed(first: Path, second: Path) -> EncodeError:
    return EncodeError(
        f"{first.parent}: {first.name} and {second.name} are not frames of one sequence; move one away, "
        "give each sequence a subfolder, or choose the frames with a pattern such as name_####.png")


def signed_numbers(column: tuple[tuple[str, str, str], ...]) -> list[int] | None:
    """One number of every name, from its text, dashes and digits. None if its dashes make no sense.

    A dash is a minus where other names do without it, or where a separator already stands before it.
    """
    fewest = min(len(dashes) for _, dashes, _ in column)
    numbers = [-int(digits) if len(dashes) > fewest else int(digits) for _, dashes, digits in column]
    if any(len(dashes) > fewest for _, dashes, _ in column):
        return numbers if 0 in numbers else None
    before, dashes, _ = column[0]
    if dashes and (before + dashes[1:]).endswith(("_", ".", " ", "(", "-")) and 0 not in numbers:
        return [-number for number in numbers]
    return numbers


def _frame_numbers(files: list[Path]) -> list[int]:
    """Of the numbers in each name (hero2_walk_014_v3), the one that counts frames."""
    varying = []
    for column in zip(*(re.findall(r"(\D*?)(-*)(\d+)", file.stem) for file in files)):
        numbers = signed_numbers(column)
        if numbers is None:
            raise _mixed(files[0], next(file for file, own in zip(files, column) if own[1] != column[0][1]))
        if len(set(numbers)) > 1:
            varying.append(numbers)
    if not varying:
        return [0] * len(files)
    first = varying[0]
    counts_up = sorted(first) == list(range(min(first), min(first) + len(files)))
    if len(varying) > 1 and not counts_up:
        raise _mixed(files[0], next(file for file, number in zip(files, first) if number != first[0]))
    return first


def order_frames(files: list[Path], gaps: str | None, warn: Callable[[str], None]) -> list[Path]:
    """One file for each frame; a held frame's file is repeated."""
    family, *others = families(files)
    if others:
        raise _mixed(family[0], others[0][0])
    numbered = sorted(zip(_frame_numbers(family), family), key=lambda pair: pair[0])
    numbers, family = [number for number, _ in numbered], [file for _, file in numbered]
    if numbers[-1] < 0:
        warn(f"{family[0].parent}: the frame numbers are read as negative, so {family[0].name} comes first; "
             "if the dash is no minus sign, take it out of the names")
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
