"""Change a clip's marks and subtitles, without encoding it."""

from __future__ import annotations

from fractions import Fraction
from pathlib import Path
from typing import Any

from ..base.console import Console
from ..base.errors import EncodeError
from ..base.model import Audio, Cover, Key, Loops, Segment, Size, Subtitles
from ..base.output import publish_pieces
from ..coding import slots, subtitles, timeline
from ..container import metadata, webm
from ..container.ebml import children
from ..container.languages import bcp47
from ..sources.tracks import read_track
from .clip_file import Clip, as_number, read_clip, read_marks, track_entries, with_marks
from .destinations import Inputs
from .marks import Marks
from .saving import save_marks
from .subtitling import read_subtitles, subtitles_summary, with_subtitles


def _kept(old: list[Any], new: list[Any], removed: list[str], kind: str, path: Path) -> list[Any]:
    """The markers that are neither removed nor given again."""
    names = list(dict.fromkeys(marker.name for marker in old))
    if unknown := [name for name in removed if name not in names]:
        raise EncodeError(f"{path} has no {kind} {unknown[0]!r} to remove; it has: "
                          f"{', '.join(names) or 'none'}")
    return [marker for marker in old if marker.name not in {*removed, *(given.name for given in new)}]


def _changed_keys(clip: Clip, old: list[Key], kept: dict[str, list[Any]], given: dict[str, list[Any]],
                  segments: list[Segment], covers: list[Cover]) -> list[Key]:
    """A slot that is given again keeps its place among the others and, unless it brings one, its cover."""
    new = timeline.settle_keys([], [key for kind in metadata.KEY_TAGS for key in given[kind]], segments,
                               clip.frame_count)
    keys = timeline.in_order([key for kind in metadata.KEY_TAGS for key in kept[kind]] + new, old)
    bare = {key.name for key in given["slot"]} - {key.name for key in given["slot"] if any(key.place[9:])}
    former = [Cover(key.name, name) for key in old if key.kind == "slot" and key.name in bare
              for number, name in enumerate(clip.masks, 1) if key.place[9:] == (number,)]
    keys = slots.with_covers(keys, former + covers, clip.masks)
    if given["slot"] or covers:
        slots.check_slots(keys, clip.masks, clip.canvas.size, clip.trim)
    return keys


def _change(path: Path, clip: Clip, changes: dict[str, Any], canvas: Size, console: Console) -> Marks:
    count, old = clip.frame_count, read_marks(clip)
    track = changes.get("track")
    tracked = read_track(track, changes.get("skip_column", ()), clip.masks) if track else []
    given = {kind: [key for key in tracked if key.kind == kind] + changes.get(kind, [])
             for kind in ("segment", "event", *metadata.KEY_TAGS)}
    had: dict[str, list[Any]] = {"segment": old.segments, "event": old.events}
    had |= {kind: [key for key in old.keys if key.kind == kind] for kind in metadata.KEY_TAGS}
    kept = {kind: _kept(had[kind], given[kind], changes.get(f"remove_{kind}", []), kind, path)
            for kind in given}
    segments = timeline.settle_segments(kept["segment"] + given["segment"], count)
    names = {segment.name for segment in segments}
    loops = [Loops(name, times) for name, _, _, times in old.segments if name in names]
    segments = timeline.settle_loops(segments, loops + changes.get("loops", []))
    for name, first, *_ in given["segment"]:
        if first not in clip.key_frames:
            console.warn(f"segment {name!r} starts at frame {first}, which is no seek point, so it takes "
                         "longer to start; encoding the clip again would make it one")
    stale = dict.fromkeys(marker.name for kind in ("event", *metadata.KEY_TAGS) for marker in kept[kind])
    if stale and clip.tags.get("FRAME_COUNT", str(count)) != str(count):
        console.warn(f"{path} was cut by another tool, so these are still stale: {', '.join(stale)}; "
                     "set or remove all at once")
    else:
        clip.tags["FRAME_COUNT"] = str(count)
    events = kept["event"] + timeline.settle_events(given["event"], segments, count)
    keys = _changed_keys(clip, old.keys, kept, given, segments, changes.get("cover", []))
    pivot = changes.get("pivot", old.pivot)
    return Marks(segments, sorted(events, key=lambda event: event.frame), keys,
                 canvas.anchor(pivot) if isinstance(pivot, str) else pivot, clip.masks)


def _is_for_web(clip: Clip) -> bool:
    """Of clips in VP9, only those made with --web have limited range."""
    video = next(entry for entry in track_entries(clip) if webm.VIDEO in entry)
    colour = dict(children(dict(children(video[webm.VIDEO])).get(webm.COLOUR, b"")))
    is_limited = as_number(colour.get(webm.RANGE, b"")) == webm.RANGE_LIMITED
    return is_limited and video.get(webm.CODEC_ID) == b"V_VP9"


def _change_subtitles(clip: Clip, old: list[Subtitles], changes: dict[str, Any],
                      console: Console) -> list[Subtitles]:
    """A file takes the place of the track of its language and name."""
    wanted, tracks = changes.get("subtitles", []), old
    if Audio("none") in wanted:
        tracks = []
    if any(one.file == "source" for one in wanted):
        raise EncodeError("--edit has no source to take subtitles from; pass an SRT or WebVTT file")
    for language in changes.get("remove_subtitles", []):
        if not any(bcp47(track.language) == bcp47(language) for track in old):
            raise EncodeError(f"{clip.path} has no subtitles in {language} to remove; it has: "
                              f"{', '.join(track.language for track in old) or 'none'}")
        tracks = [track for track in tracks if bcp47(track.language) != bcp47(language)]
    files = subtitles.read_files(wanted, _is_for_web(clip), console)
    given = {subtitles.label_of(track): track
             for track in subtitles.fit_files(files, Fraction(0), clip.starts[-1], False, console)}
    kept = [given.pop(subtitles.label_of(track), track) for track in tracks]
    return subtitles.check_limits([*kept, *given.values()])


def edit_clip(path: Path, output: Path, changes: dict[str, Any], settings_file: Path | None,
              console: Console) -> dict[str, Any]:
    """`changes` are options, by their attributes. Returns the keys of the summary that it can change."""
    files = [changes.get("track"), *(one.file for one in changes.get("subtitles", []))]
    inputs = Inputs(file for file in files if isinstance(file, Path))
    inputs.check_destinations({"clip": output, "settings": settings_file})
    Inputs([path]).check_destinations({"settings": settings_file})
    clip = read_clip(path)
    canvas, source_area = clip.canvas, clip.source_area
    before, marks = read_marks(clip), _change(path, clip, changes, canvas.size, console)
    marks.warn_of_faults(console)
    tracks = read_subtitles(clip)
    if changes.get("subtitles") or changes.get("remove_subtitles"):
        tracks = _change_subtitles(clip, tracks, changes, console)
        clip = with_subtitles(clip, tracks)
    if settings_file:
        save_marks(settings_file, before.moved(canvas, source_area), marks.moved(canvas, source_area))
    publish_pieces(with_marks(clip, marks), output)
    return {"output": str(output), "bytes": output.stat().st_size, **marks.summary(),
            **subtitles_summary(tracks)}
