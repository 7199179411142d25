"""Read libGDX's atlas, in the old form (xy, size, orig, offset) and the new (bounds, offsets)."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from ...base.textfile import read_text
from .model import Atlas, Cell, Page, blaming, make_cell, make_page, number, switch, text


class Entry(NamedTuple):
    """A page or a region: a line with its name, then one for each field."""

    name: str
    line: int
    fields: dict[str, str]

    @property
    def is_region(self) -> bool:
        return bool(self.fields.keys() & {"bounds", "xy", "index", "rotate", "orig", "offset", "offsets"})

    def numbers(self, *keys: str) -> list[float]:
        return [number(word) for key in keys if key in self.fields for word in self.fields[key].split(",")]


def _entries(path: Path) -> list[Entry]:
    entries: list[Entry] = []
    for line, words in enumerate(read_text(path).split("\n"), 1):
        key, colon, value = (part.strip() for part in words.partition(":"))
        if key and not colon:
            entries.append(Entry(text(key), line, {}))
        elif key and entries:
            entries[-1].fields[key.lower()] = value
    return entries


def _cell(entry: Entry, page: Page) -> Cell:
    """Its offsets count from the bottom, and its turns counter-clockwise."""
    x, y, width, height = entry.numbers("bounds") or entry.numbers("xy", "size")
    left, bottom = entry.numbers("offsets")[:2] or entry.numbers("offset") or (0, 0)
    canvas = entry.numbers("offsets")[2:] or entry.numbers("orig")
    across, down = canvas if canvas and all(canvas) else (width, height)
    rotate = entry.fields.get("rotate", "0")
    degrees = 90 * switch(rotate) if rotate.isalpha() else number(rotate)
    if degrees % 90:
        raise ValueError(f"a frame cannot be turned by {degrees:g} degrees")
    [index] = entry.numbers("index") or [-1]
    return make_cell(entry.name, page, (x, y, width, height), (left, down - height - bottom), (across, down),
                     turns=int(-degrees // 90 % 4), number=int(index) if index >= 0 else None)


def read(path: Path) -> Atlas:
    entries, page, cells = _entries(path), None, []
    is_only = sum(not entry.is_region for entry in entries) == 1
    for entry in entries:
        with blaming(f"{path}: {entry.name!r} on line {entry.line}"):
            if not entry.is_region:
                page = make_page(path, entry.name, entry.numbers("size"), switch(entry.fields.get("pma")),
                                 is_only)
            elif not page:
                raise ValueError("no page comes before it")
            else:
                cells.append(_cell(entry, page))
    # Regions of one name with no index play in the order of the file.
    counts, seen = Counter(cell.name for cell in cells if cell.number is None), Counter[str]()
    for place, cell in enumerate(cells):
        if cell.number is None and counts[cell.name] > 1:
            cells[place] = cell._replace(number=seen[cell.name])
            seen[cell.name] += 1
    return Atlas([path], cells)
