"""Encode one stream's pictures from a key frame up to the next, with libvpx."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from . import bitstream, ffmpeg
from .errors import EncodeError
from .model import Layout

# VP8_EFLAG_NO_REF_GF, NO_REF_ARF, FORCE_GF and FORCE_ARF: each frame reads only the one before it and
# replaces it in every slot, so a player needs just two buffers.
LEAN_FLAGS = 1 << 17 | 1 << 21 | 1 << 19 | 1 << 24
# Fixed, not the number of cores: every machine must write the same bytes.
THREADS = 4
# Fewer pictures than this give a second pass nothing to plan with.
MIN_TWO_PASS_PICTURES = 8
FIRST_PASS_SHARE = 0.1
# At qualities 0, 75 and 100. An error in alpha shows about half as much as one in colour.
COLOR_LEVELS = (63, 21, 0)
ALPHA_LEVELS = (63, 25, 0)


@dataclass(frozen=True)
class Recipe:
    quality: int | None  # None is lossless
    lean: bool = False
    draft: bool = False  # quick, for comparing alternatives
    is_alpha: bool = False

    @property
    def level(self) -> int:
        """libvpx's quantiser, from 0 to 63."""
        curve = ALPHA_LEVELS if self.is_alpha else COLOR_LEVELS
        return round(float(np.interp(self.quality or 0, (0, 75, 100), curve)))


class Run:
    """Pictures that are gathered, then encoded, then read back as one packet a frame."""

    def __init__(self, path: Path, layout: Layout, recipe: Recipe) -> None:
        self._raw, self._ivf, self._log = (path.with_suffix(end) for end in (".yuv", ".ivf", ".pass"))
        self._layout, self._recipe = layout, recipe
        self._showings: list[int] = []  # of each picture
        self._last = b""
        self._raw.write_bytes(b"")

    def add(self, picture: bytes) -> None:
        # Lean clips and VP8 cannot show a frame again, so libvpx gets their held frames too.
        if picture == self._last and self._layout.codec == "vp9" and not self._recipe.lean:
            self._showings[-1] += 1
            return
        with self._raw.open("ab") as file:
            file.write(picture)
        self._showings.append(1)
        self._last = picture

    def hold(self) -> None:
        self.add(self._last)

    def jobs(self) -> tuple[ffmpeg.Job | None, ffmpeg.Job]:
        """The first pass, if there is one, and the last."""
        common, output = self._arguments(), ["-f", "ivf", ffmpeg.file_url(self._ivf)]
        if self._layout.codec == "vp9":
            output = ["-threads", str(THREADS), "-row-mt", "1", *output]
        recipe = self._recipe
        if recipe.draft or recipe.quality is None or len(self._showings) < MIN_TWO_PASS_PICTURES:
            return None, ffmpeg.Job([*common, *output], self._raw)
        # The first pass stays on one thread, as threads would add up its statistics in any order.
        common += ["-passlogfile", str(self._log)]
        return (ffmpeg.Job([*common, "-pass", "1", "-f", "null", "-"], self._raw),
                ffmpeg.Job([*common, "-pass", "2", *output], self._raw))

    def _arguments(self) -> list[str]:
        layout, recipe = self._layout, self._recipe
        tags = ["-color_range", "pc" if layout.full_range else "tv", "-colorspace", "bt470bg"]
        # The rate is nominal: quality is constant, and the muxer supplies the timing.
        arguments = [
            "-f", "rawvideo", "-pix_fmt", layout.pixel_format, "-s", str(layout.size), "-r", "30", *tags,
            "-i", "-", "-c:v", ffmpeg.LIBVPX[layout.codec], *tags, "-threads", "1",
            "-g", "1000000", "-keyint_min", "1000000",  # equal limits turn automatic key frames off
            # Hidden frames gain nothing on drawn animation, and cost the game a buffer and uneven decoding.
            "-auto-alt-ref", "0", "-lag-in-frames", "0",
        ]
        if recipe.quality is None:
            arguments += ["-lossless", "1", "-cpu-used", "2"]
        else:
            arguments += ["-crf", str(recipe.level), "-cpu-used", "4" if recipe.draft else "1"]
        if layout.codec == "vp8":
            return arguments + self._vp8_arguments()
        arguments += ["-b:v", "0", "-tile-columns", "0", "-frame-parallel", "0"]
        if recipe.lean:
            arguments += ["-vf", f"metadata=mode=add:key=vp8-flags:value={LEAN_FLAGS}"]
        return arguments

    def _vp8_arguments(self) -> list[str]:
        """VP8 has no constant-quality mode, so its quantiser is pinned under a bit rate out of reach."""
        level = str(self._recipe.level * 2 // 3)
        return ["-b:v", "100M", "-crf", level, "-qmin", level, "-qmax", level]

    def packets(self) -> Iterator[bytes]:
        packets = list(bitstream.read_ivf(self._ivf))
        if len(packets) != len(self._showings):
            raise EncodeError(f"libvpx returned {len(packets)} frames for {len(self._showings)}")
        for packet, showings in zip(packets, self._showings):
            yield packet
            if showings > 1:
                yield from [bitstream.repeat_packet(packet)] * (showings - 1)

    def decoded(self) -> Iterator[bytes]:
        """Each frame's planes, as a player will get them."""
        arguments = ["-c:v", ffmpeg.LIBVPX[self._layout.codec], "-i", ffmpeg.file_url(self._ivf)]
        pictures = ffmpeg.decode(arguments, self._layout.color_bytes, "decoding its own output")
        for picture, showings in zip(pictures, self._showings):
            yield from [picture] * showings


def encode_runs(runs: list[Run], on_progress: Callable[[float], None]) -> None:
    firsts, lasts = zip(*(run.jobs() for run in runs))
    ffmpeg.run_together([job for job in firsts if job], "encoding",
                        lambda share: on_progress(share * FIRST_PASS_SHARE))
    ffmpeg.run_together(list(lasts), "encoding",
                        lambda share: on_progress(FIRST_PASS_SHARE + share * (1 - FIRST_PASS_SHARE)))
