"""What the user asked for: one table of options serves the command line and the settings file."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from ..base.errors import UsageError
from ..base.model import (MAX_FRAMES, MAX_MASKS, NORMAL_NAMES, Audio, Cover, Duration, Event, Key, Loops,
                          MaskFile, Point, Rectangle, Segment, Size, Span)
from . import values

DEFAULT_QUALITY = 75
DEFAULT_RATE = Fraction(30)
REPORT_SUFFIX = ".report.png"


@dataclass(frozen=True)
class Settings:
    """None means that the user did not say."""

    fps: Fraction | None = None
    gaps: str | None = None
    grid: Size | None = None
    cells: int | None = None
    margin: Size | None = None
    spacing: Size | None = None
    select: list[str] = field(default_factory=list)
    premultiplied: bool | None = None
    additive: bool = False
    matte: str | Path | None = None
    mask: list[MaskFile] = field(default_factory=list)
    normals: Path | None = None
    color_profile: str | None = None
    frames: Span | None = None
    crop: Rectangle | None = None
    scale: Fraction | Size | None = None
    filter: str = "bicubic"
    duration: list[Duration] = field(default_factory=list)
    segment: list[Segment] = field(default_factory=list)
    loops: list[Loops] = field(default_factory=list)
    event: list[Event] = field(default_factory=list)
    point: list[Key] = field(default_factory=list)
    box: list[Key] = field(default_factory=list)
    slot: list[Key] = field(default_factory=list)
    cover: list[Cover] = field(default_factory=list)
    track: Path | None = None
    skip_column: list[str] = field(default_factory=list)
    pivot: Point | str | None = None
    keyframe_interval: int | None = None
    quality: int | None = None
    alpha_quality: int | None = None
    max_size: int | None = None
    psnr: float | None = None
    density: Fraction | str | None = None  # or "auto"
    lossless: bool = False
    chroma: str | None = None
    alpha_mode: str = "auto"
    codec: str = "vp9"
    preset: str = "default"
    web: bool = False
    audio: list[Audio] = field(default_factory=list)
    audio_bitrate: int | None = None
    subtitles: list[Audio] = field(default_factory=list)

    @property
    def sound_files(self) -> list[Path]:
        return [audio.file for audio in self.audio if isinstance(audio.file, Path)]

    @property
    def subtitle_files(self) -> list[Path]:
        return [one.file for one in self.subtitles if isinstance(one.file, Path)]

    @property
    def mask_names(self) -> tuple[str, ...]:
        return tuple(mask.name for mask in self.mask) + NORMAL_NAMES * bool(self.normals)

    @property
    def mask_sources(self) -> list[Path]:
        return [*(mask.source for mask in self.mask), *filter(None, [self.normals])]

    @property
    def first_quality(self) -> int:
        """Where --max-size and --psnr start their search."""
        return DEFAULT_QUALITY if self.quality is None else self.quality

    @property
    def allows_full_chroma(self) -> bool:
        return self.codec == "vp9" and not self.web

    @property
    def allows_lower_density(self) -> bool:
        """Unasked. A clip for browsers, or for players that lack VP9, would show smaller in them."""
        return self.codec == "vp9" and not self.web and not self.lossless

    def __post_init__(self) -> None:
        lossless = self.lossless and "--lossless"
        web = self.web and "--web"
        vp8 = self.codec == "vp8" and "--codec vp8"
        full_chroma = self.chroma == "444" and "--chroma 444"
        premultiplied = self.alpha_mode == "premultiplied" and "--alpha-mode premultiplied"
        psnr = self.psnr and "--psnr"
        density = self.density not in (None, 1, "auto") and "--density"
        conflicts = [
            (self.additive and "--additive", self.matte not in (None, "none") and "--matte",
             "pure light has no alpha"),
            (self.normals and "--normals", self.mask and "--mask", "they take both of a clip's masks"),
            (psnr, self.quality is not None and "--quality", "it chooses the quality itself"),
            (psnr, self.max_size and "--max-size", "each chooses the quality"),
            (lossless, psnr, "a lossless clip has no error"),
            (lossless, density, "fewer pixels lose detail"),
            (web, density, "browsers would show the clip smaller; --scale does that too"),
            (lossless, self.quality is not None and "--quality", "a lossless clip has one quality"),
            (lossless, self.alpha_quality is not None and "--alpha-quality", "its alpha is exact"),
            (lossless, self.max_size and "--max-size", "a lossless clip cannot be made smaller"),
            (lossless, self.chroma == "420" and "--chroma 420", "4:2:0 loses colour"),
            (lossless, vp8, "only VP9 has a lossless mode"),
            (lossless, web, "browsers need 4:2:0, which loses colour"),
            (lossless, premultiplied, "premultiplying loses colour"),
            (web, full_chroma, "browsers need 4:2:0 for transparency"),
            (web, premultiplied, "browsers expect straight colour"),
            (Audio("none") in self.audio and "--audio none", len(set(self.audio)) > 1 and "another --audio",
             "it leaves all sound out"),
            (vp8, full_chroma, "VP8 has only 4:2:0"),
            (vp8, self.preset == "lean" and "--preset lean", "only VP9 can play from two buffers"),
        ]
        for first, second, reason in conflicts:
            if first and second:
                raise UsageError(f"{first} cannot go with {second}: {reason}")
        if len(names := self.mask_names) > MAX_MASKS:
            raise UsageError(f"a clip has at most {MAX_MASKS} masks, and these are {len(names)}: "
                             f"{', '.join(names)}; leave some out")
        if len(set(names)) < len(names):
            raise UsageError(f"two masks are named {names[0]!r}; rename one")
        for name in ("cells", "margin", "spacing"):
            if getattr(self, name) and not self.grid:
                raise UsageError(f"--{name} is about the cells of a sprite sheet; pass --grid too")


class Option(NamedTuple):
    name: str
    parse: Callable[[str], object]
    placeholder: str | None  # None for a switch
    help: str
    repeats: bool = False

    @property
    def attribute(self) -> str:
        return self.name.replace("-", "_")


_percent = values.whole_number(0, 100)
_frames = values.whole_number(1, MAX_FRAMES)

OPTION_GROUPS = {
    "reading the source": [
        Option("fps", values.frame_rate, "RATE",
               f"24, 29.97 or 30000/1001 (default: the source's own timing, else {DEFAULT_RATE})"),
        Option("gaps", values.one_of("hold", "close"), "hold|close",
               "where a number is missing, hold the frame before it or close the gap (default: stop)"),
        Option("grid", values.dimensions, "COLUMNSxROWS", "cut a sprite sheet into frames, row by row"),
        Option("cells", _frames, "N", "use only the sheet's first N cells"),
        Option("margin", values.gap, "PIXELS",
               "with --grid, the border around all the cells: 2, or 2x4 for across and down"),
        Option("spacing", values.gap, "PIXELS", "with --grid, the space between two cells"),
        Option("select", values.marker_name, "NAME",
               "use only this animation of an atlas or folder, layer of an EXR or track of a video; * "
               "matches any text; repeatable", True),
        Option("premultiplied", values.switch, None,
               "whether the source's colour is multiplied by alpha; what is brighter is light (default: as "
               "the file says, or as its edges show)"),
        Option("additive", values.switch, None, "the source is art on black, to be added as pure light"),
        Option("matte", values.matte, "SIDE|SOURCE|none",
               "take alpha from the picture's right, left, top or bottom half, or from a second source; "
               "none goes on without alpha that is packed or cannot be decoded"),
        Option("mask", values.mask, "NAME=SOURCE",
               "add a grey channel, such as a team's colour, that applies where it is white; at most two",
               True),
        Option("normals", values.source, "SOURCE", "add a normal map, with green up; it takes both masks"),
        Option("color-profile", values.one_of("convert", "ignore"), "convert|ignore",
               "ignore leaves a gamma, profile or HDR unconverted, and reads untagged HD video as BT.601 "
               "(default: convert to sRGB)"),
        Option("frames", values.span, "FIRST-LAST", "use only these of the source's frames, counted from 0"),
        Option("crop", values.rectangle, "X,Y,W,H", "use only this part of the picture"),
        Option("scale", values.scale, "FACTOR|WxH", "resize the canvas"),
        Option("filter", values.one_of("bicubic", "nearest"), "bicubic|nearest",
               "for --scale; nearest keeps pixel art crisp (default: bicubic)"),
    ],
    "for the game (frames count from 0)": [
        Option("segment", values.segment, "NAME=FIRST-LAST", "name a range of frames; repeatable", True),
        Option("loops", values.loops, "SEGMENT=COUNT|forever",
               "how many times a segment plays, unless the game says; repeatable (default: as Aseprite's "
               "repeat)", True),
        Option("event", values.event, "NAME=FRAME",
               "mark a frame, which may be SEGMENT+FRAME; repeatable", True),
        Option("point", values.key_of("point"), "NAME@FRAME=X,Y[,DEGREES]",
               "place a point from that frame on, in source pixels; =none takes it away; repeatable", True),
        Option("box", values.key_of("box"), "NAME@FRAME=X,Y,W,H", "the same for a box", True),
        Option("slot", values.key_of("slot"), "NAME@FRAME=CORNERS[,OPACITY]",
               "the same for a picture of the game's: X,Y of its four corners, clockwise from its top left, "
               "or X,Y,W,H", True),
        Option("cover", values.cover, "SLOT=MASK",
               "the art is in front of the slot where this mask is white; repeatable", True),
        Option("track", Path, "FILE", "read points, boxes and slots from a CSV or JSON file"),
        Option("skip-column", values.marker_name, "NAME", "pass over this column of the track; repeatable",
               True),
        Option("duration", values.duration, "FRAME=TIME",
               "how long a frame, or each of FIRST-LAST, lasts: 3=250ms; repeatable", True),
        Option("pivot", values.pivot, "X,Y|SIDE",
               "the sprite's anchor: source pixels, or bottom, top-left and so on (default: the centre)"),
        Option("keyframe-interval", _frames, "N",
               "most frames from one seek point to the next (default: 60; fewer if large, more if held)"),
    ],
    "sound and subtitles": [
        Option("audio", values.audio, "[LANGUAGE[:NAME]=]FILE",
               "add a sound, as in en=voice.wav; repeatable. As FILE, source is a video's own sound, and "
               "none leaves that out (default: source)", True),
        Option("audio-bitrate", values.bitrate, "BITS",
               "a second, for each sound (default: 64k for mono, else 48k a channel)"),
        Option("subtitles", values.audio, "[LANGUAGE[:NAME]=]FILE",
               "add an SRT or WebVTT file, as in ja=intro.srt; repeatable. A video's own are kept: as FILE, "
               "source chooses among those, and none leaves them out", True),
    ],
    "compression": [
        Option("quality", _percent, "0..100", f"higher is better and larger (default: {DEFAULT_QUALITY})"),
        Option("alpha-quality", _percent, "0..100", "the same for alpha alone (default: as --quality)"),
        Option("max-size", values.byte_count, "BYTES", "lower the quality until the file fits: 250k, 1.5M"),
        Option("psnr", values.decibels, "DB", "the cheapest clip that reaches this quality"),
        Option("density", values.density, "FACTOR|auto",
               "store fewer pixels, at the same size in the game; 1 keeps them all (default: auto, as few as "
               "keep the quality everywhere)"),
        Option("lossless", values.switch, None, "every visible pixel comes back exactly"),
        Option("chroma", values.one_of("420", "444", "auto"), "420|444|auto",
               "444 keeps crisp coloured lines, and doubles colour's memory (default: auto, 444 where 420 "
               "would limit the picture)"),
        Option("alpha-mode", values.one_of("auto", "straight", "premultiplied"), "MODE",
               "store straight or premultiplied colour (default: auto, whichever compresses better)"),
        Option("codec", values.one_of("vp9", "vp8"), "vp9|vp8", "(default: vp9)"),
        Option("preset", values.one_of("default", "lean", "fast"), "default|lean|fast",
               "for a larger file, lean takes the least memory in the game, and fast encodes several "
               "times sooner"),
        Option("web", values.switch, None, "a clip that browsers show correctly too"),
    ],
}
OPTIONS = {option.name: option for group in OPTION_GROUPS.values() for option in group}
