"""Settle how to store and code a clip, from a quick draft of a few of its pictures."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..base.console import Console
from ..base.model import Description, Layout
from .footage import Footage
from .masks import preparing_frames
from .playback import Difference, showing
from .recipe import Recipe
from .retouch import Picture
from .seams import difference
from .shape import at_density
from .streams import gather, start_runs
from .vpx import MIN_PICTURES_TO_HIDE, Run, encode_runs

DRAFT_PICTURES = 8
# Of a short clip only a band is drafted: this share of all its pixels, if that leaves enough of a picture.
DRAFT_SHARE, MIN_BAND_PIXELS, MIN_BAND_ROWS = 0.15, 40_000, 96
DRAFT_BYTES = 1.4  # over those of the final encode
# How much larger a clip gets for each decibel, as a natural logarithm.
GROWTH_PER_DECIBEL = 0.2
# A smaller file is no excuse for falling further than this below the quality that was asked for.
MAX_LOSS_DECIBELS = 1
VISIBLE_POP = 1.25
# Alpha's coarseness over the square root of how much more colour's errors show than its own, and the limits.
ALPHA_BALANCE, ALPHA_COARSENESS = 0.8, (0.7, 1.2)
# Hidden frames save colour about a fifth of its bytes where a picture takes less than this share of a key
# frame's. They take two more buffers, so they lower the price only where such bytes are this share of all,
# and this many a sample.
STEADY_CHANGE, MIN_MOTION_SHARE, MIN_MOTION_BYTES = 0.38, 0.35, 0.025
# libvpx makes them finer than their level, and the steadier the art, the more all frames gain from that.
HIDDEN_CHANGES, HIDDEN_COARSENESS = (0.1, 0.3), (1.5, 1.25)


class Choice(NamedTuple):
    layout: Layout
    recipes: list[Recipe]  # for colour and for alpha
    picture_bytes: list[float]  # a guess, for each stream


class _Draft:
    """Of one stream."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.sizes = [len(packet) for packet in run.packets()]
        self.pictures = list(run.decoded())

    def pop(self) -> float:
        """How far the error would jump from the last picture to the first, over its usual step."""
        errors = [difference(*pair) for pair, _ in groupby(zip(self.pictures, self.run.pictures()))]
        seam, *steps = (abs(error - errors[at - 1]).mean() for at, error in enumerate(errors))
        return float(seam / max(np.percentile(steps or [0], 75), 1e-3))

    @property
    def change(self) -> float:
        """The bytes of a picture that follows another, over those of a key frame."""
        return float(np.mean(self.sizes[1:] or self.sizes) / self.sizes[0])


def _typical_frames(footage: Footage, count: int) -> list[int]:
    """Successive pictures from where half of the clip's drawing has been done."""
    pictures = [frame for frame in range(len(footage)) if not footage.is_held(frame)]
    areas = [math.prod(footage.bounds(frame).size) for frame in pictures]
    remaining, middle = sum(areas) / 2, 0
    while (remaining := remaining - areas[middle]) > 0:
        middle += 1
    first = max(min(middle - count // 2, len(pictures) - count), 0)
    return pictures[first:first + count]


def _busiest_band(footage: Footage, clip: Description, frames: list[int]) -> Description:
    """The clip, cut down to the rows in which most changes."""
    trim = clip.trim
    wanted = DRAFT_SHARE * len(footage.drawn_pictures()) / len(frames) * trim.height
    density = float(clip.density)
    rows = int(max(wanted, MIN_BAND_PIXELS / trim.width / density**2, MIN_BAND_ROWS / density))
    if rows >= trim.height:
        return clip
    first, middle, last = (footage.pixels(frames[at], trim).view(np.uint32)[..., 0]
                           for at in (0, len(frames) // 2, -1))
    changes = np.cumsum(((first != middle) | (middle != last)).sum(axis=1) + middle.any(axis=1))
    top = max(min(int(np.searchsorted(changes, changes[-1] / 2)) - rows // 2, trim.height - rows), 0) & ~1
    band = trim._replace(y=trim.y + top, height=rows)
    layout = replace(clip.layout, size=band.size, enlarged=None)
    return at_density(replace(clip, trim=band, layout=layout), clip.density)


def try_out(footage: Footage, clip: Description, layouts: list[Layout], recipes: list[Recipe], scratch: Path,
            console: Console) -> Choice:
    """`layouts` differ only in whether colour is premultiplied."""
    if recipes[0].quality is None:
        return Choice(layouts[0], recipes, [0, 0])
    frames = _typical_frames(footage, DRAFT_PICTURES)
    band, ways = _busiest_band(footage, clip, frames), []
    for number, whole in enumerate(layouts):
        layout = replace(band.layout, premultiplied=whole.premultiplied)
        (folder := scratch / f"draft{number}").mkdir(exist_ok=True)
        ways.append(start_runs(layout, [replace(recipe, fast=True) for recipe in recipes], folder))
        with preparing_frames(footage, replace(band, layout=layout)) as prepare:
            gather(footage, frames, prepare, ways[-1],
                   lambda share: console.progress("trying", number + share, len(layouts)))
    color_runs, alpha_runs = [runs[0] for runs in ways], ways[0][1:]
    encode_runs(color_runs + alpha_runs, lambda _: None)
    colors, alphas = list(map(_Draft, color_runs)), list(map(_Draft, alpha_runs))
    drafts = [_better_color(footage, band, frames, colors, alphas), *alphas]
    layout = replace(clip.layout, premultiplied=drafts[0].run.layout.premultiplied)
    if layout.codec == "vp9" and len(frames) > 1 and not recipes[0].fast:
        recipes = [*map(_tuned, recipes, drafts), *recipes[len(drafts):]]
        if not recipes[0].lean and _gains_from_hidden_frames(footage, clip, drafts):
            recipes[0] = replace(recipes[0], hidden_frames=True, hidden_coarseness=float(
                np.interp(drafts[0].change, HIDDEN_CHANGES, HIDDEN_COARSENESS)))
        if alphas:
            recipes[1] = replace(recipes[1], coarseness=recipes[1].coarseness * _alpha_coarseness(*drafts))
    scale = clip.trim.height / band.trim.height / DRAFT_BYTES / len(frames)
    return Choice(layout, recipes, [sum(draft.sizes) * scale for draft in drafts])


def _better_color(footage: Footage, clip: Description, frames: list[int], colors: list[_Draft],
                  alphas: list[_Draft]) -> _Draft:
    if len(colors) == 1:
        return colors[0]
    results = []
    for color in colors:
        drafts, total = [color, *alphas], Difference()
        with showing(color.run.layout) as show:
            for frame, *pictures in zip(frames, *(draft.pictures for draft in drafts)):
                total += show(footage.source(frame, clip.trim), pictures).difference
        size = sum(sum(draft.sizes) for draft in drafts)
        results.append((math.log(size) - GROWTH_PER_DECIBEL * total.psnr, total.psnr, color))
    floor = max(psnr for _, psnr, _ in results) - MAX_LOSS_DECIBELS
    return min((result for result in results if result[1] >= floor), key=lambda result: result[0])[2]


def _alpha_coarseness(color: _Draft, alpha: _Draft) -> float:
    """Bits are best spent where they show. Much of the error in a fire's colour is clamped away, or faint."""
    middle = len(color.pictures) // 2
    exact = [list(draft.run.pictures())[middle] for draft in (color, alpha)]
    columns, rows = color.run.layout.shown_size
    with showing(color.run.layout, draws=True) as show:
        true = Picture(show(Picture(np.zeros((rows, columns, 4), np.uint8), True), exact).drawing, True)

        def weight(stream: int, rough: bytes) -> float:
            seen = show(true, [*exact[:stream], rough, *exact[stream + 1:]]).difference.squared_error
            return (seen + 1) / (float(np.square(difference(rough, exact[stream]), dtype=np.int32).sum()) + 1)

        rough_alpha = alpha.pictures[middle]
        if color.run.layout.masks:  # their errors are not drawn
            start = math.prod(color.run.layout.size)
            rough_alpha = rough_alpha[:start] + exact[1][start:]
        ratio = weight(0, color.pictures[middle]) / weight(1, rough_alpha)
    return float(np.clip(ALPHA_BALANCE * math.sqrt(ratio), *ALPHA_COARSENESS))


def _gains_from_hidden_frames(footage: Footage, clip: Description, drafts: list[_Draft]) -> bool:
    """For colour. Alpha gains too little, and so does art that is soft enough for a lower density."""
    pictures = len(footage.drawn_pictures()) / len(clip.key_frames)  # in a run
    color = drafts[0]
    motion_bytes = color.sizes[0] * color.change
    run_bytes = sum(draft.sizes[0] * (1 + draft.change * (pictures - 1)) for draft in drafts)
    return (pictures >= MIN_PICTURES_TO_HIDE and not clip.layout.enlarged and color.change < STEADY_CHANGE
            and motion_bytes * (pictures - 1) >= MIN_MOTION_SHARE * run_bytes
            and motion_bytes >= MIN_MOTION_BYTES * color.run.layout.color_bytes)


def _tuned(recipe: Recipe, draft: _Draft) -> Recipe:
    """The less a stream changes, the longer its key frame's errors stay, and the finer that should be."""
    return replace(recipe, eases=draft.pop() > VISIBLE_POP,
                   key_coarseness=min(0.3 + 0.6 * math.sqrt(draft.change), 0.8))
