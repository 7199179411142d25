"""Write what an edit changed into a settings file, and leave the rest of its text as it is."""

from __future__ import annotations

import json
import re
import unicodedata
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import InlineTable, Item, Table

from ..base.console import QuietConsole
from ..base.errors import EncodeError
from ..base.model import FOREVER, Segment
from ..base.output import publish_bytes
from ..base.textfile import read_text
from ..options.sidecar import load_toml, read_sidecar
from ..sources.tracks import KINDS
from .marks import Marks

Title = tuple[str, ...]  # a table's; none for the top of the file


def _rounded(numbers: tuple[float, ...]) -> list[float]:
    return [int(near) if (near := round(number, 2)) == int(near) else near for number in numbers]


def _entries(marks: Marks) -> dict[Title, dict[str, Any]]:
    """As a settings file has them."""
    frames: dict[str, list[int]] = {}
    for name, frame, _ in marks.events:
        frames.setdefault(name, []).append(frame)
    tables: dict[Title, dict[str, Any]] = {
        (): {"pivot": _rounded(marks.pivot)} if marks.pivot else {},
        ("segments",): {name: [first, first + count - 1] for name, first, count, _ in marks.segments},
        ("loops",): {name: "forever" if loops == FOREVER else loops
                     for name, *_, loops in marks.segments if loops},
        ("events",): {name: each if len(each) > 1 else each[0] for name, each in frames.items()}}
    titles = {kind: title for title, kind in KINDS.items()}
    for kind, name, frame, place, _ in marks.keys:
        numbers = _rounded(place)
        keys = tables.setdefault((titles[kind], name), {})
        if kind == "slot" and numbers:
            *numbers, cover = numbers
            keys |= {"cover": mask for number, mask in enumerate(marks.masks, 1) if number == cover}
            numbers = numbers[:8] if numbers[8] == 1 else numbers
        keys[str(frame)] = numbers[:2] if numbers[2:] == [0] else numbers
    return tables


def _meaning(key: str, title: Title, segments: list[Segment]) -> str:
    """A key of that table, as `_entries` would spell it."""
    key = unicodedata.normalize("NFC", key.strip())
    if len(title) < 2:
        return key if title else key.lower()
    if key.lower() == "cover":
        return "cover"
    within, _, frame = key.rpartition("+")
    return str(int(frame) + next((first for name, first, *_ in segments if name == within.strip()), 0))


def _tables(document: Any, title: Title) -> list[Any]:
    """In all their spellings."""
    tables = [document]
    for depth, name in enumerate(title):
        tables = [table[key] for table in tables for key in table if _meaning(key, title[:depth], []) == name]
    return tables


def _set(table: Any, key: str, value: Any) -> None:
    """None removes it. Comments that would go with the old value stay, on lines of their own."""
    old = table.get(key)
    comments = re.findall(r"(?m)^[^\"'#\n]*#(.*)", old.as_string()) if isinstance(old, Item) else []
    # tomlkit counts the comments above a header to the table before it, and would add below them.
    body, closing = table.value.body if isinstance(table, Table) else [], []
    while body and body[-1][0] is None:
        closing.append(body.pop())
    if value is not None:
        table[key] = value
    else:
        comments += [old.trivia.comment[1:]] if isinstance(old, Item) and old.trivia.comment else []
        del table[key]
    body += [(None, tomlkit.comment(comment.strip())) for comment in comments] + closing[::-1]


def _revise(document: Any, before: Marks, after: Marks) -> dict[str, Any]:
    """Returns the tables that it lacks."""
    old, new = _entries(before), _entries(after)
    lacking: dict[str, Any] = {}
    for title in {**old, **new}:
        was, wanted = old.get(title, {}), new.get(title, {})
        if was == wanted:
            continue
        tables = _tables(document, title)
        own = {_meaning(key, title, after.segments): (table, key) for table in tables for key in table}
        # A shape's table replaces the source's keys, so it must have all of them, and no others.
        names = ({**own, **wanted} if len(title) == 2 else
                 [name for name in {**was, **wanted} if was.get(name) != wanted.get(name)])
        if tables:
            for name in names:
                table, key = own.get(name, (tables[-1], name))
                if table.get(key) != wanted.get(name):
                    _set(table, key, wanted.get(name))
        elif added := {name: wanted[name] for name in names if name in wanted}:
            parents = [table for table in _tables(document, title[:-1]) if isinstance(table, InlineTable)]
            parent = parents[0] if parents else lacking.setdefault(title[0], {}) if title[1:] else lacking
            parent[title[-1]] = added
    return lacking


def save_marks(path: Path, before: Marks, after: Marks) -> None:
    """Both are in the source's pixels. The file keeps its encoding and its line ends, or is made."""
    data = path.read_bytes() if path.exists() else b""
    text = read_text(path) if data else ""
    read_sidecar(path, QuietConsole(), text)
    document = tomlkit.parse(text + "\n" * (text[-1:] not in "\n"))
    lacking = _revise(document, before, after)
    revised = "\n".join(filter(None, map(tomlkit.dumps, (document, lacking))))
    try:
        # tomlkit can lose a change to a table that is written in several places.
        read_sidecar(path, QuietConsole(), revised)
        saved = load_toml(path, revised)
        is_whole = not _revise(saved, before, after) and saved == load_toml(path, revised)
    except EncodeError:
        is_whole = False
    if not is_whole:
        raise EncodeError(f"{path} cannot be changed, so nothing was saved; write each of its tables in one "
                          "place, under a header such as [events] or [points.hand]")
    revised = revised.replace("\n", "\r\n") if b"\r" in data else revised
    publish_bytes(revised.encode(json.detect_encoding(data)), path)
