"""Encode footage into a colour and an alpha stream.

The frames from one key frame to the next are encoded on their own. That puts both streams' key frames
exactly where they are wanted, and bounds the memory and the scratch space.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..base.console import Console
from ..base.model import Description, Layout, Snap
from ..base.spool import Spool
from ..container import bitstream
from .blocks import keep_clear_blocks
from .cost import Cost, stream_cost
from .footage import Footage
from .masks import preparing_frames
from .planes import Pictures, split_planes, stream_layouts
from .recipe import Recipe
from .seams import Seams
from .seeking import KeyPlanner
from .snap import AlphaTally
from .vpx import Run, encode_runs

PREPARING_SHARE = 0.15
STREAM_NAMES = ("color", "alpha")


@dataclass(frozen=True)
class Streams:
    """One packet a frame."""

    color: Spool
    alpha: Spool | None
    key_frames: list[int]
    snap: Snap | None
    cost: Cost
    lean: bool  # as the library will report it


def start_runs(layout: Layout, recipes: Sequence[Recipe], scratch: Path) -> list[Run]:
    """For colour and, if there is any, for alpha."""
    return list(map(Run, (scratch / name for name in STREAM_NAMES), stream_layouts(layout), recipes))


def gather(footage: Footage, frames: Sequence[int], prepare: Callable[[int], Pictures], runs: list[Run],
           on_progress: Callable[[float], None]) -> None:
    """Adds the frames to each stream's run."""
    layout = runs[0].layout
    for done, frame in enumerate(frames):
        on_progress(done / len(frames))
        if done and footage.is_held(frame):
            pictures = [run.last_picture for run in runs]
        else:
            pictures = prepare(frame)
            if done and layout.has_alpha and not layout.premultiplied:
                pictures[0] = keep_clear_blocks(pictures[0], runs[0].last_picture, pictures[1], layout)
        for run, picture in zip(runs, pictures):
            run.add(picture)


def encode_streams(footage: Footage, clip: Description, recipes: Sequence[Recipe], planner: KeyPlanner,
                   scratch: Path, console: Console) -> Streams:
    """They have the clip's key frames, and those that the planner adds."""
    layout = clip.layout
    spools = [Spool(scratch / f"{name}-packets", compresses=False)
              for name in STREAM_NAMES[:1 + layout.has_alpha]]
    tally, key_frames = AlphaTally(), []
    with preparing_frames(footage, clip) as prepare:
        def picture_of(stream: int, frame: int) -> bytes:
            return prepare(frame)[stream]

        def report(share: float) -> None:
            console.progress("encoding", first + share * (end - first), len(footage))

        seams = [Seams(clip, partial(picture_of, stream)) for stream in range(len(spools))]
        while (first := len(spools[0])) < clip.frame_count:
            key_frames.append(first)
            end, runs = planner.run_end(first), start_runs(layout, recipes, scratch)
            gather(footage, range(first, end), prepare, runs,
                   lambda share: report(share * PREPARING_SHARE))
            for run, seam in zip(runs, seams):
                seam.prepare(run, end)
            encode_runs(runs, lambda share: report(PREPARING_SHARE + share * (1 - PREPARING_SHARE)))
            kept = planner.frames_to_keep(runs)
            for run, seam, spool in zip(runs, seams, spools):
                run.keep(kept)
                seam.note_encoded(run, first + kept)
                for packet in run.packets():
                    spool.append(packet)
            if layout.has_alpha and (alpha := runs[1]).recipe.quality is not None:
                for pictures in zip(alpha.decoded(), alpha.pictures()):
                    tally.add(*(split_planes(picture, alpha.layout)[0] for picture in reversed(pictures)))
    cost, lean = Cost(), layout.codec == "vp9"
    for run, spool in zip(runs, spools):
        size = coded = 0
        for packet in spool:
            size += len(packet)
            coded += not bitstream.read_header(packet, layout.codec).is_repeat
            lean = lean and not bitstream.is_superframe(packet)
        lean = lean and coded == len(spool) and not run.recipe.hidden_frames
        cost += stream_cost(run.layout, run.recipe, size / len(spool), coded / len(spool))
    return Streams(spools[0], spools[1] if layout.has_alpha else None, key_frames, tally.best_snap(), cost,
                   lean)
