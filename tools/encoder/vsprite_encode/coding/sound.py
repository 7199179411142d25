"""Find a clip's sounds, line them up with its frames, and encode them as Opus."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from pathlib import Path

import numpy as np

from ..base import ffmpeg
from ..base.console import Console
from ..base.errors import EncodeError
from ..base.model import Sound, Timing
from ..container.languages import webm_language
from ..container.opus import LEAD_SAMPLES, PACKET_SAMPLES, RATE, read_sound
from ..options.settings import DEFAULT_RATE, Settings
from ..sources.boxes import is_cut_short
from ..sources.sources import Source
from .sound_tracks import Track, choose, input_options, tracks_in, warn_of_language
from .speakers import LAYOUTS, MAX_CHANNELS, arrange

MAX_TRACKS = 32  # the index has a bit for each
CHANNEL_BITRATE, MONO_BITRATE, MAX_CHANNEL_BITRATE = 48_000, 64_000, 256_000
# In seconds. Sound and picture may part by the first; a codec's padding or a rounded timestamp is less than
# the second.
MAX_DRIFT, NEGLIGIBLE = Fraction(1, 25), Fraction(1, 15)
FADE_IN_SAMPLES, FADE_OUT_SAMPLES = RATE // 200, RATE // 50
# A sound was cut if what follows its end has this share of the power before it. Padding has less.
CUT_POWER = 0.1
NEARLY_ONE = 0.999999  # with gains of only 0 and 1, ffmpeg's pan mixes by the speakers' old names too
SAMPLE = np.dtype("<f4")


class Soundtrack:
    """It looks at the files when it is made, so that a mistake shows before the frames are read."""

    def __init__(self, source: Source, settings: Settings, console: Console) -> None:
        self._source, self._settings, self._console = source, settings, console
        self.tracks = list(self._find_tracks())
        if len(self.tracks) > MAX_TRACKS:
            raise EncodeError(f"a clip has at most {MAX_TRACKS} sounds, not {len(self.tracks)}; "
                              "make a clip for each group of languages")
        for track in self.tracks:
            if not all(track.speakers):
                raise EncodeError(f"{track.path} has {len(track.speakers)} channels, and a clip's sound is "
                                  f"for at most {MAX_CHANNELS} speakers; mix it down, or pass --audio none")

    def _find_tracks(self) -> Iterator[Track]:
        video = self._source.video
        if video and not self._settings.audio:
            yield from tracks_in(video)
        for audio in self._settings.audio:
            warn_of_language(audio.language, "sound", self._console)
            if isinstance(audio.file, Path):
                yield from choose(audio, _tracks_of_file(audio.file))
            elif audio.file == "source":
                own = tracks_in(video) if video else []
                if not own:
                    self._console.warn(f"{video or 'the source'} has no sound for --audio source to keep")
                yield from choose(audio, own)

    def encode(self, durations: list[Fraction | None], timing: Timing, scratch: Path) -> list[Sound]:
        """`durations` are the source's own, for the frames that `timing` times."""
        fps, sounds = self._settings.fps, []
        for number, track in enumerate(self.tracks):
            self._console.progress("sound", number, len(self.tracks))
            is_own = track.path == self._source.video
            if is_own:
                _check_not_retimed(track.path, durations, timing)
            start = sum((1 / fps if fps and not is_own else duration or 1 / DEFAULT_RATE
                         for duration in self._source.skipped_durations), Fraction(0))
            end = start + timing.starts[-1]
            path = scratch / f"sound{number}.opus"
            if sound := self._encode(track, round(start * RATE), round(timing.starts[-1] * RATE), path):
                sounds.append(sound)
                self._warn_of_cut(track, end)
            elif self._settings.audio:
                raise EncodeError(f"{track.path} has no sound from {float(start):.2f} s to "
                                  f"{float(end):.2f} s, where the clip's frames are; leave it out")
        return sounds

    def _encode(self, track: Track, first: int, count: int, path: Path) -> Sound | None:
        """None if the track has none of those samples."""
        layout, samples = arrange(track.speakers)[0], path.with_suffix(".f32")
        channels = len(LAYOUTS[layout])
        _decode(track, first, count + FADE_OUT_SAMPLES, samples)
        if not samples.stat().st_size:
            return None
        _fade(samples, channels, count, fades_in=first > 0)
        bitrate = self._settings.audio_bitrate or max(CHANNEL_BITRATE * channels, MONO_BITRATE)
        order = "|".join(map(str, range(channels)))
        # Only where its mapping is named does ffmpeg give libopus each layout's channels in the right order.
        ffmpeg.output([
            "-f", "f32le", "-ar", str(RATE), "-ac", str(channels), "-i", ffmpeg.file_url(samples), "-af",
            f"atrim=end_sample={count},channelmap={order}:{layout},adelay={LEAD_SAMPLES}S:all=1,"
            "asetpts=N/SR/TB",
            "-c:a", "libopus", "-mapping_family", str(int(channels > 2)),
            "-b:a", str(min(bitrate, MAX_CHANNEL_BITRATE * channels)),
            "-frame_duration", str(PACKET_SAMPLES * 1000 // RATE), "-f", "ogg", ffmpeg.file_url(path)],
            f"encoding the sound of {track.path}")
        samples.unlink()
        # Chromium's parser for streams refuses LanguageBCP47, which WebM lacks.
        return read_sound(path, webm_language(track.language) if self._settings.web else track.language,
                          track.name)

    def _warn_of_cut(self, track: Track, end: Fraction) -> None:
        span = self._settings.frames
        if track.length and track.length > end + NEGLIGIBLE and (not span or span.last is None):
            self._console.warn(f"{track.path} goes on for {float(track.length - end):.2f} s after the last "
                               "frame, and fades out there; check --fps, or hold that frame with --duration")


def _tracks_of_file(path: Path) -> list[Track]:
    if not path.is_file():
        raise EncodeError(f"{path}: there is no such sound file; --audio takes FILE, or LANGUAGE=FILE as in "
                          "en=voice.wav, or source")
    with path.open("rb") as file:
        if is_cut_short(file):
            raise EncodeError(f"{path} is cut short; export it again")
    if tracks := tracks_in(path):
        return tracks
    raise EncodeError(f"{path} has no sound that ffmpeg can read; export a WAV or FLAC file")


def _check_not_retimed(video: Path, durations: list[Fraction | None], timing: Timing) -> None:
    """The last frame may be held for any time."""
    own = accumulate((duration or 1 / DEFAULT_RATE for duration in durations[:-1]), initial=Fraction(0))
    for frame, (was, start) in enumerate(zip(own, timing.starts)):
        if abs(start - was) > MAX_DRIFT:
            raise EncodeError(f"{video}: --fps or --duration moves frame {frame} from {float(was):.2f} s to "
                              f"{float(start):.2f} s, away from its sound; leave that out, or pass --audio "
                              "none, or a sound of the new timing as --audio FILE")


def _filters(track: Track, first: int, count: int) -> str:
    line_up = f"aresample={RATE}"
    if track.origin is not None:
        # A late start and gaps become silence.
        line_up = (f"asetpts=PTS-round({float(track.origin):.6f}/TB),"
                   f"{line_up}:async=1:first_pts=0:min_hard_comp={float(NEGLIGIBLE):.3f}")
    layout, mix = arrange(track.speakers)
    chains, gains = [], iter(mix)
    for stream in track.streams:
        own = [next(gains) for _ in stream.speakers]
        sums = ["+".join(f"{gain.get(speaker, 0) * NEARLY_ONE:.6f}*c{channel}"
                         for channel, gain in enumerate(own)) for speaker in LAYOUTS[layout]]
        pan = "".join(f"|c{channel}={terms}" for channel, terms in enumerate(sums))
        chains.append(f"[0:{stream.number}]{line_up},aformat=sample_fmts=fltp:sample_rates={RATE},"
                      f"atrim=start_sample={first}:end_sample={first + count},asetpts=N/SR/TB,"
                      f"pan={layout}{pan}")
    if len(chains) == 1:
        return chains[0]
    labels = [f"[s{number}]" for number in range(len(chains))]
    return ("".join(f"{chain}{label};" for chain, label in zip(chains, labels))
            + f"{''.join(labels)}amix=inputs={len(labels)}:normalize=0")


def _decode(track: Track, first: int, count: int, path: Path) -> None:
    """Writes up to `count` samples for Opus's layout, from sample `first` after the file's first picture."""
    result = ffmpeg.query("ffmpeg", [
        "-nostdin", "-max_error_rate", "0", "-copyts", *input_options(track.path),
        "-filter_complex", f"{_filters(track, first, count)}[sound]", "-map", "[sound]",
        "-f", "f32le", ffmpeg.file_url(path)])
    if result.returncode or re.search("ended prematurely|partial file", result.stderr):
        complaint = "; ".join(result.stderr.strip().splitlines()[:2])
        raise EncodeError(f"the sound of {track.path} is damaged, or ffmpeg cannot decode it ({complaint}); "
                          "export it again, or pass --audio none")


def _fade(path: Path, channels: int, count: int, fades_in: bool) -> None:
    """A cut after `count` samples would click. A sound that ends there anyway may be a loop, and stays."""
    file = np.memmap(path, SAMPLE, "r+")
    samples = file.reshape(-1, channels)
    kept, rest = samples[:count], samples[count:]
    head, tail = kept[:FADE_IN_SAMPLES], kept[-FADE_OUT_SAMPLES:]
    if np.square(rest).sum() > CUT_POWER * np.square(tail).sum():
        tail *= np.square(np.cos(np.linspace(0, np.pi / 2, len(tail))))[:, None]
    if fades_in:
        head *= np.square(np.sin(np.linspace(0, np.pi / 2, len(head))))[:, None]
    file.flush()
