"""Read the TOML settings file that sits beside the frames."""

from __future__ import annotations

import codecs
import difflib
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .console import Console
from .errors import EncodeError
from .settings import OPTIONS, Option

FILE_NAME = "vsprite.toml"
TABLES = {"segments": OPTIONS["segment"], "events": OPTIONS["event"]}
KEYS = {name: option for name, option in OPTIONS.items() if not option.repeats}
# Settings that would pass for an event or a segment if they were added at the end of the file.
NUMERIC_KEYS = {"fps", "quality", "alpha_quality", "alpha-quality", "pivot", "keyframe_interval",
                "keyframe-interval", "max_size", "max-size"}


def find_sidecar(sources: list[str], console: Console) -> Path | None:
    """`walk.toml` for `walk.gif`; else `vsprite.toml` in the source folder, or beside the sources."""
    first = Path(sources[0])
    if len(sources) == 1 and first.is_file() and first.with_suffix(".toml").is_file():
        return first.with_suffix(".toml")
    folder = first if len(sources) == 1 and first.is_dir() else first.parent
    near = sorted(folder.glob("*.[tT][oO][mM][lL]*")) if folder.is_dir() else []
    for path in near:
        if path.name.lower() == FILE_NAME:
            return path
    for path in near:
        if folder == first and not path.name.startswith("."):
            console.warn(f"{path} is not read; name it {FILE_NAME}, or pass it with --config")
    return None


def read_sidecar(path: Path) -> dict[str, Any]:
    """The file's settings, parsed, by their names in Settings."""
    settings: dict[str, Any] = {}
    for key, value in _load(path).items():
        name = key.lower().replace("_", "-")
        if name in TABLES:
            option = TABLES[name]
            if not isinstance(value, dict):
                raise EncodeError(f"{path}: {key} must be a table: [{name}], then one NAME = ... a line")
            if misplaced := sorted(value.keys() & NUMERIC_KEYS):
                raise EncodeError(f"{path}: {misplaced[0]} is under [{key}]; "
                                  "settings go above the first [table]")
            settings[option.attribute] = [
                _parse(path, f"{marker!r} in [{key}]", option, f"{marker}={place}", place)
                for marker, places in value.items()
                for place in _places(option, places)
            ]
        elif name in KEYS:
            text = _as_text(value, "x" if name == "scale" else ",")
            settings[KEYS[name].attribute] = _parse(path, key, KEYS[name], text, text)
        else:
            similar = difflib.get_close_matches(name, [*KEYS, *TABLES], 1)
            hint = f"did you mean {similar[0]}?" if similar else "the keys are the names of the options"
            raise EncodeError(f"{path}: there is no setting {key!r}; {hint}")
    return settings


def _places(option: Option, value: object) -> Iterator[str]:
    """An event may list several frames; a segment's list is its one range."""
    for place in value if option.name == "event" and isinstance(value, list) else [value]:
        yield _as_text(place, "-")


def _as_text(value: object, separator: str) -> str:
    return separator.join(map(str, value)) if isinstance(value, list) else str(value)


def _parse(path: Path, what: str, option: Option, text: str, shown: str) -> object:
    try:
        return option.parse(text)
    except ValueError as error:
        misplaced = option.repeats and text.partition("=")[0].replace("_", "-") in KEYS
        hint = "; settings go above the first [table]" if misplaced else ""
        raise EncodeError(f"{path}: {what} is {shown!r}: {error}{hint}") from None


def _decode(path: Path) -> str:
    data = path.read_bytes()
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise EncodeError(f"{path} is not UTF-8 text; save it again as UTF-8")
    return re.sub(r"\r+\n?", "\n", text)


def _load(path: Path) -> dict[str, Any]:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        try:
            import tomli as tomllib
        except ImportError:
            raise EncodeError(f"reading {path} needs tomli: sudo apt install python3-tomli") from None
    text = _decode(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise EncodeError(f"{path} is not valid TOML: {error}{_hint(text, str(error))}") from None


def _hint(text: str, message: str) -> str:
    """Name the slips that are hard to see in an editor."""
    found = re.search(r"line (\d+)", message)
    line = text.split("\n")[int(found[1]) - 1 if found else -1]
    if re.search("[\u2018\u2019\u201c\u201d\u201e]", line):
        return '; replace the curly quotes with straight ones (")'
    if re.search("[\u00a0\u200b\u202f\u3000\ufeff]", line):
        return "; the line has an invisible or non-breaking space, so type it again"
    if line.strip():
        return f"; text, fractions and names with spaces or accents need quotes: {line.strip()[:80]!r}"
    return ""
