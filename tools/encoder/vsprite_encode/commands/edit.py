"""Change a clip's events, segments, points, boxes and pivot, without encoding it."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ..base.console import Console
from ..base.errors import EncodeError
from ..base.model import Size
from ..base.output import publish_pieces
from ..coding import timeline
from ..container import metadata
from ..sources.tracks import read_track
from .clip_file import Clip, read_clip, read_marks, with_marks
from .destinations import Inputs
from .marks import Marks
from .saving import save_marks


def _kept(old: list[Any], new: list[Any], removed: list[str], kind: str, path: Path) -> list[Any]:
    """The markers that are neither removed nor given again."""
    names = list(dict.fromkeys(marker.name for marker in old))
    if unknown := [name for name in removed if name not in names]:
        raise EncodeError(f"{path} has no {kind} {unknown[0]!r} to remove; it has: "
                          f"{', '.join(names) or 'none'}")
    return [marker for marker in old if marker.name not in {*removed, *(given.name for given in new)}]


def _change(path: Path, clip: Clip, changes: dict[str, Any], canvas: Size, console: Console) -> Marks:
    count, old = clip.frame_count, read_marks(clip)
    tracked = read_track(changes["track"], changes.get("skip_column", ())) if "track" in changes else []
    given = {kind: [key for key in tracked if key.kind == kind] + changes.get(kind, [])
             for kind in ("segment", "event", "point", "box")}
    had: dict[str, list[Any]] = {"segment": old.segments, "event": old.events}
    had |= {kind: [key for key in old.keys if key.kind == kind] for kind in metadata.KEY_TAGS}
    kept = {kind: _kept(had[kind], given[kind], changes.get(f"remove_{kind}", []), kind, path)
            for kind in given}
    segments = timeline.settle_segments(kept["segment"] + given["segment"], count)
    for name, first, _ in given["segment"]:
        if first not in clip.key_frames:
            console.warn(f"segment {name!r} starts at frame {first}, which is no seek point, so it takes "
                         "longer to start; encoding the clip again would make it one")
    stale = dict.fromkeys(marker.name for kind in ("event", "point", "box") for marker in kept[kind])
    if stale and clip.tags.get("FRAME_COUNT", str(count)) != str(count):
        console.warn(f"{path} was cut by another tool, so these are still stale: {', '.join(stale)}; "
                     "set or remove all at once")
    else:
        clip.tags["FRAME_COUNT"] = str(count)
    events = kept["event"] + timeline.settle_events(given["event"], segments, count)
    keys = kept["point"] + kept["box"] + timeline.settle_keys([], given["point"] + given["box"], segments,
                                                              count)
    pivot = changes.get("pivot", old.pivot)
    return Marks(segments, sorted(events, key=lambda event: event.frame),
                 sorted(keys, key=lambda key: key[:3]),
                 canvas.anchor(pivot) if isinstance(pivot, str) else pivot)


def edit_clip(path: Path, output: Path, changes: dict[str, Any], settings_file: Path | None,
              console: Console) -> dict[str, Any]:
    """`changes` are options, by their attributes. Returns the keys of the summary that it can change."""
    inputs = Inputs(filter(None, [changes.get("track")]))
    inputs.check_destinations({"clip": output, "settings": settings_file})
    Inputs([path]).check_destinations({"settings": settings_file})
    clip = read_clip(path)
    canvas, source_area = clip.canvas, clip.source_area
    before, marks = read_marks(clip), _change(path, clip, changes, canvas.size, console)
    marks.warn_if_too_many(console)
    if settings_file:
        save_marks(settings_file, before.moved(canvas, source_area), marks.moved(canvas, source_area))
    publish_pieces(with_marks(clip, marks), output)
    return {"output": str(output), "bytes": output.stat().st_size, **marks.summary()}
