"""Find a clip's subtitles, in files and in its video, and line them up with its frames."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from pathlib import Path

from ..base import ffmpeg
from ..base.console import Console
from ..base.errors import EncodeError
from ..base.model import Audio, Cue, Subtitles, Timing
from ..container import webm
from ..container.languages import UNDETERMINED, bcp47, webm_language
from ..options.settings import DEFAULT_RATE, Settings
from ..sources.cue_files import parse_cues, parse_script, read_cues
from ..sources.sources import Source
from .sound_tracks import (Stream, Track, choose, first_picture_time, input_options, labelled, probe_file,
                           warn_of_language)

# The library's limits, unless the game says otherwise. A cue counts so much beside its text.
MAX_TRACKS, MAX_TRACK_BYTES, CUE_BYTES = 64, 1 << 20, 32
PICTURE_CODECS = {"dvd_subtitle", "dvb_subtitle", "hdmv_pgs_subtitle", "xsub"}
# ffmpeg would change the text of these if it decoded them.
COPIED_CODECS = {"subrip": "srt", "webvtt": "webvtt", "ass": "ass"}


def label_of(track: Subtitles) -> tuple[str, str]:
    """What a game tells it from another by."""
    return bcp47(track.language), track.name


def read_files(wanted: list[Audio], for_web: bool, console: Console) -> list[Subtitles]:
    tracks: dict[tuple[str, str], Subtitles] = {}
    for file, language, name in dict.fromkeys(wanted):
        warn_of_language(language, "track", console)
        if isinstance(file, Path):
            track = _spelled(Subtitles(language or UNDETERMINED, name, read_cues(file)), for_web)
            if tracks.setdefault(label_of(track), track) is not track:
                raise EncodeError(f"{file} has the language of other subtitles ({track.language}); give each "
                                  "its own, as in ja=FILE, or a name, as in en:SDH=FILE")
    return list(tracks.values())


def _spelled(track: Subtitles, for_web: bool) -> Subtitles:
    """Chromium's parser for streams refuses LanguageBCP47, which WebM lacks."""
    return track._replace(language=webm_language(track.language)) if for_web else track


def _within(cues: Iterable[Cue], start: Fraction, length: Fraction) -> list[Cue]:
    cut = (cue._replace(start=max(cue.start - start, Fraction(0)), end=min(cue.end - start, length))
           for cue in cues)
    return [cue for cue in cut if cue.start < cue.end]


def fit_files(tracks: list[Subtitles], start: Fraction, length: Fraction, is_excerpt: bool,
              console: Console) -> list[Subtitles]:
    """Their times count from `start` before the clip's first frame."""
    fitted = [track._replace(cues=_within(track.cues, start, length)) for track in tracks]
    for track, kept in zip(tracks, fitted) if not is_excerpt else ():
        late = sum(cue.start >= start + length for cue in track.cues)
        if late == len(track.cues):
            raise EncodeError(f"the subtitles ({kept.language}) start at {float(track.cues[0].start):.2f} s, "
                              f"and the clip ends at {float(start + length):.2f} s; time them from its start")
        if late:
            console.warn(f"the subtitles ({kept.language}) have {late} cue{'s' * (late > 1)} after the last "
                         f"frame, which ends at {float(start + length):.2f} s; check --fps")
    return fitted


def _held_bytes(cues: list[Cue]) -> int:
    """As the library counts them: it holds a cue's text once for each set of cues that show with it."""
    changes: Counter[Fraction] = Counter()
    for cue in cues:
        size = len(f"\n{cue.settings}\n{cue.text}".encode())
        changes.update({cue.start: size})
        changes.subtract({cue.end: size})
    showing = total = 0
    for time in sorted(changes):
        showing += changes[time]
        total += showing + CUE_BYTES * (showing > 0)
    return max(total, sum(len(f"\n{cue.settings}\n{cue.text}".encode()) + CUE_BYTES for cue in cues))


def check_limits(tracks: list[Subtitles]) -> list[Subtitles]:
    if len(tracks) > MAX_TRACKS:
        raise EncodeError(f"a clip has at most {MAX_TRACKS} subtitle tracks, not {len(tracks)}; make a clip "
                          "for each group of languages")
    for track in tracks:
        if (size := _held_bytes(track.cues)) > MAX_TRACK_BYTES:
            raise EncodeError(f"the subtitles ({track.language}) take {size:,} bytes in a game, over the "
                              f"limit of {MAX_TRACK_BYTES:,}; shorten them, or let fewer overlap")
    return tracks


def _extract(track: Track, codec: str, console: Console) -> list[Cue]:
    """With times from the video's first picture. What cannot be kept has none."""
    what = f"the subtitles ({track.language}) of {track.path}"
    way = "so they are left out; pass their text as --subtitles FILE.srt, or --subtitles none"
    if codec in PICTURE_CODECS:
        console.warn(f"{what} are pictures ({codec}), and a clip holds only text, {way}")
        return []
    result = ffmpeg.query("ffmpeg", [
        "-nostdin", "-copyts", *input_options(track.path), "-map", f"0:{track.streams[0].number}",
        "-c:s", "copy" if codec in COPIED_CODECS else "srt", "-f", COPIED_CODECS.get(codec, "srt"), "-"])
    with suppress(EncodeError):
        if not result.returncode:
            origin = track.origin or 0
            cues = parse_script(result.stdout) if codec == "ass" else parse_cues(result.stdout, what)
            return [cue._replace(start=cue.start - origin, end=cue.end - origin) for cue in cues]
    console.warn(f"{what} are damaged, or in a form that ffmpeg cannot read ({codec}), {way}")
    return []


def _own_tracks(video: Path, wanted: list[Audio], console: Console) -> Iterator[Subtitles]:
    """The default one comes first. `wanted` are the requests for some of them, if any."""
    probe = probe_file(video)
    streams = {stream["index"]: stream for stream in probe["streams"]
               if stream.get("codec_type") == "subtitle"}
    tracks = [Track(video, [Stream(stream["index"], [])], language, name,
                    bool(stream["disposition"]["default"]), first_picture_time(probe), None)
              for stream, language, name in labelled(video, probe, [*streams.values()], webm.TYPE_SUBTITLES)]
    tracks.sort(key=lambda track: not track.is_default)
    for track in [each for one in wanted for each in choose(one, tracks, "subtitles")] if wanted else tracks:
        stream = streams[track.streams[0].number]
        if cues := _extract(track, stream.get("codec_name", "unknown"), console):
            yield Subtitles(track.language, track.name, cues, bool(stream["disposition"].get("forced")))


def _followed(cues: list[Cue], old: list[Fraction], new: list[Fraction]) -> list[Cue]:
    """The cues stay with their frames, whose edges in time move from `old` to `new`."""
    def moved(time: Fraction) -> Fraction:
        at = bisect_right(old, time + old[0]) - 1
        if at == len(old) - 1:
            return new[at]
        return new[at] + (time + old[0] - old[at]) * (new[at + 1] - new[at]) / (old[at + 1] - old[at])

    return [cue._replace(start=moved(cue.start), end=moved(cue.end))
            for cue in _within(cues, old[0], old[-1] - old[0])]


class Subtitler:
    """It reads the files when it is made, so that a mistake shows before the frames are read."""

    def __init__(self, source: Source, settings: Settings, console: Console) -> None:
        self._source, self._settings, self._console = source, settings, console
        self._files = read_files(settings.subtitles, settings.web, console)
        self._own: list[Subtitles] = []
        wanted = [one for one in settings.subtitles if one.file == "source"]
        if source.video and (wanted or Audio("none") not in settings.subtitles):
            own = _own_tracks(source.video, wanted, console)
            self._own = [_spelled(track, settings.web) for track in own]
        if wanted and not self._own:
            console.warn("the source has no subtitles in text for --subtitles source to keep")

    def tracks(self, durations: list[Fraction | None], timing: Timing) -> list[Subtitles]:
        """`durations` are the source's own. A file replaces a video's track of its language and name."""
        fps, span = self._settings.fps, self._settings.frames
        skipped = [duration or 1 / DEFAULT_RATE for duration in self._source.skipped_durations]
        start = len(skipped) / fps if fps else sum(skipped, Fraction(0))
        files = fit_files(self._files, start, timing.starts[-1], bool(span), self._console)
        edges = list(accumulate((duration or 1 / DEFAULT_RATE for duration in durations if self._own),
                                initial=sum(skipped, Fraction(0))))
        return check_limits(files + [track._replace(cues=_followed(track.cues, edges, timing.starts))
                                     for track in self._own if label_of(track) not in map(label_of, files)])
