"""Add key frames where a seek would take too long. It decodes every picture since the last one."""

from __future__ import annotations

import math
from bisect import bisect_right
from itertools import accumulate

from ..base.model import Description
from ..container import bitstream
from .cost import stream_cost, tile_columns
from .footage import Footage
from .vpx import Run

# By the cost model, on one core; a slower processor may take twice as long.
# Runs are planned to take the first, and are cut short at the second.
PLANNED_SEEK_NS, MAX_SEEK_NS = 150e6, 170e6
# A clip with more tile columns than this needs more cores to play at all, and its seeks have them too.
USUAL_TILE_COLUMNS = 4
MIN_RUN_PICTURES = 4


class KeyPlanner:
    """Follows a clip's runs, in order. With no `picture_ns`, which is a first guess, it adds no key frame."""

    def __init__(self, footage: Footage, clip: Description, picture_ns: float | None) -> None:
        self._footage, self._ends = footage, [*clip.key_frames[1:], clip.frame_count]
        self._cores = max(tile_columns(clip.layout) / USUAL_TILE_COLUMNS, 1)
        self._picture_ns = picture_ns

    def run_end(self, first: int) -> int:
        """What is left before the clip's own next key frame is parted evenly."""
        end = self._ends[bisect_right(self._ends, first)]
        if self._picture_ns is None:
            return end
        starts = [first, *(frame for frame in range(first + 1, end) if not self._footage.is_held(frame))]
        most = max(PLANNED_SEEK_NS * self._cores // self._picture_ns, MIN_RUN_PICTURES)
        return [*starts, end][math.ceil(len(starts) / math.ceil(len(starts) / most))]

    def frames_to_keep(self, runs: list[Run]) -> int:
        """Of runs that have been encoded. That is all of them, unless the art has become much busier."""
        frames_ns = [sum(costs) for costs in zip(*(_frames_ns(run) for run in runs))]
        if self._picture_ns is None:
            return len(frames_ns)
        frames_ns[0] = min(frames_ns[0], PLANNED_SEEK_NS / 2)  # more key frames are no cure for a slow one
        kept = max(bisect_right(list(accumulate(frames_ns)), MAX_SEEK_NS * self._cores), MIN_RUN_PICTURES)
        # The frames that were cut off are the next run's own.
        known = [ns for ns in frames_ns[kept:] if ns] or [ns for ns in frames_ns if ns]
        self._picture_ns = sum(known) / len(known)
        return min(kept, len(frames_ns))


def _frames_ns(run: Run) -> list[float]:
    return [0 if bitstream.read_header(packet, run.layout.codec).is_repeat
            else stream_cost(run.layout, run.recipe, len(packet)).frame_ns for packet in run.packets()]
