"""Tell Make or Ninja which files a clip was made from."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ..base.console import Console
from ..base.output import publish_bytes

# One of the two tools has no way to spell these.
UNSPEAKABLE = r"""[\x00-\x1f;=|\\"'`&*?<>^]"""


def _spell(path: Path) -> str:
    name = path.as_posix()
    return name[:len(path.drive)] + re.sub("([ #:])", r"\\\1", name[len(path.drive):]).replace("$", "$$")


def write_depfile(path: Path, target: Path, inputs: list[Path], console: Console) -> None:
    """A folder among the inputs stands for the files that may be added to it."""
    odd = dict.fromkeys(name for name in inputs if re.search(UNSPEAKABLE, name.as_posix()))
    if odd:
        console.warn(f"{path} cannot spell {str(next(iter(odd)))!r}, so a build will miss its "
                     "changes; rename it")
    names = [_spell(name) for name in dict.fromkeys(inputs) if name not in odd]
    lines = [" \\\n ".join([f"{_spell(target)}:", *names])]
    # A rule of its own keeps Make from stopping at a frame that has been deleted.
    lines += [f"{name}:" for name in names if "%" not in name]
    publish_bytes(os.fsencode("\n".join(lines) + "\n"), path)
    os.utime(target)  # writing it, or this file, may have touched a folder that it depends on
