"""Find the sounds that --audio names, line them up with the clip's frames, and encode them as Opus."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from ..base import ffmpeg
from ..base.console import Console
from ..base.errors import EncodeError
from ..base.model import Audio, Sound, Timing
from ..container.opus import LEAD_SAMPLES, PACKET_SAMPLES, RATE, read_sound
from ..options import values
from ..options.settings import DEFAULT_RATE, Settings
from ..sources.sources import Source
from ..sources.video import DEMUXERS

SOUND_DEMUXERS = f"{DEMUXERS},wav,w64,aiff,caf,au,flac,wv,mp3,aac,ac3,eac3"
LAYOUTS = ["mono", "stereo", "3.0", "quad", "5.0", "5.1", "6.1", "7.1"]  # Opus's, as ffmpeg names them
MAX_CHANNELS = len(LAYOUTS)
MAX_TRACKS = 32  # the index has a bit for each
CHANNEL_BITRATE, MONO_BITRATE, MAX_CHANNEL_BITRATE = 48_000, 64_000, 256_000
UNDETERMINED = "und"
# In seconds. Sound and picture may part by the first; a codec's padding or a rounded timestamp is less than
# the second.
MAX_DRIFT, NEGLIGIBLE = Fraction(1, 25), Fraction(1, 15)


class Track(NamedTuple):
    """One of a file's sounds. Times are in seconds."""

    path: Path
    stream: int
    channels: int
    layout: str | None
    language: str
    name: str
    origin: Fraction | None  # the time of the file's first picture, if it is a video
    length: Fraction | None  # from there, if the file says


def _input(path: Path) -> list[str]:
    return ["-format_whitelist", SOUND_DEMUXERS, "-i", ffmpeg.file_url(path)]


def _probe(path: Path) -> Any:
    result = ffmpeg.query("ffprobe", [*_input(path), "-show_streams", "-show_format", "-of", "json"])
    return json.loads(result.stdout) if result.returncode == 0 else {"streams": []}


def _pictures(probe: Any) -> list[Any]:
    return [stream for stream in probe["streams"]
            if stream.get("codec_type") == "video" and not stream["disposition"]["attached_pic"]]


def has_pictures(path: Path) -> bool:
    return bool(_pictures(_probe(path)))


def _tracks_in(path: Path) -> list[Track]:
    """The default one comes first."""
    probe, tracks = _probe(path), []
    origin = next((Fraction(stream.get("start_time", 0)) for stream in _pictures(probe)), None)
    streams = [stream for stream in probe["streams"] if stream.get("channels")]
    for stream in sorted(streams, key=lambda stream: not stream["disposition"]["default"]):
        tags = {key.lower(): value for key, value in stream.get("tags", {}).items()}
        language, name = UNDETERMINED, ""
        with suppress(ValueError):
            language = values.language(tags.get("language", ""))
        with suppress(ValueError):
            name = values.marker_name(tags.get("title", ""))
        length = None
        if duration := stream.get("duration", probe["format"].get("duration")):
            length = Fraction(duration)
            if origin is not None and "duration" in stream:
                length += Fraction(stream.get("start_time", 0)) - origin
        tracks.append(Track(path, stream["index"], stream["channels"], stream.get("channel_layout"), language,
                            name, origin, length))
    return tracks


def _tracks_of_file(path: Path) -> list[Track]:
    if not path.is_file():
        raise EncodeError(f"{path}: there is no such sound file; --audio takes FILE, or LANGUAGE=FILE as in "
                          "en=voice.wav, or source")
    if tracks := _tracks_in(path):
        return tracks
    raise EncodeError(f"{path} has no sound that ffmpeg can read; export a WAV or FLAC file")


def _chosen(audio: Audio, tracks: list[Track], console: Console) -> list[Track]:
    """All of a file's tracks, or the one that takes the language given."""
    if not audio.language or not tracks:
        return tracks
    matching = [track for track in tracks if track.language == audio.language]
    if len(tracks) > 1 and not matching:
        console.warn(f"{tracks[0].path} has sound in {', '.join(track.language for track in tracks)}, and "
                     f"the first becomes {audio.language}; name one of those, or no language to keep all")
    track = (matching or tracks)[0]
    return [track._replace(language=audio.language, name=audio.name or track.name)]


class Soundtrack:
    """It looks at the files when it is made, so that a mistake shows before the frames are read."""

    def __init__(self, source: Source, settings: Settings, console: Console) -> None:
        self._source, self._settings, self._console = source, settings, console
        self._tracks = list(self._find_tracks())
        if len(self._tracks) > MAX_TRACKS:
            raise EncodeError(f"a clip has at most {MAX_TRACKS} sounds, not {len(self._tracks)}; "
                              "make a clip for each group of languages")
        for track in self._tracks:
            if track.channels > MAX_CHANNELS:
                raise EncodeError(f"{track.path} has {track.channels} channels, and a clip's sound has at "
                                  f"most {MAX_CHANNELS}; mix it down")

    def _find_tracks(self) -> Iterator[Track]:
        video, console = self._source.video, self._console
        own = _tracks_in(video) if video else []
        if own and not self._settings.audio:
            console.warn(f"{video} has sound, which is left out; pass --audio source to keep it, or "
                         "--audio none")
        for audio in self._settings.audio:
            if isinstance(audio.file, Path):
                yield from _chosen(audio, _tracks_of_file(audio.file), console)
            elif audio.file == "source":
                if not own:
                    console.warn(f"{video or 'the source'} has no sound for --audio source to keep")
                yield from _chosen(audio, own, console)

    def encode(self, durations: list[Fraction | None], timing: Timing, scratch: Path) -> list[Sound]:
        """`durations` are the source's own, for the frames that `timing` times."""
        fps, sounds = self._settings.fps, []
        for number, track in enumerate(self._tracks):
            self._console.progress("sound", number, len(self._tracks))
            is_own = track.path == self._source.video
            if is_own:
                _check_not_retimed(track.path, durations, timing)
            skipped = sum((1 / fps if fps and not is_own else duration or 1 / DEFAULT_RATE
                           for duration in self._source.skipped_durations), Fraction(0))
            sounds.append(self._encode(track, skipped, timing.starts[-1], scratch / f"sound{number}.opus"))
            self._warn_of_cut(track, skipped + timing.starts[-1])
        return sounds

    def _encode(self, track: Track, start: Fraction, length: Fraction, path: Path) -> Sound:
        bitrate = self._settings.audio_bitrate or max(CHANNEL_BITRATE * track.channels, MONO_BITRATE)
        result = ffmpeg.query("ffmpeg", [
            "-nostdin", "-copyts", *_input(track.path), "-map", f"0:{track.stream}", "-map_metadata", "-1",
            "-af", _filters(track, round(start * RATE), round(length * RATE)), "-c:a", "libopus",
            "-b:a", str(min(bitrate, MAX_CHANNEL_BITRATE * track.channels)),
            "-frame_duration", str(PACKET_SAMPLES * 1000 // RATE), "-f", "ogg", ffmpeg.file_url(path)])
        complaint = "; ".join(result.stderr.strip().splitlines()[-2:])
        if result.returncode:
            raise EncodeError(f"ffmpeg failed while encoding the sound of {track.path}: {complaint}")
        sound = read_sound(path, track.language, track.name)
        if not sound:
            raise EncodeError(f"{track.path} has no sound from {float(start):.2f} s to "
                              f"{float(start + length):.2f} s, where the clip's frames are; leave it out")
        if complaint:
            self._console.warn(f"{track.path} is damaged, so its sound may have gaps ({complaint})")
        return sound

    def _warn_of_cut(self, track: Track, end: Fraction) -> None:
        span = self._settings.frames
        if track.length and track.length > end + NEGLIGIBLE and (not span or span.last is None):
            self._console.warn(f"{track.path} goes on for {float(track.length - end):.2f} s after the last "
                               "frame, and is cut there; check --fps, or hold that frame with --duration")


def _check_not_retimed(video: Path, durations: list[Fraction | None], timing: Timing) -> None:
    """The last frame may be held for any time."""
    own = accumulate((duration or 1 / DEFAULT_RATE for duration in durations[:-1]), initial=Fraction(0))
    for frame, (was, start) in enumerate(zip(own, timing.starts)):
        if abs(start - was) > MAX_DRIFT:
            raise EncodeError(f"{video}: --fps or --duration moves frame {frame} from {float(was):.2f} s to "
                              f"{float(start):.2f} s, away from its sound; leave that out, or pass a sound "
                              "of the new timing as --audio FILE")


def _speaker_filter(track: Track) -> str:
    """Channels with no names go by their count. Others get the nearest layout that has room for them."""
    if not track.layout or track.layout == "unknown":
        return f"pan={LAYOUTS[track.channels - 1]}" + "".join(f"|c{n}=c{n}" for n in range(track.channels))
    has_subwoofer = ".1" in track.layout or "LFE" in track.layout
    roomy = [name for name in LAYOUTS[track.channels - 1:] if ".1" in name or not has_subwoofer]
    return f"aformat=channel_layouts={'|'.join(roomy)}"


def _filters(track: Track, first: int, count: int) -> str:
    """They give the lead and up to `count` samples, from sample `first` after the file's first picture."""
    line_up = f"aresample={RATE}"
    if track.origin is not None:
        # A late start and gaps become silence.
        line_up = (f"asetpts=PTS-round({float(track.origin):.6f}/TB),"
                   f"{line_up}:async=1:first_pts=0:min_hard_comp={float(NEGLIGIBLE):.3f}")
    # The speakers come last: ffmpeg 5.1 cannot choose a layout that must pass through two conversions.
    return (f"{line_up},aformat=sample_fmts=fltp:sample_rates={RATE},"
            f"atrim=start_sample={first}:end_sample={first + count},"
            f"adelay={LEAD_SAMPLES}S:all=1,asetpts=N/SR/TB,aresample,{_speaker_filter(track)},"
            "aformat=sample_fmts=flt")
