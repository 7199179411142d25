"""The steps from footage to a checked clip in the scratch folder."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from ..base.console import Console
from ..base.errors import EncodeError
from ..base.model import Description, Layout, Rectangle, Subtitles
from ..container.metadata import marks_bytes, marks_room
from ..options.settings import Settings
from . import shape, slots, timeline
from .attempts import Attempts, Outcome, first_recipes
from .budget import fit_quality, reach_psnr
from .footage import Footage
from .sound import Soundtrack

LIBRARY_MAX_SIDE = 8192  # unless the game says otherwise
MENDING_QUALITIES = (88, 100)  # for art that the default would damage
SPOILT_DECIBELS, SPECK_SHARE = 5, 0.25  # below what the whole clip needs; of a frame's usual pixels


def make_clip(footage: Footage, settings: Settings, scratch: Path, console: Console,
              soundtrack: Soundtrack | None = None, subtitles: Iterable[Subtitles] = ()) -> Outcome:
    """It leaves room for the subtitles, and does not write them."""
    clip = replace(describe_clip(footage, settings), subtitles=list(subtitles))
    if soundtrack:
        clip = replace(clip, sounds=soundtrack.encode(footage.durations, clip.timing, scratch))
    sound_bytes = sum(sound.path.stat().st_size for sound in clip.sounds)
    if settings.max_size and sound_bytes >= settings.max_size:
        raise EncodeError(f"the sound alone takes about {sound_bytes:,} bytes, and --max-size is "
                          f"{settings.max_size:,}; raise that, lower --audio-bitrate, or pass --audio none")
    if max(clip.canvas) > LIBRARY_MAX_SIDE:
        console.warn(f"the clip is {clip.canvas}, so the game must raise the library's max_dimension above "
                     f"{LIBRARY_MAX_SIDE} to play it; --scale makes it smaller")
    if footage.source_has_light and not footage.has_light:
        console.warn("the source has light, which is colour brighter than its alpha, and straight "
                     "colour cannot hold that; it becomes alpha, which looks right only over black")
    outcome = _best_outcome(footage, clip, settings, scratch, console)
    if outcome.findings.total.psnr < (settings.psnr or 0):
        layout = outcome.clip.layout
        ways = {"a higher --density": layout.enlarged,
                "--chroma 444": layout.subsampled and settings.allows_full_chroma, "a lower --psnr": True}
        raise EncodeError(f"the clip reaches {outcome.findings.total.psnr:.2f} dB at the highest quality, "
                          f"and --psnr is {settings.psnr:g}; try "
                          f"{' or '.join(way for way in ways if ways[way])}")
    for damage in outcome.findings.damage:
        console.warn(damage)
    return outcome


def _best_outcome(footage: Footage, clip: Description, settings: Settings, scratch: Path,
                  console: Console) -> Outcome:
    """In the shape that the forecast favours. Another is encoded only if the check proves that wrong."""
    def encode(chosen: shape.Shape) -> Outcome:
        return _meet_goal(Attempts(footage, chosen, settings, scratch, console), settings)

    if settings.lossless:
        return encode(shape.Shape(clip))
    if isinstance(settings.density, Fraction):
        clip = shape.at_density(clip, settings.density)
    is_pixel_art = settings.filter == "nearest" or shape.has_pixel_art(footage, clip)
    chooses_chroma = settings.chroma in (None, "auto") and settings.allows_full_chroma
    floor, psnr = shape.chroma_floor(settings.first_quality, settings.psnr, is_pixel_art), settings.psnr or 0
    if chooses_chroma and shape.chroma_limits(footage, clip, floor):
        clip = shape.with_full_chroma(clip)
    is_crisp = is_pixel_art or bool(clip.layout.masks)  # masks have half the stored size already
    if settings.density in (None, "auto") and settings.allows_lower_density and not is_crisp:
        lower = shape.lower_density(footage, clip, first_recipes(settings), settings.psnr, console)
        if lower and (outcome := encode(lower)).findings.total.psnr >= psnr:
            return outcome
    outcome = encode(shape.Shape(clip))
    if chooses_chroma and clip.layout.subsampled and (
            outcome.findings.total.psnr < psnr or _chroma_spoils_a_frame(footage, outcome, floor)):
        return encode(shape.Shape(shape.with_full_chroma(clip)))
    return outcome


def _chroma_spoils_a_frame(footage: Footage, outcome: Outcome, floor: float) -> bool:
    """One that the forecast did not sample. A speck at the start of a fade does not count."""
    findings, floor = outcome.findings, floor - SPOILT_DECIBELS
    return (findings.worst.psnr < floor
            and findings.worst.visible >= SPECK_SHARE * findings.total.visible / len(footage)
            and shape.chroma_limits(footage, outcome.clip, floor, [findings.worst_frame]))


def _meet_goal(attempts: Attempts, settings: Settings) -> Outcome:
    if settings.max_size:
        max_size = settings.max_size

        def size_at(quality: int) -> int:
            """It does not follow each change of the marks, so the pictures can be kept through those."""
            made = attempts.encoded(quality)
            return made.path.stat().st_size - marks_bytes(made.clip) + marks_room(made.clip, max_size)

        return attempts.checked(fit_quality(size_at, settings.first_quality, max_size))
    if settings.psnr:
        return attempts.checked(reach_psnr(lambda quality: attempts.checked(quality).findings.total.psnr,
                                           settings.first_quality, settings.psnr))
    qualities = [settings.first_quality, *(MENDING_QUALITIES if settings.quality is None else ())]
    intact = (outcome for outcome in map(attempts.checked, qualities) if not outcome.findings.damage)
    return next(intact, attempts.checked(settings.first_quality))


def describe_clip(footage: Footage, settings: Settings) -> Description:
    segments = timeline.settle_segments(footage.segments + settings.segment, len(footage))
    segments = timeline.settle_loops(segments, settings.loops)
    canvas, masks = footage.canvas, footage.mask_names
    keys = timeline.settle_keys(footage.keys, settings.point + settings.box + settings.slot, segments,
                                len(footage))
    keys = [key._replace(place=footage.on_canvas(key.place))
            for key in slots.with_covers(keys, settings.cover, masks)]
    trim = Rectangle(0, 0, *canvas) if settings.web else footage.trim(slots.slot_bounds(keys, canvas))
    slots.check_slots(keys, masks, canvas, trim)
    layout = Layout(
        trim.size, settings.codec, subsampled=settings.chroma != "444" and not settings.lossless,
        full_range=settings.codec == "vp9" and not settings.web, has_alpha=footage.has_alpha or bool(masks),
        premultiplied=footage.has_light or settings.alpha_mode == "premultiplied",
        has_light=footage.has_light, rgb=settings.lossless, masks=masks)
    return Description(
        layout, canvas, trim, timeline.settle_timing(footage.durations, segments, settings),
        timeline.place_key_frames(footage, segments, settings.keyframe_interval), segments,
        timeline.settle_events(settings.event, segments, len(footage)), footage.pivot, snap=None,
        keys=keys, source_area=footage.source_area)
