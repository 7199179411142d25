"""Read points and boxes from a CSV or JSON file, as a 3D tool's script exports them."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from ..base.errors import EncodeError
from ..base.model import Frame, Key, Places
from ..base.textfile import read_json, read_text
from ..options import values

COLUMNS = {"rotation": "angle", "w": "width", "h": "height"}
FIELDS = {"point": ("x", "y", "angle"), "box": ("x", "y", "width", "height")}
KINDS = {"points": "point", "boxes": "box"}

Row = dict[str, str]


def _row(pairs: Iterable[tuple[str, Any]]) -> Row:
    """Without the empty fields."""
    fields = ((name.strip().lower(), str(value).strip()) for name, value in pairs if value is not None)
    return {COLUMNS.get(name, name): text for name, text in fields if text}


def _csv_rows(path: Path) -> Iterator[tuple[str, Row]]:
    text = read_text(path)
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        header = next((cells for cells in reader if {"frame", "x", "y"} <= _row(zip(cells, cells)).keys()),
                      None)
        if not header:
            continue
        if len(_row(zip(header, header))) < sum(bool(name.strip()) for name in header):
            raise EncodeError(f"{path} has a column twice; keep one")
        for cells in reader:
            where = f"line {reader.line_num}"
            if len(cells) < len(header) and any(cells) or any(cells[len(header):]):
                raise EncodeError(f"{path}: {where} has {len(cells)} fields, but the header has "
                                  f"{len(header)}")
            row = _row(zip(header, cells))
            if delimiter != ",":  # as a spreadsheet writes where the decimal mark is a comma
                row |= {name: text.replace(",", ".") for name, text in row.items() if name != "name"}
            if row and cells != header:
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
            yield f"{kind or 'entry'} {number}", _row([*entry.items(), ("kind", kind)])


def read_track(path: Path) -> list[Key]:
    """A row with a width is a box's, and one with no x and y makes its shape absent."""
    try:
        rows = list(_json_rows(path) if path.suffix.lower() == ".json" else _csv_rows(path))
    except csv.Error as error:
        raise EncodeError(f"{path} is not valid CSV: {error}") from None
    boxes = {row.get("name") for _, row in rows if "width" in row}
    named = any("name" in row for _, row in rows)
    keys: dict[tuple[str, str, int], Key] = {}
    for where, row in rows:
        absent = row.get("absent", "").lower() in ("true", "1") or not row.keys() & {"x", "y"}
        is_box = row.get("name") in boxes if absent else "width" in row or "height" in row
        kind = row["kind"] if row.get("kind") in FIELDS else "box" if is_box else "point"
        try:
            numbers = [] if absent else [values.coordinate({"angle": "0", **row}[name])
                                         for name in FIELDS[kind]]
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


def follow_track(frames: Iterable[Frame], path: Path) -> Iterator[Frame]:
    keys, done = read_track(path), 0
    for done, (frame, places) in enumerate(zip(frames, places_by_frame(keys)), 1):
        yield replace(frame, places={**frame.places, **places})
    if (last := max(key.frame for key in keys)) >= done:
        raise EncodeError(f"{path} reaches frame {last}, but the source has frames 0 to {done - 1}; "
                          "frames count from 0, whatever the files' numbers")
