"""The steps from footage to a checked clip in the scratch folder."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from ..base.console import Console
from ..base.errors import EncodeError
from ..base.model import Description, Layout, Rectangle
from ..container.metadata import tag_values
from ..options.settings import Settings
from . import shape, timeline
from .attempts import Attempts, Outcome
from .budget import fit_quality, reach_psnr
from .check import warn_of_damage
from .footage import Footage
from .sound import Soundtrack

LIBRARY_MAX_SIDE = 8192  # unless the game says otherwise
LIBRARY_MAX_TAG_BYTES = 1_000_000


def make_clip(footage: Footage, settings: Settings, scratch: Path, console: Console,
              soundtrack: Soundtrack | None = None) -> Outcome:
    clip = _describe(footage, settings)
    if soundtrack:
        clip = replace(clip, sounds=soundtrack.encode(footage.durations, clip.timing, scratch))
    sound_bytes = sum(sound.path.stat().st_size for sound in clip.sounds)
    if settings.max_size and sound_bytes >= settings.max_size:
        raise EncodeError(f"the sound alone takes about {sound_bytes:,} bytes, and --max-size is "
                          f"{settings.max_size:,}; raise that, or lower --audio-bitrate")
    if max(clip.canvas) > LIBRARY_MAX_SIDE:
        console.warn(f"the clip is {clip.canvas}, so the game must raise the library's max_dimension above "
                     f"{LIBRARY_MAX_SIDE} to play it; --scale makes it smaller")
    if sum(len(text.encode()) for text in tag_values(clip).values()) > LIBRARY_MAX_TAG_BYTES:
        console.warn("the clip has so many keys and events that the game must raise the library's "
                     "max_metadata_bytes to play it")
    if footage.source_has_light and not footage.has_light:
        console.warn("the source has light, which is colour brighter than its alpha, and straight "
                     "colour cannot hold that; it becomes alpha, which looks right only over black")
    fixed = shape.at_density(clip, settings.density) if isinstance(settings.density, Fraction) else clip
    if settings.chroma == "auto" and settings.allows_full_chroma:
        psnr = settings.psnr
        wanted = psnr + shape.CODING_ROOM if psnr else shape.chroma_floor(settings.first_quality)
        if shape.chroma_limits(footage, fixed, wanted):
            fixed = shape.with_full_chroma(fixed)

    def attempts(clip: Description) -> Attempts:
        return Attempts(footage, clip, settings, scratch, console)

    if settings.density == "auto":
        outcome = _least_density(footage, fixed, settings, attempts)
    else:
        outcome = _meet_goal(attempts(fixed), settings)
    warn_of_damage(outcome.findings, console)
    if settings.chroma is None and settings.allows_full_chroma:
        _hint_at_full_chroma(footage, outcome, console)
    return outcome


def _meet_goal(attempts: Attempts, settings: Settings) -> Outcome:
    if settings.max_size:
        return attempts.checked(fit_quality(lambda quality: attempts.encoded(quality).path.stat().st_size,
                                            settings.first_quality, settings.max_size))
    if not settings.psnr:
        return attempts.checked(settings.first_quality)
    outcome = _reach(attempts, settings.psnr, settings)
    if (best := outcome.findings.total.psnr) < settings.psnr:
        layout = outcome.clip.layout
        ways = {"a higher --density": layout.enlarged,
                "--chroma 444": layout.subsampled and settings.allows_full_chroma, "a lower --psnr": True}
        raise EncodeError(f"the clip reaches {best:.2f} dB at the highest quality, and --psnr is "
                          f"{settings.psnr:g}; try {' or '.join(way for way in ways if ways[way])}")
    return outcome


def _reach(attempts: Attempts, psnr: float, settings: Settings) -> Outcome:
    return attempts.checked(reach_psnr(lambda quality: attempts.checked(quality).findings.total.psnr,
                                       settings.first_quality, psnr))


def _least_density(footage: Footage, clip: Description, settings: Settings,
                   attempts: Callable[[Description], Attempts]) -> Outcome:
    """The quality to keep is --psnr, or else what the other settings give at full density."""
    full = None if settings.psnr else _meet_goal(attempts(clip), settings)
    psnr = full.findings.total.psnr if full else settings.psnr or 0
    for density in shape.DENSITIES:
        smaller = shape.at_density(clip, density)
        if smaller is clip or shape.ceiling(footage, smaller) < psnr + shape.CODING_ROOM:
            continue
        outcome = _reach(attempts(smaller), psnr, settings)
        fits = not settings.max_size or outcome.path.stat().st_size <= settings.max_size
        if fits and outcome.findings.total.psnr >= psnr:
            return outcome
    return full or _meet_goal(attempts(clip), settings)


def _hint_at_full_chroma(footage: Footage, outcome: Outcome, console: Console) -> None:
    psnr, floor = outcome.findings.total.psnr, shape.chroma_floor(outcome.color.quality or 0)
    if psnr < floor and shape.chroma_limits(footage, outcome.clip, floor):
        console.warn(f"half-size chroma blurs this art's coloured edges, which holds it at {psnr:.1f} dB; "
                     "pass --chroma 444 or --chroma auto to keep them, or --chroma 420 to accept that")


def _describe(footage: Footage, settings: Settings) -> Description:
    segments = timeline.settle_segments(footage.segments + settings.segment, len(footage))
    keys = timeline.settle_keys(footage.keys, settings.point + settings.box, segments, len(footage))
    trim = Rectangle(0, 0, *footage.canvas) if settings.web else footage.trim()
    layout = Layout(
        trim.size, settings.codec, subsampled=settings.chroma != "444" and not settings.lossless,
        full_range=settings.codec == "vp9" and not settings.web, premultiplied=footage.has_light,
        has_alpha=footage.has_alpha, has_light=footage.has_light, rgb=settings.lossless)
    return Description(
        layout, footage.canvas, trim, timeline.settle_timing(footage.durations, segments, settings),
        timeline.place_key_frames(footage, segments, settings.keyframe_interval), segments,
        timeline.settle_events(settings.event, segments, len(footage)), footage.pivot, snap=None,
        keys=[key._replace(place=footage.on_canvas(key.place)) for key in keys],
        source_area=footage.source_area)
