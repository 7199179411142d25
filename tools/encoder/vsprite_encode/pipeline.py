"""The steps from footage to a checked clip in the scratch folder."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from . import timeline
from .budget import fit_quality
from .check import Findings, check_key_frames, check_pictures
from .console import Console
from .footage import Footage
from .model import Description, Layout, Rectangle
from .settings import DEFAULT_QUALITY, Settings
from .streams import encode_streams
from .trial import choose_layout
from .vpx import Recipe
from .webm import write_webm

LIBRARY_MAX_SIDE = 8192  # unless the game says otherwise


@dataclass(frozen=True)
class Outcome:
    path: Path
    clip: Description
    color: Recipe
    alpha: Recipe
    findings: Findings


def make_clip(footage: Footage, settings: Settings, scratch: Path, console: Console) -> Outcome:
    clip = _describe(footage, settings)
    if max(clip.canvas) > LIBRARY_MAX_SIDE:
        console.warn(f"the clip is {clip.canvas}, so the game must raise the library's max_dimension above "
                     f"{LIBRARY_MAX_SIDE} to play it; --scale makes it smaller")
    quality = DEFAULT_QUALITY if settings.quality is None else settings.quality
    layout = choose_layout(footage, clip.trim, _layouts(clip.layout, settings), *_recipes(settings, quality),
                           scratch, console)
    attempts: dict[int, tuple[Path, Description]] = {}

    def encode_at(quality: int) -> int:
        path, attempt = scratch / f"quality{quality}.webm", replace(clip, layout=layout)
        streams = encode_streams(footage, attempt, *_recipes(settings, quality), scratch, console)
        attempt = replace(attempt, snap=streams.snap)
        write_webm(path, attempt, streams.color, streams.alpha)
        attempts[quality] = (path, attempt)
        return path.stat().st_size

    if settings.max_size:
        quality = fit_quality(encode_at, quality, settings.max_size)
    else:
        encode_at(quality)
    check_key_frames(*attempts[quality])
    findings = check_pictures(*attempts[quality], footage, settings.lossless, console)
    return Outcome(*attempts[quality], *_recipes(settings, quality), findings)


def _describe(footage: Footage, settings: Settings) -> Description:
    segments = timeline.settle_segments(footage.segments + settings.segment, len(footage))
    trim = Rectangle(0, 0, *footage.canvas) if settings.web else footage.trim()
    layout = Layout(
        trim.size, settings.codec, subsampled=settings.chroma != "444" and not settings.lossless,
        full_range=settings.codec == "vp9" and not settings.web, premultiplied=False,
        has_alpha=footage.has_alpha, rgb=settings.lossless)
    return Description(
        layout, footage.canvas, trim, timeline.settle_timing(footage.durations, segments, settings),
        timeline.place_key_frames(footage, segments, settings.keyframe_interval), segments,
        timeline.settle_events(settings.event, segments, len(footage)), footage.pivot, snap=None)


def _layouts(straight: Layout, settings: Settings) -> list[Layout]:
    """The ways of storing colour that the settings leave open."""
    premultiplied = replace(straight, premultiplied=True)
    if settings.alpha_mode == "premultiplied":
        return [premultiplied]
    if settings.alpha_mode == "straight" or settings.lossless or settings.web or not straight.has_alpha:
        return [straight]
    return [straight, premultiplied]


def _recipes(settings: Settings, quality: int) -> tuple[Recipe, Recipe]:
    """For colour and for alpha. When a size limit lowers the quality, alpha's falls in proportion."""
    lean = settings.preset == "lean"
    if settings.lossless:
        return Recipe(None, lean), Recipe(None, lean)
    wanted = DEFAULT_QUALITY if settings.quality is None else settings.quality
    alpha = wanted if settings.alpha_quality is None else settings.alpha_quality
    color = Recipe(quality, lean, fast=settings.preset == "fast")
    return color, replace(color, quality=alpha * quality // wanted if wanted else alpha, is_alpha=True)
