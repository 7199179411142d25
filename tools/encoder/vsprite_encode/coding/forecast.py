"""Predict a few frames' errors and bytes in one layout, without encoding them (vpx/estimate.c)."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from ..base.model import Description, Samples
from .cost import Cost, stream_cost
from .footage import Footage
from .planes import Pictures, preparing, split_planes, stream_layouts
from .playback import Difference, Show, showing
from .program import Ask, serving
from .recipe import ERROR_EXPONENT, FINEST_STEP, Recipe, step_at

PLANE_HEAD, BITS = struct.Struct("3I"), struct.Struct("f")
BYTES_A_BIT = 1 / 16  # of a picture on its own; most of a clip's draw on the one before
INHERITED_FINENESS = 0.85  # a picture keeps some of its key frame's finer quantiser
MAX_GUESSES, NEAR_ENOUGH = 4, 0.02


class Outlook(NamedTuple):
    difference: Difference
    region_errors: Samples  # for each frame
    coarseness: float = 0  # multiplies the quantisers' steps
    cost: Cost = Cost()


class Forecast:
    def __init__(self, footage: Footage, clip: Description, pictures: dict[int, Pictures], show: Show,
                 estimate: Ask) -> None:
        self._footage, self._clip, self._pictures = footage, clip, pictures
        self._show, self._estimate = show, estimate
        self.uncoded = self._outlook(list(pictures.values()))  # if the codec lost nothing

    def _outlook(self, pictures: Sequence[Pictures]) -> Outlook:
        views = [self._show(self._footage.source(frame, self._clip.trim), shown)
                 for frame, shown in zip(self._pictures, pictures)]
        return Outlook(sum((view.difference for view in views), Difference()),
                       np.stack([view.region_errors for view in views]))

    def coded(self, recipes: Sequence[Recipe], coarseness: float = 1) -> Outlook:
        cost, streams = Cost(), []
        for stream, (layout, recipe) in enumerate(zip(stream_layouts(self._clip.layout), recipes)):
            step = max(round(step_at(recipe.quality or 0, recipe.is_alpha) * coarseness), FINEST_STEP)
            step = round(step * INHERITED_FINENESS)
            bits, decoded = 0.0, []
            for pictures in self._pictures.values():
                answers = [self._estimate([PLANE_HEAD.pack(*plane.shape[::-1], step), plane.data],
                                          BITS.size + plane.size)
                           for plane in split_planes(pictures[stream], layout)[:1 if stream else 3]]
                bits += sum(BITS.unpack_from(answer)[0] for answer in answers)
                decoded.append(b"".join(answer[BITS.size:] for answer in answers))
            streams.append(decoded)
            cost += stream_cost(layout, recipe, 1 + bits * BYTES_A_BIT / len(decoded))
        return self._outlook(list(map(list, zip(*streams))))._replace(coarseness=coarseness, cost=cost)

    def reaching(self, recipes: Sequence[Recipe], squared_error: float, coarseness: float = 1) -> Outlook:
        """Coded so as to have about that error, which must be above the uncoded one."""
        floor, exponent, last = self.uncoded.difference.squared_error, ERROR_EXPONENT, None
        for _ in range(MAX_GUESSES):
            outlook = self.coded(recipes, coarseness)
            error = outlook.difference.squared_error
            if abs(error / squared_error - 1) < NEAR_ENOUGH:
                break
            excess = max((error - floor) / (squared_error - floor), 0.1)
            if last:
                exponent = float(np.clip(math.log(excess / last[0]) / math.log(coarseness / last[1]), 0.7, 2))
            last, coarseness = (excess, coarseness), coarseness / excess ** (1 / exponent)
        return outlook


@contextmanager
def forecasting(footage: Footage, clip: Description, frames: Sequence[int]) -> Iterator[Forecast]:
    with preparing(clip.layout) as prepare:
        pictures = {frame: prepare(footage.pixels(frame, clip.trim)) for frame in frames}
    with showing(clip.layout) as show, serving("estimate", clip.layout) as estimate:
        yield Forecast(footage, clip, pictures, show, estimate)
