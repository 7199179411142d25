"""Choose how to store and code a clip, by encoding a little of it each way and pricing the results."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .console import Console
from .cost import Cost, stream_cost
from .footage import Footage
from .model import Description, Layout, Rectangle, Size
from .playback import Difference, compare, composite
from .recipe import ERROR_EXPONENT, Recipe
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
        difference = Difference()
        for planes, alpha_plane, frame in zip(run.decoded(), alphas, frames):
            source = footage.source(frame, trim)
            difference += compare(composite(planes, alpha_plane, layout, None), source)
        size = sum(len(packet) for stream in (run, alpha_run) for packet in stream.packets())
        results.append((math.log(size) - GROWTH_PER_DECIBEL * difference.psnr, difference.psnr, layout))
    floor = max(psnr for _, psnr, _ in results) - MAX_LOSS_DECIBELS
    return min((result for result in results if result[1] >= floor), key=lambda result: result[0])[2]


class _Result(NamedTuple):
    recipe: Recipe
    sizes: list[int]  # of the packets
    squared_error: float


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
        errors = (np.frombuffer(decoded, np.uint8).astype(np.int32) - np.frombuffer(picture, np.uint8)
                  for picture, decoded in zip(run.pictures(), run.decoded()))
        results.append(_Result(recipe, [len(packet) for packet in run.packets()],
                               1 + sum(float(np.square(error).sum()) for error in errors)))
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


def _tuned(result: _Result, plain: _Result) -> Recipe:
    """The less a stream changes, the longer its key frame's errors stay, and the finer that should be."""
    key_bytes, *others = plain.sizes
    finer = np.clip((plain.squared_error / result.squared_error) ** (1 / ERROR_EXPONENT), 0.7, 1.4)
    return replace(result.recipe, coarseness=result.recipe.coarseness * float(finer),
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
    best = list(plain)
    may_hide = not color.lean and len(frames) >= MIN_PICTURES_TO_HIDE
    for tool in [_with_hidden_frames] * may_hide + [_with_loop_filter]:
        for stream, result in enumerate(_try(runs, [tool(result.recipe) for result in best])):
            changed = [*best[:stream], result, *best[stream + 1:]]
            if _price(runs, changed, plain) < _price(runs, best, plain):
                best = changed
    tuned = [*map(_tuned, best, plain), alpha]
    return tuned[0], tuned[1]
