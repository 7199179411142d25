"""What the readers of all formats share while one source is read."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.console import Console
from ..base.errors import EncodeError
from ..base.model import Frame, Pixels
from ..options.settings import Settings
from .margins import Pose
from .profiles import Profile

NAMES_IN_A_MESSAGE = 12


@dataclass(frozen=True)
class Scan(Frame):
    """A frame as its file has it. With a profile, its pixels may have 16 bits."""

    profile: Profile | None = None
    lossy: bool = False  # its colour and alpha may be a little off
    on_black: bool = False  # the tool that writes such files premultiplies, though the file does not say so
    pose: Pose = Pose()  # what has been done to the stored picture, as its file asks
    cell: int = 0  # its place on a sheet that --grid has cut


def narrow(samples: NDArray[Any]) -> Pixels:
    """Round 16-bit samples to 8 bits."""
    if samples.dtype == np.uint8:
        return samples
    return ((samples.astype(np.uint32) + 128) // 257).astype(np.uint8)


def listed(names: Iterable[str]) -> str:
    quoted = [repr(name) for name in dict.fromkeys(names)]
    more = len(quoted) - NAMES_IN_A_MESSAGE
    return ", ".join(quoted[:NAMES_IN_A_MESSAGE]) + (f" and {more} more" if more > 0 else "")


class Reading:
    def __init__(self, console: Console, settings: Settings, is_data: bool = False) -> None:
        self.settings = settings
        self.is_data = is_data  # the values are no colours, so that not even linear light is converted
        self._console = console
        self._said: set[str] = set()
        self._offered: dict[str, None] = {}
        self._unmatched = list(settings.select)

    def warn(self, path: Path | str, remark: str) -> None:
        """A remark is made once, of the first file that it fits."""
        if remark not in self._said:
            self._said.add(remark)
            self._console.warn(f"{path} {remark}")

    def scan(self, path: Path, samples: NDArray[Any], profile: Profile | None, **fields: Any) -> Scan:
        """From rows of RGBA of 8 or 16 bits."""
        if not profile or self.settings.color_profile == "ignore":
            return Scan(narrow(samples), str(path), **fields)
        if not profile.to_srgb:
            raise profile.refusal(path)
        return Scan(samples, str(path), profile=profile, **fields)

    def selected(self, names: Iterable[str | None]) -> list[str]:
        """Those that --select asks for. If there are none, it is about some other choice."""
        offered = dict.fromkeys(name for name in names if name is not None)
        self._offered |= offered
        chosen = set()
        for pattern in self.settings.select:
            expression = re.compile(re.escape(pattern).replace(r"\*", ".*"), re.IGNORECASE)
            if matches := set(filter(expression.fullmatch, offered)):
                self._unmatched = [other for other in self._unmatched if other != pattern]
                chosen |= matches
        return [name for name in offered if name in chosen]

    def check_selection(self, source: str) -> None:
        """Once all choices have been offered."""
        if self._unmatched:
            raise EncodeError(f"{source} has nothing named {self._unmatched[0]!r} for --select; it has "
                              f"{listed(self._offered) or 'no animations, layers or tracks to choose from'}")
