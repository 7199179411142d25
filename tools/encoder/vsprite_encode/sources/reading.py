"""What the readers of all formats share while one source is read."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.console import Console
from ..base.model import Pixels
from .profiles import Profile


def narrow(samples: NDArray[Any]) -> Pixels:
    """Round 16-bit samples to 8 bits."""
    if samples.dtype == np.uint8:
        return samples
    return ((samples.astype(np.uint32) + 128) // 257).astype(np.uint8)


class Reading:
    def __init__(self, console: Console, color_profile: str | None = None) -> None:
        self.color_profile = color_profile
        self._console = console
        self._said: set[str] = set()

    def warn(self, path: Path | str, remark: str) -> None:
        """A remark is made once, of the first file that it fits."""
        if remark not in self._said:
            self._said.add(remark)
            self._console.warn(f"{path} {remark}")

    def finish(self, path: Path, samples: NDArray[Any], profile: Profile | None) -> Pixels:
        """Rows of RGBA at 8 bits, from 8 or 16."""
        pixels = narrow(samples)
        if not profile or self.color_profile == "ignore":
            return pixels
        if not profile.to_srgb or not self.color_profile:
            remedy = "pass --color-profile convert" if profile.to_srgb else "export it as sRGB"
            self.warn(path, f"has {profile.name}, but its values are taken as sRGB; {remedy}, "
                            "or pass --color-profile ignore if they look right")
            return pixels
        signal = samples[..., :3].astype(np.float32) / np.float32(np.iinfo(samples.dtype).max)
        return np.dstack([np.rint(profile.to_srgb(signal) * 255).astype(np.uint8), pixels[..., 3]])
