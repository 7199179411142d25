"""Keep a key frame from popping.

In art that hardly moves, the codec's errors stay in place from frame to frame, where nobody sees them. A key
frame would replace them all at once. So the last frames before it are given its errors by degrees. Where
libvpx plans the quantisers itself, the key frame is given the errors of the frame before it instead.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..base.model import Description
from .blocks import keep_still_blocks
from .vpx import EASED_PICTURES, Run, encode_runs

# It is a cut if the art changes more than this many times as much as in the steps before.
SEAMLESS_CHANGE = 3


def difference(first: bytes, second: bytes) -> NDArray[np.int16]:
    return np.frombuffer(first, np.uint8).astype(np.int16) - np.frombuffer(second, np.uint8)


class Seams:
    """Follows one stream's runs, in order."""

    def __init__(self, clip: Description, picture_of: Callable[[int], bytes]) -> None:
        self._picture_of, self._frame_count = picture_of, clip.frame_count
        self._loop_starts = {clip.frame_count: 0}  # by their ends
        self._loop_starts.update((first + count, first) for _, first, count, _ in clip.segments)
        self._last: tuple[bytes, bytes] | None = None  # a picture, and what was decoded of it

    def prepare(self, run: Run, end: int) -> None:
        """Before encoding the run that stops short of frame `end`."""
        if self._last:
            run.replace_picture(0, keep_still_blocks(run.picture(0), *self._last, run.layout))
        if not run.recipe.eases or run.hides_frames or len(run) <= 2 * EASED_PICTURES:
            return
        key_picture = self._picture_of(self._loop_starts.get(end, end))
        if _follows_on(run, key_picture):
            error = _key_frame_error(run, key_picture)
            run.ease_end(lambda picture: bytes(
                (np.frombuffer(picture, np.uint8) + error).clip(0, 255).astype(np.uint8)))

    def note_encoded(self, run: Run, end: int) -> None:
        carries = end < self._frame_count and run.recipe.quality is not None and not run.is_eased
        self._last = (run.last_picture, deque(run.decoded(), maxlen=1)[0]) if carries else None


def _follows_on(run: Run, key_picture: bytes) -> bool:
    """A cut hides any pop."""
    steps = [abs(difference(run.picture(at), run.picture(at - 1))).mean() for at in range(-EASED_PICTURES, 0)]
    return bool(abs(difference(key_picture, run.last_picture)).mean() <= SEAMLESS_CHANGE * max(steps) + 0.5)


def _key_frame_error(run: Run, picture: bytes) -> NDArray[np.int16]:
    alone = Run(run.pictures_path.with_name("key"), run.layout, run.recipe)
    alone.add(picture)
    encode_runs([alone], lambda _: None)
    [decoded] = alone.decoded()
    return difference(decoded, picture)
