"""Choose how to store and code a clip, by encoding a little of it each way and pricing the results."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.console import Console
from ..base.model import Description, Layout, Rectangle, Size
from .cost import Cost, stream_cost
from .footage import Footage
from .playback import Difference, compare, composite
from .recipe import ERROR_EXPONENT, Recipe
from .seams import difference
from .streams import alpha_layout, gather, start_runs
from .vpx import MIN_PICTURES_TO_HIDE, Run, encode_runs

LAYOUT_PICTURES = 6
# How much larger a clip gets for each decibel, as a natural logarithm.
GROWTH_PER_DECIBEL = 0.2
# A smaller file is no excuse for falling further than this below the quality that was asked for.
MAX_LOSS_DECIBELS = 1

# Hidden frames need more pictures to show their worth, so those are cut down to a band across the art.
CODING_PICTURES, BAND_PIXELS, MIN_BAND_ROWS = 16, 48_000, 96
BYTES_EXPONENT = 0.7  # a stream's bytes go as one over its squared error to this power
VISIBLE_POP = 1.25
# Alpha's coarseness over the square root of how much more colour's errors show than its own, and the limits.
ALPHA_BALANCE, ALPHA_COARSENESS = 0.8, (0.7, 1.2)
HIDDEN_FRAMES_COARSENESS = 1.3  # libvpx makes them finer than their level, and all frames gain from that


def _typical_frames(footage: Footage, count: int) -> list[int]:
    """Successive pictures from where half of the clip's drawing has been done."""
    pictures = [frame for frame in range(len(footage)) if not footage.is_held(frame)]
    areas = [math.prod(footage.bounds(frame).size) for frame in pictures]
    remaining, middle = sum(areas) / 2, 0
    while (remaining := remaining - areas[middle]) > 0:
        middle += 1
    first = max(min(middle - count // 2, len(pictures) - count), 0)
    return pictures[first:first + count]


def choose_layout(footage: Footage, trim: Rectangle, layouts: list[Layout], color: Recipe, alpha: Recipe,
                  scratch: Path, console: Console) -> Layout:
    """Between straight and premultiplied colour."""
    if len(layouts) == 1:
        return layouts[0]
    frames = _typical_frames(footage, LAYOUT_PICTURES)
    runs = [Run(scratch / f"color{number}", layout, replace(color, draft=True))
            for number, layout in enumerate(layouts)]
    runs.append(alpha_run := Run(scratch / "alpha", alpha_layout(layouts[0]), replace(alpha, draft=True)))
    gather(footage, trim, frames, runs, lambda share: console.progress("trying", share, 2))
    encode_runs(runs, lambda _: None)
    alphas = list(alpha_run.decoded())
    results = []
    for layout, run in zip(layouts, runs):
        total = Difference()
        for planes, alpha_plane, frame in zip(run.decoded(), alphas, frames):
            source = footage.source(frame, trim)
            total += compare(composite(planes, alpha_plane, layout, None), source)
        size = sum(len(packet) for stream in (run, alpha_run) for packet in stream.packets())
        results.append((math.log(size) - GROWTH_PER_DECIBEL * total.psnr, total.psnr, layout))
    floor = max(psnr for _, psnr, _ in results) - MAX_LOSS_DECIBELS
    return min((result for result in results if result[1] >= floor), key=lambda result: result[0])[2]


class _Result(NamedTuple):
    recipe: Recipe
    sizes: list[int]  # of the packets
    squared_error: float
    pop: float  # how far the error would jump from the last picture to the first, over its usual step


def _with_hidden_frames(recipe: Recipe) -> Recipe:
    return replace(recipe, hidden_frames=True, coarseness=HIDDEN_FRAMES_COARSENESS)


def _with_loop_filter(recipe: Recipe) -> Recipe:
    return replace(recipe, loop_filter=True)


def _try(runs: list[Run], recipes: list[Recipe]) -> list[_Result]:
    for run, recipe in zip(runs, recipes):
        run.recipe = replace(recipe, draft=True)
    encode_runs(runs, lambda _: None)
    results = []
    for run, recipe in zip(runs, recipes):
        pairs = [pair for pair, _ in groupby(zip(run.decoded(), run.pictures()))]
        errors = [difference(*pair) for pair in pairs]
        seam, *steps = (abs(error - errors[at - 1]).mean() for at, error in enumerate(errors))
        results.append(_Result(recipe, [len(packet) for packet in run.packets()],
                               1 + sum(float(np.square(error, dtype=np.int32).sum()) for error in errors),
                               float(seam / max(np.percentile(steps or [0], 75), 1e-3))))
    return results


def _busiest_band(footage: Footage, clip: Description, frames: list[int]) -> tuple[slice, Layout]:
    """The rows of the trim in which most changes, and the layout of those alone."""
    layout, (columns, rows) = clip.layout, clip.trim.size
    stored_rows = min(max(BAND_PIXELS // layout.size.width, MIN_BAND_ROWS) & ~7, layout.size.height)
    count = stored_rows * rows // layout.size.height
    first, middle, last = (footage.pixels(frames[at], clip.trim) for at in (0, len(frames) // 2, -1))
    changes = np.cumsum(((first != middle) | (middle != last)).sum(axis=(0, 2)))
    top = max(min(int(np.searchsorted(changes, changes[-1] / 2)) - count // 2, rows - count), 0) & ~1
    return slice(top, top + count), replace(layout, size=Size(layout.size.width, stored_rows),
                                            enlarged=layout.enlarged and Size(columns, count))


def _price(runs: list[Run], results: list[_Result], plain: list[_Result]) -> float:
    """Of the streams together, each brought to the error that it has with no tool."""
    cost = Cost()
    for run, result, standard in zip(runs, results, plain):
        size = np.mean(result.sizes) * (result.squared_error / standard.squared_error) ** BYTES_EXPONENT
        cost += stream_cost(run.layout, result.recipe, float(size))
    return cost.price


def _alpha_coarseness(color: Run, alpha: Run) -> float:
    """Bits are best spent where they show. Much of the error in a fire's colour is clamped away, or faint."""
    (exact, rough), (exact_alpha, rough_alpha) = (
        [list(pictures)[len(run) // 2] for pictures in (run.pictures(), run.decoded())] for run in (color,
                                                                                                    alpha))
    true = composite(exact, exact_alpha, color.layout, None)

    def weight(shown: tuple[bytes, bytes], error: NDArray[np.int16]) -> float:
        seen = compare(composite(*shown, color.layout, None), true).squared_error
        return (seen + 1) / (float(np.square(error, dtype=np.int32).sum()) + 1)

    ratio = (weight((rough, exact_alpha), difference(rough, exact))
             / weight((exact, rough_alpha), difference(rough_alpha, exact_alpha)))
    return float(np.clip(ALPHA_BALANCE * math.sqrt(ratio), *ALPHA_COARSENESS))


def _tuned(result: _Result, plain: _Result) -> Recipe:
    """The less a stream changes, the longer its key frame's errors stay, and the finer that should be."""
    key_bytes, *others = plain.sizes
    finer = np.clip((plain.squared_error / result.squared_error) ** (1 / ERROR_EXPONENT), 0.7, 1.4)
    return replace(result.recipe, coarseness=result.recipe.coarseness * float(finer),
                   eases=plain.pop > VISIBLE_POP,
                   key_coarseness=float(np.clip(0.3 + 0.6 * math.sqrt(np.mean(others) / key_bytes), 0, 0.8)))


def choose_recipes(footage: Footage, clip: Description, color: Recipe, alpha: Recipe, scratch: Path,
                   console: Console) -> tuple[Recipe, Recipe]:
    """Gives each stream those of the tools that make the clip cheaper."""
    longest_run = int(np.diff([*clip.key_frames, clip.frame_count]).max())
    frames = _typical_frames(footage, min(CODING_PICTURES, longest_run))
    if color.quality is None or color.fast or clip.layout.codec != "vp9" or len(frames) < 2:
        return color, alpha
    rows, layout = _busiest_band(footage, clip, frames)
    runs = start_runs(layout, color, alpha, scratch)
    gather(footage, clip.trim, frames, runs, lambda share: console.progress("trying", 1 + share, 2), rows)
    plain = _try(runs, [color, alpha])
    best, balance = list(plain), _alpha_coarseness(*runs) if layout.has_alpha else 1
    may_hide = not color.lean and len(frames) >= MIN_PICTURES_TO_HIDE
    for tool in [_with_hidden_frames] * may_hide + [_with_loop_filter]:
        for stream, result in enumerate(_try(runs, [tool(result.recipe) for result in best])):
            changed = [*best[:stream], result, *best[stream + 1:]]
            if _price(runs, changed, plain) < _price(runs, best, plain):
                best = changed
    tuned = [*map(_tuned, best, plain), alpha]
    return tuned[0], replace(tuned[1], coarseness=tuned[1].coarseness * balance)
