"""Find the sequences among frames' names, put each in order, and stop at anything that would lose a frame."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ..base.errors import EncodeError
from ..base.model import MAX_FRAMES

MAX_HELD_GAP = 10_000
SEPARATORS = " _-./()[]#"
SYMBOL_DIGITS = 4  # Adobe Animate puts this many straight after a symbol's name

Pieces = list[str]  # text, then each number with the dashes before it and the text after it


class Sequence(NamedTuple):
    name: str  # what its frames' names share; it may be empty
    numbers: list[int]  # ascending
    places: list[int]  # of its frames among the names
    ends_in_number: bool

    @property
    def is_animation(self) -> bool:
        """Whether it looks like one among several, and not like a stray file or a copy."""
        return bool(self.name) and self.ends_in_number and (len(self.places) > 1 or self.numbers[0] <= 1)


def natural_key(name: str) -> tuple[list[str | int], str]:
    pieces = re.split(r"(\d+)", unicodedata.normalize("NFC", name).casefold())
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)], name


def family_key(name: str) -> tuple[str, ...]:
    """The name without its numbers, nor the dashes before them, which may be minus signs."""
    return tuple(re.split(r"-*\d+", unicodedata.normalize("NFC", name).casefold()))


def names_are_unrelated(files: list[Path]) -> bool:
    keys = [key for file in files if len(key := family_key(file.name)) > 1]
    return len(set(keys)) == len(keys)


def _part_symbols(family: list[Pieces]) -> list[Pieces]:
    """Reads attack10000 as frame 0 of attack1, if every symbol's frames then count from the start."""
    if len(family[0]) == 1 or family[0][-1] or any(len(own[-2].lstrip("-")) < SYMBOL_DIGITS
                                                   for own in family):
        return family
    symbols = defaultdict(list)
    for own in family:
        symbols[own[-2][:-SYMBOL_DIGITS]].append(int(own[-2][-SYMBOL_DIGITS:]))
    if not any(symbol.strip("-0") for symbol in symbols) or any(
            min(frames) > 1 or max(frames) == 10**SYMBOL_DIGITS - 1 for frames in symbols.values()):
        return family
    return [[*own[:-3], own[-3] + own[-2][:-SYMBOL_DIGITS], own[-2][-SYMBOL_DIGITS:], ""] for own in family]


def _counter(family: list[Pieces]) -> tuple[int, bool]:
    """Which piece of the names (hero2_walk_014_v3) counts frames, and whether the others are mere notes."""
    first = family[0]
    columns = {at: [own[at] for own in family] for at in range(1, len(first), 2)}
    varying = [at for at, column in columns.items() if len(set(column)) > 1]
    last = len(first) - 2
    if len(varying) > 1:
        numbers = sorted(int(digits.lstrip("-")) for digits in columns[varying[0]])
        if numbers == list(range(numbers[0], numbers[0] + len(numbers))):
            return varying[0], True  # frame_07_delay-0.04s
    elif varying and not first[-1] and re.fullmatch("0+[01]", first[last]) and all(
            len(digits) < len(first[last]) for digits in columns[varying[0]]):
        return last, False  # Attack1_000 and Attack2_000
    unversioned = [at for at in varying if not re.search(r"(?<![a-z])v$", first[at - 1], re.IGNORECASE)]
    return (unversioned or varying or [last])[-1], False


def _signed(family: list[Pieces], at: int, where: Path) -> list[int]:
    """A dash is a minus where other names do without it, and the numbers cross zero."""
    dashes = [len(own[at]) - len(own[at].lstrip("-")) for own in family]
    numbers, fewest = [int(own[at].lstrip("-")) for own in family], min(dashes)
    if 0 in numbers:
        return [-number if count > fewest else number for number, count in zip(numbers, dashes)]
    before = family[0][at - 1] + "-" * (fewest - 1)
    if max(dashes) > fewest or fewest and len(set(numbers)) > 1 and before.endswith(tuple("_. (-")):
        dashed = "".join(family[dashes.index(max(dashes))])
        raise EncodeError(f"{where}: the dash in {dashed} may be a minus sign or a separator, so the frames' "
                          "order is unclear; number them from 0")
    return numbers


def sequences(names: list[str], where: Path) -> list[Sequence]:
    """In the order of their names. `names` have no suffixes, and `where` is for messages."""
    families = defaultdict(list)
    for place in sorted(range(len(names)), key=lambda place: natural_key(names[place])):
        families[family_key(names[place])].append(place)
    found = []
    for places in families.values():
        family = _part_symbols([re.split(r"(-*\d+)", names[place]) for place in places])
        if len(family[0]) == 1:
            found.append(Sequence(family[0][0].strip(SEPARATORS), [0] * len(places), places, False))
            continue
        at, has_notes = _counter(family)
        groups = defaultdict(list)
        for place, own in zip(places, family):
            rest = unicodedata.normalize("NFC", "\0".join(own[:at] + own[at + 1:])).casefold()
            groups["" if has_notes else rest].append((place, own))
        for group in groups.values():
            numbered = sorted(zip(_signed([own for _, own in group], at, where),
                                  (place for place, _ in group)))
            before, after = "".join(group[0][1][:at]), "".join(group[0][1][at + 1:])
            shared = [part.strip(SEPARATORS) for part in (before, "" if has_notes else after)]
            found.append(Sequence("_".join(filter(None, shared)), [number for number, _ in numbered],
                                  [place for _, place in numbered], not shared[1]))
    return sorted(found, key=lambda sequence: natural_key(sequence.name))


def order_files(files: list[Path], gaps: str | None) -> list[tuple[str | None, list[Path]]]:
    """Each sequence's files, one for each frame, and its name if there are several."""
    found = sequences([file.stem for file in files], files[0].parent)
    if len(found) == 1:
        return [(None, _frames(files, found[0], gaps))]
    names = [sequence.name for sequence in found]
    for odd in sorted(found, key=lambda sequence: len(sequence.places)):
        if not odd.is_animation or names.count(odd.name) > 1:
            usual = max((other for other in found if other is not odd), key=lambda other: len(other.places))
            first, second = files[usual.places[0]], files[odd.places[0]]
            raise EncodeError(
                f"{first.parent}: {first.name} and {second.name} are not frames of one sequence; move one "
                "away, give each sequence a subfolder, or choose the frames with a pattern such as "
                "name_####.png")
    return [(sequence.name, _frames(files, sequence, gaps)) for sequence in found]


def _frames(files: list[Path], sequence: Sequence, gaps: str | None) -> list[Path]:
    own = [files[place] for place in sequence.places]
    names = [file.name if file.parent == own[0].parent else str(file) for file in own]
    return [own[at] for at in fill_gaps(names, sequence.numbers, gaps, own[0].parent)]


def fill_gaps(names: list[str], numbers: list[int], gaps: str | None, where: Path) -> list[int]:
    """For each frame, its place among the ascending numbers. A held one is repeated."""
    ordered = [0]
    for at, (last, number) in enumerate(pairwise(numbers)):
        missing, both = number - last - 1, f"{names[at]} and {names[at + 1]}"
        if missing < 0:
            raise EncodeError(f"{where}: {both} have the same frame number; remove or renumber one")
        if missing and gaps != "close":
            which = f"frame {last + 1} is" if missing == 1 else f"frames {last + 1} to {number - 1} are"
            gap = f"{where}: {which} missing between {both}"
            if gaps != "hold":
                raise EncodeError(f"{gap}; restore {'it' if missing == 1 else 'them'}, "
                                  "or pass --gaps hold or --gaps close")
            if missing > MAX_HELD_GAP or len(ordered) > MAX_FRAMES:
                raise EncodeError(f"{gap}, too many to hold; renumber the frames, or pass --gaps close")
            ordered += [at] * missing
        ordered.append(at + 1)
    return ordered
