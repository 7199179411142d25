"""Read the TOML settings file that sits beside the frames."""

from __future__ import annotations

import difflib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..base.console import Console
from ..base.errors import EncodeError
from ..base.model import Audio, Cover, MaskFile
from ..base.textfile import hidden_slip, read_text
from . import values
from .settings import OPTIONS, Option

FILE_NAME = "vsprite.toml"
TABLES = {"segments": OPTIONS["segment"], "events": OPTIONS["event"], "durations": OPTIONS["duration"],
          "points": OPTIONS["point"], "boxes": OPTIONS["box"], "slots": OPTIONS["slot"],
          "masks": OPTIONS["mask"], "loops": OPTIONS["loops"]}
TABLES_LAST = "settings go above the first [table]"
KEYS = {name: option for name, option in OPTIONS.items() if not option.repeats}
LISTS = {name: OPTIONS[name] for name in ("select", "skip-column")}  # of one name or several
BY_LANGUAGE = {"audio": "voice.wav", "subtitles": "intro.srt"}  # with an example of a file
ALL_KEYS = [*KEYS, *LISTS, *TABLES, *BY_LANGUAGE]
# No event or segment may have these names. Other settings' names get a warning.
NUMERIC_KEYS = {"fps", "quality", "alpha_quality", "alpha-quality", "pivot", "keyframe_interval",
                "keyframe-interval", "max_size", "max-size"}


def find_sidecar(sources: list[str]) -> Path | None:
    """`walk.toml` for `walk.gif`; else `vsprite.toml` in the source folder, or beside the sources."""
    first = Path(sources[0])
    if len(sources) == 1 and first.is_file() and first.with_suffix(".toml").is_file():
        return first.with_suffix(".toml")
    folder = first if len(sources) == 1 and first.is_dir() else first.parent
    entries = sorted(folder.iterdir()) if folder.is_dir() else []
    for path in entries:
        if path.name.lower() == FILE_NAME:
            return path
    meant = ("vsprite", Path(os.path.abspath(folder)).name.lower())
    for path in entries:
        # Notepad adds .txt, and Explorer hides it.
        if named := re.fullmatch(r"([^.].*?)(?:\.toml)+(?:\.txt)?", path.name, re.IGNORECASE):
            is_anothers = any(other.stem == named[1] and other != path for other in entries)
            if (folder == first or named[1].lower() in meant and not is_anothers) and _has_settings(path):
                raise EncodeError(f"{path} has settings, and a name under which they are not read; name it "
                                  f"{FILE_NAME}, pass it with --config, or move it away")
    return None


def _has_settings(path: Path) -> bool:
    """Other programs' files lie beside art too."""
    try:
        return any(_option_name(key) in ALL_KEYS for key in load_toml(path, read_text(path)))
    except EncodeError:
        return True


def inherited_sidecars(folder: Path, top: Path) -> list[Path]:
    """The vsprite.toml of each folder from `top` down to `folder`."""
    below = Path(os.path.relpath(folder, top)).parts
    if os.pardir in below:
        raise EncodeError(f"{folder} is not inside {top}, so it cannot inherit from there")
    folders = [top.joinpath(*below[:depth]) for depth in range(len(below) + 1)]
    return [path for folder in folders for path in sorted(folder.iterdir()) if path.name.lower() == FILE_NAME]


def read_sidecar(path: Path, console: Console, text: str | None = None) -> dict[str, Any]:
    """The settings in the file, or in `text` for it, parsed, by their names in Settings."""
    settings: dict[str, Any] = {}
    for key, value in load_toml(path, read_text(path) if text is None else text).items():
        name = _option_name(key)
        if name in BY_LANGUAGE:
            settings[name] = list(_read_by_language(path, name, value))
        elif name in TABLES:
            if not isinstance(value, dict):
                raise EncodeError(f"{path}: {key} must be a table: [{name}], then one NAME = ... a line")
            for entry in _read_table(path, key, value, console):
                attribute = "cover" if isinstance(entry, Cover) else TABLES[name].attribute
                settings.setdefault(attribute, []).append(entry)
            settings.setdefault(TABLES[name].attribute, [])
        elif name in LISTS:
            texts = map(str, value if isinstance(value, list) else [value])
            settings[LISTS[name].attribute] = [_parse(path, key, LISTS[name], each, each) for each in texts]
        elif name in KEYS:
            if KEYS[name].attribute in settings:
                console.warn(f"{path}: {key} is set twice, in two spellings; the later one counts")
            typed = _setting_text(name, value)
            parsed = _parse(path, key, KEYS[name], typed, typed)
            settings[KEYS[name].attribute] = path.parent / parsed if isinstance(parsed, Path) else parsed
        else:
            similar = difflib.get_close_matches(name, ALL_KEYS, 1)
            hint = f"did you mean {similar[0]}?" if similar else "the keys are the names of the options"
            raise EncodeError(f"{path}: there is no setting {key!r}; {hint}")
    return settings


def _option_name(key: str) -> str:
    return key.lower().replace("_", "-")


def _setting_text(name: str, value: object) -> str:
    return _as_text(value, "x" if name == "scale" else ",")


def _read_by_language(path: Path, name: str, value: object) -> Iterator[Audio]:
    """One file, a list of them, or a table of files by language."""
    texts = value if isinstance(value, list) else [value]
    if isinstance(value, dict):
        for label in value:
            if _option_name(label) in KEYS:
                raise EncodeError(f"{path}: {label} is under [{name}]; {TABLES_LAST}")
        texts = [f"{label}={file}" if isinstance(file, str) else file for label, file in value.items()]
    for text in texts:
        try:
            if not isinstance(text, str):
                example = BY_LANGUAGE[name]
                raise ValueError(f'expected text, such as "{example}", "en={example}" or "source"')
            yield values.audio(text, path.parent)
        except ValueError as error:
            raise EncodeError(f"{path}: {name} is {text!r}: {error}") from None


def _read_table(path: Path, title: str, table: dict[str, Any], console: Console) -> Iterator[object]:
    option = TABLES[_option_name(title)]
    for marker, places in table.items():
        if option.name in ("point", "box", "slot"):
            yield from _read_keys(path, f"{title}.{marker}", marker, option, places)
            continue
        if marker in NUMERIC_KEYS:
            raise EncodeError(f"{path}: {marker} is under [{title}]; {TABLES_LAST}")
        if option.name == "mask":
            yield _read_mask(path, title, marker, places)
            continue
        for place in _places(option, places):
            yield _parse(path, f"{marker!r} in [{title}]", option, f"{marker}={place}", place)
        if _is_setting(_option_name(marker), places):
            console.warn(f"{path}: {marker} is under [{title}], so it is read as a name there; {TABLES_LAST}")


def _read_mask(path: Path, title: str, name: str, source: object) -> MaskFile:
    if _option_name(name) in KEYS:
        raise EncodeError(f"{path}: {name} is under [{title}]; {TABLES_LAST}")
    try:
        if not isinstance(source, str):
            raise ValueError('expected a source in quotes, such as "../hero_team"')
        return MaskFile(values.marker_name(name), path.parent / values.source(source))
    except ValueError as error:
        raise EncodeError(f"{path}: {name!r} in [{title}] is {source!r}: {error}") from None


def _read_keys(path: Path, title: str, name: str, option: Option, keys: object) -> Iterator[object]:
    if not isinstance(keys, dict):
        hint = TABLES_LAST if _option_name(name) in KEYS else "one FRAME = [numbers] a line"
        raise EncodeError(f"{path}: {title} must be a table, [{title}]; {hint}")
    for frame, place in keys.items():
        if _option_name(frame) in KEYS:
            raise EncodeError(f"{path}: {frame} is under [{title}]; {TABLES_LAST}")
        text = _as_text(place, ",")
        if option.name == "slot" and _option_name(frame) == "cover":
            yield _parse(path, f"cover in [{title}]", OPTIONS["cover"], f"{name}={text}", text)
        else:
            yield _parse(path, f"{frame!r} in [{title}]", option, f"{name}@{frame}={text}", text)


def _is_setting(name: str, value: object) -> bool:
    """Whether the line would make sense as one. An event's frame in brackets never does."""
    if name not in KEYS or isinstance(value, list) and len(value) == 1:
        return False
    try:
        KEYS[name].parse(_setting_text(name, value))
    except ValueError:
        return False
    return True


def _places(option: Option, value: object) -> Iterator[str]:
    """An event may list several frames; a segment's list is its one range."""
    for place in value if option.name == "event" and isinstance(value, list) else [value]:
        yield _as_text(place, "-")


def _as_text(value: object, separator: str) -> str:
    """A list may hold lists, as a slot's corners do."""
    if isinstance(value, list):
        return separator.join(_as_text(part, separator) for part in value)
    return str(value)


def _parse(path: Path, what: str, option: Option, text: str, shown: str) -> object:
    try:
        return option.parse(text)
    except ValueError as error:
        misplaced = option.repeats and _option_name(text.partition("=")[0]) in (*KEYS, *LISTS, *BY_LANGUAGE)
        hint = f"; {TABLES_LAST}" if misplaced else ""
        raise EncodeError(f"{path}: {what} is {shown!r}: {error}{hint}") from None


def load_toml(path: Path, text: str) -> dict[str, Any]:
    import tomlkit  # here, so that a clip with no settings file starts sooner
    from tomlkit.exceptions import TOMLKitError

    try:
        return dict(tomlkit.parse(text).unwrap())
    except (TOMLKitError, ValueError, RecursionError) as error:
        raise EncodeError(f"{path} is not valid TOML: {error}{_hint(text, str(error))}") from None


def _hint(text: str, message: str) -> str:
    """Name the slips that are hard to see in an editor."""
    if twice := re.search('Key "(.*)" already exists', message):
        key = twice[1][:80]
        if re.search(rf"(?m)^\s*\[\s*{re.escape(key)}\s*\]", text):
            return f"; [{key}] is there twice, so keep one"
        return f"; {key} is there twice, so keep one (an event at several frames is NAME = [4, 16])"
    found = re.search(r"line (\d+)", message)
    line = text.split("\n")[:int(found[1])][-1] if found else ""
    if slip := hidden_slip(line):
        return slip
    if line.strip():
        return f"; text, fractions and names with spaces or accents need quotes: {line.strip()[:80]!r}"
    return ""
