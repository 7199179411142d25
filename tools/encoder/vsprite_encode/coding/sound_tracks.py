"""List the sounds in a file, and choose among them, or among its subtitles, by language."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from ..base import ffmpeg
from ..base.console import Console
from ..base.errors import EncodeError
from ..base.model import Audio
from ..container import webm
from ..container.ebml import children, read_leaves
from ..container.languages import UNDETERMINED, bcp47, codes
from ..options import values
from ..sources.video import DEMUXERS
from .speakers import speakers_of

SOUND_DEMUXERS = f"{DEMUXERS},wav,w64,aiff,caf,au,flac,wv,mp3,aac,ac3,eac3"
# Where a container has no labels for speakers, a track of one channel is named for its own.
TITLES = {"l": "FL", "left": "FL", "r": "FR", "right": "FR", "c": "FC", "center": "FC", "centre": "FC",
          "lfe": "LFE", "ls": "SL", "rs": "SR"}


class Stream(NamedTuple):
    number: int  # in its file
    speakers: list[str]


class Track(NamedTuple):
    """One of a file's sounds. Times are in seconds."""

    path: Path
    streams: list[Stream]  # several, where each speaker has its own
    language: str
    name: str
    is_default: bool
    origin: Fraction | None  # the time of the file's first picture, if it is a video
    length: Fraction | None  # from there, if the file says

    @property
    def speakers(self) -> list[str]:
        return [speaker for stream in self.streams for speaker in stream.speakers]


def input_options(path: Path) -> list[str]:
    return ["-format_whitelist", SOUND_DEMUXERS, "-i", ffmpeg.file_url(path)]


def probe_file(path: Path) -> Any:
    result = ffmpeg.query("ffprobe", [*input_options(path), "-show_streams", "-show_format", "-of", "json"])
    return json.loads(result.stdout) if result.returncode == 0 else {"streams": []}


def _pictures(probe: Any) -> list[Any]:
    return [stream for stream in probe["streams"]
            if stream.get("codec_type") == "video" and not stream["disposition"]["attached_pic"]]


def has_pictures(path: Path) -> bool:
    return bool(_pictures(probe_file(path)))


def first_picture_time(probe: Any) -> Fraction | None:
    return next((Fraction(stream.get("start_time", 0)) for stream in _pictures(probe)), None)


def _language_tags(path: Path, track_type: int) -> list[str]:
    """The LanguageBCP47 of each such track of a Matroska file. ffprobe omits it, and so loses the region."""
    with path.open("rb") as file, suppress(ValueError):
        for identifier, body in read_leaves(file, {webm.SEGMENT}):
            if identifier == webm.TRACKS:
                entries = [dict(children(data)) for kind, data in children(body) if kind == webm.TRACK_ENTRY]
                return [entry.get(webm.LANGUAGE_BCP47, b"").rstrip(b"\0").decode() for entry in entries
                        if entry.get(webm.TRACK_TYPE) == bytes([track_type])]
    return []


def labelled(path: Path, probe: Any, streams: list[Any], track_type: int) -> Iterator[tuple[Any, str, str]]:
    """Each of all the file's streams of that type, with its language and its name."""
    is_matroska = streams and probe["format"]["format_name"].startswith("matroska")
    languages = _language_tags(path, track_type) if is_matroska else []
    for place, stream in enumerate(streams):
        tags = {key.lower(): value for key, value in stream.get("tags", {}).items()}
        if len(languages) == len(streams) and languages[place]:
            tags["language"] = languages[place]
        language, name = UNDETERMINED, ""
        with suppress(ValueError):
            language = values.language(tags.get("language", ""))
        with suppress(ValueError):
            name = values.marker_name(tags.get("title", tags.get("name", "")))
        yield stream, language, name


def warn_of_language(language: str, what: str, console: Console) -> None:
    if language and not codes(language).is_known:
        console.warn(f"{language} is no language of ISO 639, such as en, ja or zh-Hant, so a game finds that "
                     f"{what} only by the same spelling")


def _streams(path: Path) -> Iterator[Track]:
    """Each as a track of its own."""
    probe = probe_file(path)
    origin = first_picture_time(probe)
    streams = [stream for stream in probe["streams"] if stream.get("channels")]
    container = probe["format"]["format_name"] if streams else ""
    # MXF stores stereo as pairs of tracks, and seldom labels them.
    are_pairs = container == "mxf" and len(streams) % 2 == 0 and all(
        stream["channels"] == 1 and stream.get("channel_layout", "mono") == "mono" for stream in streams)
    for place, (stream, language, name) in enumerate(labelled(path, probe, streams, webm.TYPE_AUDIO)):
        speakers = speakers_of(stream.get("channel_layout", ""), stream["channels"])
        if len(streams) > 1 and len(speakers) == 1 and name.lower() in TITLES:
            speakers, name = [TITLES[name.lower()]], ""
        elif are_pairs:
            speakers = [("FL", "FR")[place % 2]]
        length = None
        if duration := stream.get("duration", probe["format"].get("duration")):
            length = Fraction(duration)
            if origin is not None and "duration" in stream:
                length += Fraction(stream.get("start_time", 0)) - origin
        yield Track(path, [Stream(stream["index"], speakers)], language, name,
                    bool(stream["disposition"]["default"]), origin, length)


def _is_next_speaker(sound: Track, other: Track) -> bool:
    """A centre alone is a mono sound."""
    return (len(sound.speakers) == len(sound.streams) and len(other.speakers) == 1
            and sound.language == other.language and other.speakers[0] not in sound.speakers
            and sound.speakers != ["FC"])


def tracks_in(path: Path) -> list[Track]:
    """The default one comes first."""
    runs: list[list[Track]] = []
    for track in _streams(path):
        if runs and _is_next_speaker(_joined(runs[-1]), track):
            runs[-1].append(track)
        else:
            runs.append([track])
    tracks: list[Track] = []
    for run in runs:
        # Nobody delivers 3.0 in this way: it is a stereo sound, and a mono one.
        is_two = [track.speakers for track in run] == [["FL"], ["FR"], ["FC"]]
        parts = [run[:2], run[2:]] if is_two else [run]
        tracks += map(_joined, parts)
    return sorted(tracks, key=lambda track: not track.is_default)


def _joined(run: list[Track]) -> Track:
    return run[0]._replace(streams=[stream for track in run for stream in track.streams],
                           name=run[0].name if len({track.name for track in run}) == 1 else "",
                           is_default=any(track.is_default for track in run))


def choose(audio: Audio, tracks: list[Track], what: str = "sounds") -> list[Track]:
    """All of a file's tracks, or the one that takes the language given."""
    if not audio.language or not tracks:
        return tracks
    wanted = bcp47(audio.language)
    fitting = [track for track in tracks if bcp47(track.language) == wanted]
    if not fitting:
        fitting = [track for track in tracks if codes(track.language).short == codes(wanted).short]
    named = [track for track in fitting or tracks if audio.name and track.name == audio.name]
    # Of one language's tracks the default serves, but nothing says which region's it is.
    found = named or (fitting if "-" in wanted else fitting[:1]) or tracks
    if len(found) > 1:
        labels = ", ".join(":".join(filter(None, (track.language, track.name))) for track in tracks)
        raise EncodeError(f"{tracks[0].path} has the {what} {labels}, and does not say which is "
                          f"{audio.language}; name one of those, or no language to keep all")
    return [found[0]._replace(language=audio.language, name=audio.name or found[0].name)]
