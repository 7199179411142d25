"""Write what an edit changed into a settings file, and leave the rest of its text as it is."""

from __future__ import annotations

import codecs
import json
import re
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

from ..base.console import QuietConsole
from ..base.errors import EncodeError
from ..base.model import Event, Key, Point, Rectangle, Segment, move_place
from ..base.output import publish_bytes
from ..base.textfile import read_text
from ..options.sidecar import load_toml, read_sidecar
from ..sources.tracks import KINDS

Table = tuple[str, ...]  # its name's parts; none for the top of the file


class Marks(NamedTuple):
    segments: list[Segment]
    events: list[Event]
    keys: list[Key]
    pivot: Point | None

    def moved(self, old: Rectangle, new: Rectangle) -> Marks:
        return self._replace(keys=[key._replace(place=move_place(key.place, old, new)) for key in self.keys],
                             pivot=self.pivot and Point(*move_place(self.pivot, old, new)))

    def entries(self) -> dict[Table, dict[str, list[float]]]:
        """As a settings file has them."""
        tables: dict[Table, dict[str, list[float]]] = {(): {"pivot": _rounded(self.pivot)}
                                                       if self.pivot else {}}
        tables[("segments",)] = {name: [first, first + count - 1] for name, first, count in self.segments}
        for name, frame, _ in self.events:
            tables.setdefault(("events",), {}).setdefault(name, []).append(frame)
        titles = {kind: title for title, kind in KINDS.items()}
        for kind, name, frame, place, _ in self.keys:
            numbers = _rounded(place)
            tables.setdefault((titles[kind], name),
                              {})[str(frame)] = numbers[:2] if numbers[2:] == [0] else numbers
        return tables


class Statement(NamedTuple):
    """A table's header, a key with its value, or neither; with its comment and its line's end."""

    table: Table
    key: str | None
    value: Any
    text: str

    @property
    def is_header(self) -> bool:
        return self.text.lstrip().startswith("[")


def _rounded(numbers: tuple[float, ...]) -> list[float]:
    return [int(near) if (near := round(number, 2)) == int(near) else near for number in numbers]


def _spelt(name: str) -> str:
    return name if re.fullmatch("[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)


def _parsed(text: str) -> dict[str, Any] | None:
    try:
        return load_toml(Path(), text)
    except EncodeError:
        return None


def _statements(text: str) -> list[Statement]:
    """A statement is the fewest lines that are TOML by themselves."""
    statements: list[Statement] = []
    table: Table = ()
    pending = ""
    for line in re.findall(".*\n", text):
        pending += line
        if (parsed := _parsed(pending)) is None:
            continue
        key, value = next(iter(parsed.items()), (None, None))
        if key and pending.lstrip().startswith("["):
            table, key = (key.lower(), *parsed[key]), None
        statements.append(Statement(table, key, value, pending))
        pending = ""
    return statements


def _comment(statement: Statement) -> str:
    """With the space before it. Those within a value of several lines are moved here."""
    text = statement.text.rstrip("\n")
    ends = (found.start() for found in re.finditer(r"[ \t]*#", text) if _parsed(text[:found.start()]))
    end = next(ends, len(text))
    within = re.findall(r"[ \t]*#.*", text[:end].partition("=")[2]) if "\n" in text[:end] else []
    return "".join(within) + text[end:]


def _set(statements: list[Statement], table: Table, key: str, value: list[float] | None,
         at: int | None) -> None:
    """Changes or removes the statement `at`, or adds one after the table's last."""
    spelt = value[0] if value and table == ("events",) and len(value) == 1 else value
    if at is not None:
        old = statements[at]
        line = "" if value is None else f"{_spelt(old.key or key)} = {spelt}"
        text = (line + _comment(old)).lstrip()
        statements[at] = Statement(table, old.key if line else None, value, text and text + "\n")
    elif value is not None:
        members = [index for index, each in enumerate(statements)
                   if each.table == table and (each.key or each.is_header)]
        if table and not members:
            header = f"[{'.'.join(map(_spelt, table))}]\n"
            statements.append(Statement(table, None, None, "\n" * bool(statements) + header))
            members = [len(statements) - 1]
        statements.insert(members[-1] + 1 if members else 0,
                          Statement(table, key, value, f"{_spelt(key)} = {spelt}\n"))


def _meaning(statement: Statement, segments: list[Segment]) -> str | None:
    """Its key, as `Marks.entries` would spell it."""
    if statement.key is None or len(statement.table) == 1:
        return statement.key and unicodedata.normalize("NFC", statement.key)
    within, _, frame = statement.key.rpartition("+")
    if not statement.table or not frame.strip().isdecimal():
        return statement.key.lower()
    return str(int(frame) + next((first for name, first, _ in segments if name == within.strip()), 0))


def _revise(text: str, before: Marks, after: Marks) -> str:
    statements, old, new = _statements(text), before.entries(), after.entries()
    for table in {**old, **new}:
        was, wanted = old.get(table, {}), new.get(table, {})
        if was == wanted:
            continue
        # A shape's table replaces the source's keys, so it must have all of them, and no others.
        own = {_meaning(each, after.segments) for each in statements if each.table == table
               and len(table) == 2}
        for key in dict.fromkeys([*was, *wanted, *sorted(filter(None, own))]):
            at = next((index for index, each in enumerate(statements)
                       if each.table == table and _meaning(each, after.segments) == key), None)
            if len(table) < 2 and was.get(key) == wanted.get(key):
                continue
            if at is None or statements[at].value != wanted.get(key):
                _set(statements, table, key, wanted.get(key), at)
    return "".join(statement.text for statement in statements)


def save_marks(path: Path, before: Marks, after: Marks) -> None:
    """Both are in the source's pixels. The file keeps its encoding and its line ends, or is made."""
    data = path.read_bytes() if path.exists() else b""
    text = read_text(path) if data else ""
    read_sidecar(path, QuietConsole(), text)
    revised = _revise(text + "\n" * (text[-1:] not in "\n"), before, after)
    try:
        read_sidecar(path, QuietConsole(), revised)
    except EncodeError:
        raise EncodeError(f"{path} cannot be changed, so nothing was saved; write its tables with "
                          "headers, such "
                          "as [events] and [points.hand], not with braces or dotted keys") from None
    boms = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
    bom = next(filter(data.startswith, boms), b"")
    revised = revised.replace("\n", "\r\n") if b"\r" in data else revised
    publish_bytes(bom + revised.encode(boms.get(bom, "utf-8")), path)
