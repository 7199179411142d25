"""Encode footage into a colour and an alpha stream.

The frames from one key frame to the next are encoded on their own. That puts both streams' key frames
exactly where they are wanted, and bounds the memory and the scratch space.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from .console import Console
from .footage import Footage
from .model import Description, Layout, Rectangle, Snap
from .planes import alpha_planes, color_planes
from .snap import AlphaTally
from .spool import Spool
from .vpx import Recipe, Run, encode_runs

PREPARING_SHARE = 0.15


@dataclass(frozen=True)
class Streams:
    """One packet a frame."""

    color: Spool
    alpha: Spool | None
    snap: Snap | None


def alpha_layout(layout: Layout) -> Layout:
    return replace(layout, subsampled=True, full_range=False, rgb=False)


def encode_frames(footage: Footage, trim: Rectangle, frames: range | list[int],
                  colors: list[tuple[Layout, Recipe]], alpha: Recipe | None, scratch: Path,
                  on_progress: Callable[[float], None]) -> list[Run]:
    """A finished run for each way of storing colour, then one for alpha if it is wanted."""
    runs = [Run(scratch / f"color{number}", *way) for number, way in enumerate(colors)]
    if alpha:
        runs.append(Run(scratch / "alpha", alpha_layout(colors[0][0]), alpha))
    for done, frame in enumerate(frames):
        on_progress(done / len(frames) * PREPARING_SHARE)
        if done and footage.is_held(frame):
            for run in runs:
                run.hold()
            continue
        pixels = footage.pixels(frame, trim)
        for run, (layout, recipe) in zip(runs, colors):
            run.add(color_planes(pixels, layout, fast=recipe.fast))
        if alpha:
            runs[-1].add(alpha_planes(pixels))
    encode_runs(runs, lambda share: on_progress(PREPARING_SHARE + share * (1 - PREPARING_SHARE)))
    return runs


def encode_streams(footage: Footage, clip: Description, color: Recipe, alpha: Recipe, scratch: Path,
                   console: Console) -> Streams:
    has_alpha = clip.layout.has_alpha
    spools = [Spool(scratch / "color-packets"), Spool(scratch / "alpha-packets")]
    tally = AlphaTally()
    for first, end in zip(clip.key_frames, [*clip.key_frames[1:], clip.frame_count]):
        runs = encode_frames(
            footage, clip.trim, range(first, end), [(clip.layout, color)], alpha if has_alpha else None,
            scratch, lambda share: console.progress("encoding", first + share * (end - first), len(footage)))
        for run, spool in zip(runs, spools):
            for packet in run.packets():
                spool.append(packet)
        if has_alpha and alpha.quality is not None:
            for frame, planes in enumerate(runs[-1].decoded(), first):
                source = footage.pixels(frame, clip.trim)[3]
                tally.add(source, np.frombuffer(planes, np.uint8, source.size))
    return Streams(spools[0], spools[1] if has_alpha else None, tally.best_snap())
