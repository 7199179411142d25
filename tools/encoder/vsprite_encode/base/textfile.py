"""Read a text file that a person may have saved, with any editor."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .errors import EncodeError


def read_text(path: Path) -> str:
    data = path.read_bytes()
    try:
        return re.sub(r"\r(\r?\n)?", "\n", data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError:
        raise EncodeError(f"{path} is not UTF-8 text; save it again as UTF-8") from None


def hidden_slip(line: str) -> str:
    """For a line that does not parse: the slip in it that is hard to see, as the end of a message."""
    if re.search("[\u2018\u2019\u201c\u201d\u201e]", line):
        return '; replace the curly quotes with straight ones (")'
    if re.search("[\u00a0\u200b\u202f\u3000\ufeff]", line):
        return "; the line has an invisible or non-breaking space, so type it again"
    return ""


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise ValueError(f"the key {key!r} is there twice; rename or remove one")
        members[key] = value
    return members


def read_json(path: Path, make_object: Callable[[list[tuple[str, Any]]], Any] = _unique) -> Any:
    text = read_text(path)
    try:
        return json.loads(text, object_pairs_hook=make_object)
    except json.JSONDecodeError as error:
        slip = hidden_slip(text.split("\n")[error.lineno - 1])
        raise EncodeError(f"{path} is not valid JSON: {error}{slip}") from None
    except (ValueError, RecursionError) as error:
        raise EncodeError(f"{path}: {error}") from None
