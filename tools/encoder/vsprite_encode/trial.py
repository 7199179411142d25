"""Choose between straight and premultiplied colour by trying both on a few frames."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path

from .console import Console
from .footage import Footage
from .model import Layout, Rectangle
from .playback import Difference, compare, composite, premultiply
from .streams import encode_frames
from .vpx import Recipe

TRIAL_PICTURES = 6
# How much larger a clip gets for each decibel, as a natural logarithm.
GROWTH_PER_DECIBEL = 0.2
# A smaller file is no excuse for falling further than this below the quality that was asked for.
MAX_LOSS_DECIBELS = 1


def _typical_frames(footage: Footage) -> list[int]:
    """Successive pictures from where half of the clip's drawing has been done."""
    pictures = [frame for frame in range(len(footage)) if not footage.is_held(frame)]
    areas = [math.prod(footage.bounds(frame).size) for frame in pictures]
    remaining, middle = sum(areas) / 2, 0
    while (remaining := remaining - areas[middle]) > 0:
        middle += 1
    first = max(min(middle - TRIAL_PICTURES // 2, len(pictures) - TRIAL_PICTURES), 0)
    return pictures[first:first + TRIAL_PICTURES]


def choose_layout(footage: Footage, trim: Rectangle, layouts: list[Layout], color: Recipe, alpha: Recipe,
                  scratch: Path, console: Console) -> Layout:
    if len(layouts) == 1:
        return layouts[0]
    frames = _typical_frames(footage)
    *color_runs, alpha_run = encode_frames(
        footage, trim, frames, [(layout, replace(color, draft=True)) for layout in layouts],
        replace(alpha, draft=True), scratch, lambda share: console.progress("trying", share, 1))
    alphas = list(alpha_run.decoded())
    results = []
    for layout, run in zip(layouts, color_runs):
        difference = Difference()
        for planes, alpha_plane, frame in zip(run.decoded(), alphas, frames):
            source = premultiply(footage.pixels(frame, trim))
            difference += compare(composite(planes, alpha_plane, layout, None), source)
        size = sum(len(packet) for stream in (run, alpha_run) for packet in stream.packets())
        results.append((math.log(size) - GROWTH_PER_DECIBEL * difference.psnr, difference.psnr, layout))
    floor = max(psnr for _, psnr, _ in results) - MAX_LOSS_DECIBELS
    return min((result for result in results if result[1] >= floor), key=lambda result: result[0])[2]
