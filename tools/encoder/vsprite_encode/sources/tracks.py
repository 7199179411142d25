"""Read points and boxes from a CSV or JSON file, as a 3D tool's script exports them."""

from __future__ import annotations

import csv
import io
import math
import re
import shlex
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from ..base.errors import EncodeError
from ..base.model import Key, Places
from ..base.textfile import read_json, read_text
from ..options import values
from .reading import Scan

COLUMNS = {"rotation": "angle", "rot": "angle", "w": "width", "h": "height", "type": "kind"} | {
    name: name for name in ("frame", "name", "x", "y", "angle", "width", "height", "kind", "absent")}
PIXELS = dict.fromkeys(("px", "pixel", "pixels"), 1.0)
# What a column's title may end in, as "Angle (rad)" does, and what its numbers are then multiplied by.
UNITS = {"angle": dict.fromkeys(("deg", "degree", "degrees", "\u00b0"), 1.0)
         | dict.fromkeys(("rad", "radian", "radians"), math.degrees(1)),
         "x": PIXELS, "y": PIXELS, "width": PIXELS, "height": PIXELS}
FIELDS = {"point": ("x", "y", "angle"), "box": ("x", "y", "width", "height")}
KINDS = {"points": "point", "boxes": "box"}

Row = dict[str, str]


def _column(title: str) -> tuple[str | None, float]:
    """Its usual name, if it has one, and its unit's worth."""
    word, *unit = re.findall(r"[^\s_()\[\]]+", title.lower()) or [""]
    name = COLUMNS.get(word)
    factor = UNITS.get(name or "", {}).get(" ".join(unit)) if unit else 1
    return (name, factor) if factor else (None, 1)


def _understood(fields: Row, skipped: Collection[str]) -> tuple[Row, dict[str, float]]:
    """By their usual names: the fields that are not empty, and their units' worth."""
    row, factors = {}, {}
    for title, text in fields.items():
        name, factor = _column(title)
        if not text.strip() or title.strip().lower() in skipped:
            continue
        if not name:
            raise ValueError(f"the column {title.strip()!r} is none of frame, name, x, y, angle, width and "
                             f"height; rename it, or pass --skip-column {shlex.quote(title.strip())}")
        if name in row:
            raise ValueError(f"{name} has a column twice; keep one")
        row[name], factors[name] = text.strip(), factor
    return row, factors


def _csv_rows(path: Path) -> Iterator[tuple[str, Row]]:
    text = read_text(path)
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        header = next((cells for cells in reader
                       if {"frame", "x", "y"} <= {_column(own)[0] for own in cells}),
                      None)
        if not header:
            continue
        titles = [title if title.strip() else str(number) for number, title in enumerate(header, 1)]
        if len(set(titles)) < len(titles):
            raise EncodeError(f"{path} has a column twice; keep one")
        for cells in reader:
            where = f"line {reader.line_num}"
            if len(cells) < len(header) and "".join(cells).strip() or "".join(cells[len(header):]).strip():
                raise EncodeError(f"{path}: {where} has {len(cells)} fields, but the header has "
                                  f"{len(header)}")
            row = dict(zip(titles, cells))
            if not header[0].strip():  # the rows' own numbers, as pandas and R write them
                row.pop(titles[0], None)
            if delimiter != ",":  # as a spreadsheet writes where the decimal mark is a comma
                row |= {title: text.replace(",", ".") for title, text in row.items()
                        if _column(title)[0] != "name"}
            if cells != header:
                yield where, row
        return
    raise EncodeError(f"{path} has no header with the columns frame, name, x and y")


def _json_rows(path: Path) -> Iterator[tuple[str, Row]]:
    document = read_json(path)
    lists = {"": document} if not isinstance(document, dict) else {
        kind: document[title] for title, kind in KINDS.items() if title in document}
    for kind, entries in lists.items():
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            raise EncodeError(f"{path} should list objects with a frame, name, x and y")
        for number, entry in enumerate(entries, 1):
            yield f"{kind or 'entry'} {number}", {
                title: str(value) for title, value in (entry | ({"kind": kind} if kind else {})).items()
                if value is not None}


def _rows(path: Path, skipped: Collection[str]) -> Iterator[tuple[str, Row, dict[str, float]]]:
    """Each with where it is, and its units' worth."""
    where = ""
    try:
        for where, fields in _json_rows(path) if path.suffix.lower() == ".json" else _csv_rows(path):
            row, factors = _understood(fields, [title.lower() for title in skipped])
            if row:
                yield where, row, factors
    except csv.Error as error:
        raise EncodeError(f"{path} is not valid CSV: {error}") from None
    except ValueError as error:
        raise EncodeError(f"{path}: {where}: {error}") from None


def _place(row: Row, factors: dict[str, float], kind: str) -> list[float]:
    for name in UNITS.keys() & row.keys() - set(FIELDS[kind]):
        if values.coordinate(row[name]):
            raise ValueError(f"a {kind} has no {name}; leave that field empty")
    return [values.coordinate({"angle": "0", **row}[name]) * factors.get(name, 1) for name in FIELDS[kind]]


def read_track(path: Path, skipped: Collection[str] = ()) -> list[Key]:
    """A row with a width is a box's, and one with no x and y makes its shape absent."""
    rows = list(_rows(path, skipped))
    boxes = {row.get("name") for _, row, _ in rows if "width" in row}
    named = any("name" in row for _, row, _ in rows)
    keys: dict[tuple[str, str, int], Key] = {}
    for where, row, factors in rows:
        absent = row.get("absent", "").lower() in ("true", "1") or not row.keys() & {"x", "y"}
        is_box = row.get("name") in boxes if absent else "width" in row or "height" in row
        try:
            kind = values.one_of(*FIELDS)(row["kind"]) if "kind" in row else "box" if is_box else "point"
            numbers = [] if absent else _place(row, factors, kind)
            key = values.checked_key(kind, row["name"] if named else path.stem,
                                     values.whole_number(0, 10**9)(row["frame"]), numbers)
        except KeyError as error:
            raise EncodeError(f"{path}: {where} has no {error.args[0]}") from None
        except ValueError as error:
            raise EncodeError(f"{path}: {where}: {error}") from None
        if keys.setdefault((kind, key.name, key.frame), key) != key:
            raise EncodeError(f"{path}: {where} gives {key.name!r} a second place at frame {key.frame}")
    if not keys:
        raise EncodeError(f"{path} has no points or boxes")
    return list(keys.values())


def places_by_frame(keys: Iterable[Key]) -> Iterator[Places]:
    """Those of frame 0, 1 and so on, for ever."""
    waiting = sorted(keys, key=lambda key: key.frame)[::-1]
    places: Places = {(key.kind, key.name): () for key in waiting}
    for frame in count():
        while waiting and waiting[-1].frame == frame:
            key = waiting.pop()
            places[key.kind, key.name] = key.place
        yield dict(places)


def follow_track(frames: Iterable[Scan], path: Path, skipped: Collection[str]) -> Iterator[Scan]:
    keys, done = read_track(path, skipped), 0
    for done, (frame, places) in enumerate(zip(frames, places_by_frame(keys)), 1):
        yield replace(frame, places={**frame.places, **places})
    if (last := max(key.frame for key in keys)) >= done:
        raise EncodeError(f"{path} reaches frame {last}, but the source has frames 0 to {done - 1}; "
                          "frames count from 0, whatever the files' numbers")
