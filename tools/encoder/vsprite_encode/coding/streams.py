"""Encode footage into a colour and an alpha stream.

The frames from one key frame to the next are encoded on their own. That puts both streams' key frames
exactly where they are wanted, and bounds the memory and the scratch space.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..base.console import Console
from ..base.model import Description, Layout, Pixels, Rectangle, Snap
from ..base.spool import Spool
from ..container import bitstream
from .blocks import keep_clear_blocks
from .cost import Cost, stream_cost
from .footage import Footage
from .planes import alpha_planes, color_planes
from .playback import shown_alpha
from .recipe import Recipe
from .seams import Seams
from .snap import AlphaTally
from .vpx import Run, encode_runs

PREPARING_SHARE = 0.15


@dataclass(frozen=True)
class Streams:
    """One packet a frame."""

    color: Spool
    alpha: Spool | None
    snap: Snap | None
    cost: Cost
    lean: bool  # as the library will report it


def alpha_layout(layout: Layout) -> Layout:
    return replace(layout, subsampled=True, full_range=False, rgb=False)


def start_runs(layout: Layout, color: Recipe, alpha: Recipe, scratch: Path) -> list[Run]:
    """For colour and, if there is any, for alpha."""
    runs = [Run(scratch / "color", layout, color)]
    return runs + [Run(scratch / "alpha", alpha_layout(layout), alpha)] if layout.has_alpha else runs


def _picture(pixels: Pixels, run: Run) -> bytes:
    if run.recipe.is_alpha:
        return alpha_planes(pixels, run.layout)
    return color_planes(pixels, run.layout, run.recipe.fast)


def gather(footage: Footage, trim: Rectangle, frames: Sequence[int], runs: list[Run],
           on_progress: Callable[[float], None], rows: slice = slice(None)) -> None:
    """Adds the frames, or some of their rows, to each run."""
    for done, frame in enumerate(frames):
        on_progress(done / len(frames))
        if done and footage.is_held(frame):
            for run in runs:
                run.hold()
            continue
        pixels = footage.pixels(frame, trim)[:, rows]
        for run in runs:
            layout, picture = run.layout, _picture(pixels, run)
            if done and layout.has_alpha and not layout.premultiplied and not run.recipe.is_alpha:
                picture = keep_clear_blocks(picture, run.last_picture, pixels[3], layout)
            run.add(picture)


def _size_frame(layout: Layout, scratch: Path) -> bytes:
    """A blank key frame of the size at which the clip is shown: see docs/format.md."""
    run = Run(scratch / "size", replace(layout, size=layout.shown_size, enlarged=None), Recipe(0, fast=True))
    run.add(b"\x80" * run.layout.color_bytes)
    encode_runs([run], lambda _: None)
    return next(run.packets())


def encode_streams(footage: Footage, clip: Description, color: Recipe, alpha: Recipe, scratch: Path,
                   console: Console) -> Streams:
    layout = clip.layout
    spools = [Spool(scratch / f"{name}-packets", compresses=False) for name in ("color", "alpha")]
    tally = AlphaTally()
    seams = [Seams(clip, lambda frame, run: _picture(footage.pixels(frame, clip.trim), run)) for _ in spools]
    for first, end in zip(clip.key_frames, [*clip.key_frames[1:], clip.frame_count]):
        def report(share: float) -> None:
            console.progress("encoding", first + share * (end - first), len(footage))

        runs = start_runs(layout, color, alpha, scratch)
        gather(footage, clip.trim, range(first, end), runs, lambda share: report(share * PREPARING_SHARE))
        for run, seam in zip(runs, seams):
            seam.prepare(run, end)
        encode_runs(runs, lambda share: report(PREPARING_SHARE + share * (1 - PREPARING_SHARE)))
        for run, seam, spool in zip(runs, seams, spools):
            seam.note_encoded(run, end)
            for packet in run.packets():
                if layout.enlarged and not len(spools[0]):
                    packet = bitstream.after_hidden_key_frame(_size_frame(layout, scratch), packet)
                spool.append(packet)
        if layout.has_alpha and alpha.quality is not None:
            for frame, planes in enumerate(runs[-1].decoded(), first):
                tally.add(footage.pixels(frame, clip.trim)[3], shown_alpha(planes, layout))
    cost, lean = Cost(), layout.codec == "vp9"
    for run, spool in zip(runs, spools):
        size = coded = 0
        for packet in spool:
            size += len(packet)
            coded += not bitstream.read_header(packet, layout.codec).is_repeat
            lean = lean and not bitstream.is_superframe(packet)
        lean = lean and coded == len(spool) and not run.recipe.hidden_frames
        cost += stream_cost(run.layout, run.recipe, size / len(spool), coded / len(spool))
    return Streams(spools[0], spools[1] if layout.has_alpha else None, tally.best_snap(), cost, lean)
