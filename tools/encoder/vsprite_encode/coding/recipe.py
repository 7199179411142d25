"""How one stream is coded, and the quantisers that follow from a quality."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

# VP9's quantiser step at each of libvpx's levels from 1 to 63. Level 0 is lossless.
LEVELS = np.arange(1, 64)
LOG_STEPS = np.log(np.where(LEVELS <= 24, 7 + 4 * LEVELS, np.geomspace(104, 1828, 40)[LEVELS - 24]))
FINEST_STEP = 11
# Colour's step at some qualities. Between them it changes by a constant ratio.
QUALITIES, COLOR_STEPS = (0, 15, 75, 90, 100), (1200, 340, 80, 42, FINEST_STEP)
# An error in alpha shows less than half as much as one in colour. At quality 100 both are at their finest.
ALPHA_STEPS = (1800, 510, 120, 60, FINEST_STEP)
ERROR_EXPONENT = 1.4  # a stream's squared error goes as the step to this power
# With hidden frames the key frame's step is only a floor, which keeps all of a still clip's key frames alike.
HIDDEN_KEY_COARSENESS = 0.7
LAST_COARSENESS = 0.8  # over the key frame's


def step_at(quality: float, is_alpha: bool = False) -> float:
    return float(np.exp(np.interp(quality, QUALITIES, np.log(ALPHA_STEPS if is_alpha else COLOR_STEPS))))


@dataclass(frozen=True)
class Recipe:
    quality: int | None  # None is lossless
    is_alpha: bool = False
    lean: bool = False  # the library must be able to prove it: no hidden frame, and none shown again
    fast: bool = False  # libvpx's real-time search
    # A hidden frame is a fine picture of the near future, for the frames around it to draw on.
    hidden_frames: bool = False
    coarseness: float = 1  # multiplies the step, so that a quality looks the same however it is reached
    hidden_coarseness: float = 1  # and again in a run that has hidden frames
    key_coarseness: float = 0.6  # a key frame's step over the others': all of them inherit its errors
    eases: bool = False  # its errors change so little from frame to frame that a key frame would pop

    def levels(self) -> tuple[int, int, int]:
        """libvpx's levels for a key frame, for the others, and for the last of an eased run."""
        if self.quality is None:
            return 0, 0, 0
        step = step_at(self.quality, self.is_alpha) * self.coarseness
        step *= self.hidden_coarseness if self.hidden_frames else 1
        key_step = step * self.key_coarseness * (HIDDEN_KEY_COARSENESS if self.hidden_frames else 1)
        return _level(key_step), _level(step), _level(key_step * LAST_COARSENESS)


def _level(step: float) -> int:
    return int(LEVELS[abs(LOG_STEPS - np.log(step)).argmin()])
