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
ALPHA_LEVELS = (63, 24, 0)

# A hidden frame is a fine picture of the near future, for the frames before it to draw on. It saves up to a
# fifth on slow motion and nothing on fast, and it costs the game a buffer. So a stream gets them only where
# a frame takes less than these shares of a key frame, and in one layer: each further layer pins a buffer.
SLOW_COLOR_SHARE, SLOW_ALPHA_SHARE = 0.15, 0.25
PROBE_PICTURES = 4
HIDDEN_FRAMES = ["-auto-alt-ref", "1", "-lag-in-frames", "25", "-arnr-maxframes", "7", "-arnr-strength", "3"]
NO_HIDDEN_FRAMES = ["-auto-alt-ref", "0", "-lag-in-frames", "0"]
# Other clips spend their bits on a few reference frames. A lean clip has none, so at the same level every one
# of its frames would be finer than theirs.
LEAN_COARSENING = 1.25
HIDDEN_FRAMES_COARSENING = 1.2  # takes their gain as a smaller file, not as a higher quality


@dataclass(frozen=True)
class Recipe:
    quality: int | None  # None is lossless
    lean: bool = False
    draft: bool = False  # quick, for comparing alternatives
    fast: bool = False  # libvpx's real-time search, which is quicker still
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
        self._hides_frames = False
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

    def probe(self) -> ffmpeg.Job | None:
        """Encode a few pictures quickly, to learn how slowly they change."""
        if not self._plans_ahead() or self._layout.codec != "vp9" or self._recipe.lean:
            return None
        first = (len(self._showings) - PROBE_PICTURES) // 2
        return self._job([
            *_pinned(self._recipe.level), "-b:v", "0", "-cpu-used", "4", *NO_HIDDEN_FRAMES,
            "-vf", f"trim=start_frame={first},setpts=PTS-STARTPTS", "-frames:v", str(PROBE_PICTURES),
            "-f", "ivf", ffmpeg.file_url(self._ivf)])

    def read_probe(self) -> None:
        key, *others = map(len, bitstream.read_ivf(self._ivf))
        limit = SLOW_ALPHA_SHARE if self._recipe.is_alpha else SLOW_COLOR_SHARE
        self._hides_frames = sum(others) < len(others) * key * limit

    def first_pass(self) -> ffmpeg.Job | None:
        # It stays on one thread, as threads would add up its statistics in any order.
        return self._job([*self._options(), "-pass", "1", "-f", "null", "-"]) if self._plans_ahead() else None

    def last_pass(self) -> ffmpeg.Job:
        threads = ["-threads", str(THREADS), "-row-mt", "1"] if self._layout.codec == "vp9" else []
        passes = ["-pass", "2"] if self._plans_ahead() else []
        return self._job([*self._options(), *passes, *threads, "-f", "ivf", ffmpeg.file_url(self._ivf)])

    def _plans_ahead(self) -> bool:
        long_enough = len(self._showings) >= MIN_TWO_PASS_PICTURES
        is_hurried = self._recipe.draft or self._recipe.fast
        return long_enough and not is_hurried and self._recipe.quality is not None

    def _job(self, options: list[str]) -> ffmpeg.Job:
        layout = self._layout
        tags = ["-color_range", "pc" if layout.full_range else "tv",
                "-colorspace", "rgb" if layout.rgb else "smpte170m"]
        # The rate is nominal: quality is constant, and the muxer supplies the timing.
        return ffmpeg.Job([
            "-f", "rawvideo", "-pix_fmt", layout.pixel_format, "-s", str(layout.size), "-r", "30", *tags,
            "-i", "-", "-c:v", ffmpeg.LIBVPX[layout.codec], *tags, "-threads", "1",
            "-g", "1000000", "-keyint_min", "1000000",  # equal limits turn automatic key frames off
            "-passlogfile", str(self._log), *options,
        ], self._raw)

    def _options(self) -> list[str]:
        recipe = self._recipe
        speed = ["-cpu-used", "4" if recipe.draft else "1"]
        if recipe.fast:
            # A negative speed stops VP8 from adapting to the clock, which would vary the bytes.
            speed = ["-deadline", "realtime", "-cpu-used", "-6"]
        if self._layout.codec == "vp8":
            # VP8 has no constant-quality mode, so its quantiser is pinned, under a bit rate out of reach.
            # Its hidden frames would need blocks of their own.
            return [*_pinned(recipe.level * 2 // 3), "-b:v", "100M", *speed, *NO_HIDDEN_FRAMES]
        options = ["-b:v", "0", "-tile-columns", "0", "-frame-parallel", "0"]
        if recipe.lean:
            options += ["-vf", f"metadata=mode=add:key=vp8-flags:value={LEAN_FLAGS}"]
        if recipe.quality is None:
            return [*options, "-lossless", "1", "-cpu-used", "2", *NO_HIDDEN_FRAMES]
        if self._hides_frames:
            level = min(round(recipe.level * HIDDEN_FRAMES_COARSENING), 63)
            return [*options, "-crf", str(level), *speed, *HIDDEN_FRAMES]
        level = min(round(recipe.level * LEAN_COARSENING), 63) if recipe.lean else recipe.level
        return [*options, "-crf", str(level), *speed, *NO_HIDDEN_FRAMES]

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


def _pinned(level: int) -> list[str]:
    return ["-crf", str(level), "-qmin", str(level), "-qmax", str(level)]


def encode_runs(runs: list[Run], on_progress: Callable[[float], None]) -> None:
    probes = {run: job for run in runs if (job := run.probe())}
    ffmpeg.run_together(list(probes.values()), "encoding", lambda _: on_progress(0))
    for run in probes:
        run.read_probe()
    ffmpeg.run_together([job for run in runs if (job := run.first_pass())], "encoding",
                        lambda share: on_progress(share * FIRST_PASS_SHARE))
    ffmpeg.run_together([run.last_pass() for run in runs], "encoding",
                        lambda share: on_progress(FIRST_PASS_SHARE + share * (1 - FIRST_PASS_SHARE)))
