"""Read points, boxes and slots from a CSV or JSON file, as an animation tool's script exports them."""

from __future__ import annotations

import csv
import io
import math
import re
import shlex
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from ..base.errors import EncodeError
from ..base.model import Key, Places, cover_number
from ..base.textfile import read_json, read_text
from ..options import values
from .reading import Scan

CORNERS = tuple(f"{axis}{number}" for number in range(4) for axis in "xy")
# As a corner pin calls them, in that order.
CORNER_NAMES = ("(top|upper) ?left|[tu]l", "(top|upper) ?right|[tu]r", "(bottom|lower) ?right|[bl]r",
                "(bottom|lower) ?left|[bl]l")
COLUMNS = {"rotation": "angle", "rot": "angle", "w": "width", "h": "height", "type": "kind"} | {
    name: name for name in ("frame", "name", "x", "y", "angle", "width", "height", "kind", "absent",
                            "opacity", "cover", *CORNERS, "x4", "y4")}
PIXELS = dict.fromkeys(("px", "pixel", "pixels"), 1.0)
# What a column's title may end in, as "Angle (rad)" does, and what its numbers are then multiplied by.
UNITS = {"angle": dict.fromkeys(("deg", "degree", "degrees", "\u00b0"), 1.0)
         | dict.fromkeys(("rad", "radian", "radians"), math.degrees(1)),
         "opacity": {"%": 0.01, "percent": 0.01},
         **dict.fromkeys(("x", "y", "width", "height", *CORNERS, "x4", "y4"), PIXELS)}
FIELDS = {"point": ("x", "y", "angle"), "box": ("x", "y", "width", "height"),
          "slot": (*CORNERS, "opacity", "cover")}
KINDS = {"points": "point", "boxes": "box", "slots": "slot"}
DEFAULTS = {"angle": 0.0, "opacity": 1.0}

Row = dict[str, str]


def _column(title: str) -> tuple[str | None, float]:
    """Its usual name, if it has one, and its unit's worth."""
    words = " ".join(re.findall(r"[^\s_()\[\]]+", title.lower()))
    for number, corner in enumerate(CORNER_NAMES):
        if named := re.fullmatch(rf"(?:{corner}) ?(?P<axis>[xy])(?P<unit> .*)?", re.sub("[-.]", " ", words)):
            words = f"{named['axis']}{number}{named['unit'] or ''}"
    word, *unit = words.split() or [""]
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
            raise ValueError(f"the column {title.strip()!r} is none of frame, name, x, y, angle, width, "
                             "height, x0 to y3, opacity and cover; rename it, or pass --skip-column "
                             f"{shlex.quote(title.strip())}")
        if name in row:
            raise ValueError(f"{name} has a column twice; keep one")
        row[name], factors[name] = text.strip(), factor
    if row.keys() & {"x4", "y4"} and not row.keys() & {"x0", "y0"}:  # the corners count from 1
        lower = {f"{name[0]}{int(name[1]) + 1}": name for name in CORNERS}
        return ({lower.get(name, name): text for name, text in row.items()},
                {lower.get(name, name): factor for name, factor in factors.items()})
    return row, factors


def _is_header(cells: list[str]) -> bool:
    names = {_column(title)[0] for title in cells}
    return "frame" in names and (names >= {"x", "y"} or names >= {"x1", "y1"})


def _csv_rows(path: Path) -> Iterator[tuple[str, Row]]:
    text = read_text(path)
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        header = next(filter(_is_header, reader), None)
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
                        if _column(title)[0] not in ("name", "cover")}
            if cells != header:
                yield where, row
        return
    raise EncodeError(f"{path} has no header with the columns frame, name, x and y, or a slot's corners")


def _json_rows(path: Path) -> Iterator[tuple[str, Row]]:
    document = read_json(path)
    lists = {"": document} if not isinstance(document, dict) else {
        kind: document[title] for title, kind in KINDS.items() if title in document}
    for kind, entries in lists.items():
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            raise EncodeError(f"{path} should list objects with a frame, name, x and y")
        for number, entry in enumerate(entries, 1):
            if (corners := entry.pop("corners", None)) is not None:
                if not isinstance(corners, list) or [isinstance(pair, list) and len(pair)
                                                     for pair in corners] != [2] * 4:
                    raise EncodeError(f"{path}: {kind or 'entry'} {number} should have four corners, each "
                                      "[x, y]")
                entry |= dict(zip(CORNERS, chain(*corners)))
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
    """As it is typed: a slot's is without its cover, and may be a rectangle."""
    names: tuple[str, ...] = FIELDS[kind]
    if kind == "slot":
        names = (*(CORNERS if row.keys() & CORNERS else FIELDS["box"]), "opacity")
    for name in UNITS.keys() & row.keys() - set(names):
        if values.coordinate(row[name]):
            raise ValueError(f"a {kind} has no {name}; leave that field empty")
    if "cover" in row and kind != "slot":
        raise ValueError(f"a {kind} has no cover; leave that field empty")
    if row.get("opacity", "").endswith("%"):
        row, factors = row | {"opacity": row["opacity"][:-1]}, factors | {"opacity": 0.01}
    numbers = [values.coordinate(row[name]) * factors[name] if name in row else DEFAULTS[name]
               for name in names]
    if kind == "slot" and numbers[-1] > 1:
        raise ValueError("expected an opacity from 0 to 1, or a column titled 'opacity (%)'")
    return numbers


def _kind(row: Row) -> str | None:
    """None if it has no place to tell by."""
    if "kind" in row:
        return values.one_of(*FIELDS)(row["kind"])
    if row.keys() & CORNERS:
        return "slot"
    return None if _is_absent(row) else "box" if row.keys() & {"width", "height"} else "point"


def _is_absent(row: Row) -> bool:
    return row.get("absent", "").lower() in ("true", "1") or not row.keys() & {"x", "y", *CORNERS}


def read_track(path: Path, skipped: Collection[str] = (), masks: Sequence[str] = ()) -> list[Key]:
    """A row with corners is a slot's, and one with a width a box's. With no place, its shape is absent."""
    rows = list(_rows(path, skipped))
    kinds = {row.get("name", ""): "point" for _, row, _ in rows}
    kinds |= {row.get("name", ""): "box" for _, row, _ in rows if "width" in row}
    kinds |= {row.get("name", ""): "slot" for _, row, _ in rows
              if row.keys() & CORNERS or row.get("kind", "").lower() == "slot"}
    named = any("name" in row for _, row, _ in rows)
    keys: dict[tuple[str, str, int], Key] = {}
    for where, row, factors in rows:
        try:
            kind = _kind(row) or kinds[row.get("name", "")]
            numbers = [] if _is_absent(row) else _place(row, factors, kind)
            key = values.checked_key(kind, row["name"] if named else path.stem,
                                     values.whole_number(0, 10**9)(row["frame"]), numbers)
            if numbers and "cover" in row:
                cover = cover_number(values.marker_name(row["cover"]), masks)
                key = key._replace(place=(*key.place[:-1], cover))
        except KeyError as error:
            raise EncodeError(f"{path}: {where} has no {error.args[0]}") from None
        except ValueError as error:
            raise EncodeError(f"{path}: {where}: {error}") from None
        if keys.setdefault((kind, key.name, key.frame), key) != key:
            raise EncodeError(f"{path}: {where} gives {key.name!r} a second place at frame {key.frame}")
    if not keys:
        raise EncodeError(f"{path} has no points, boxes or slots")
    return list(keys.values())


def places_by_frame(keys: Sequence[Key]) -> Iterator[Places]:
    """Those of frame 0, 1 and so on, for ever."""
    waiting = sorted(keys, key=lambda key: key.frame)[::-1]
    places: Places = {(key.kind, key.name): () for key in keys}
    for frame in count():
        while waiting and waiting[-1].frame == frame:
            key = waiting.pop()
            places[key.kind, key.name] = key.place
        yield dict(places)


def follow_track(frames: Iterable[Scan], path: Path, skipped: Collection[str]) -> Iterator[Scan]:
    first = next(frames := iter(frames))
    keys, done = read_track(path, skipped, first.mask_names), 0
    for done, (frame, places) in enumerate(zip(chain([first], frames), places_by_frame(keys)), 1):
        yield replace(frame, places={**frame.places, **places})
    if (last := max(key.frame for key in keys)) >= done:
        raise EncodeError(f"{path} reaches frame {last}, but the source has frames 0 to {done - 1}; "
                          "frames count from 0, whatever the files' numbers")
