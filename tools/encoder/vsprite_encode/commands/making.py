"""The steps from one clip's source to its file."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from ..base.console import Console
from ..base.errors import EncodeError
from ..base.model import Description, Frame
from ..base.output import InUse, publish, publish_pieces, read_pieces
from ..coding.footage import Footage
from ..coding.pipeline import describe_clip, make_clip
from ..coding.program import find_program
from ..coding.sound import Soundtrack
from ..coding.subtitles import Subtitler
from ..container.metadata import marks_room
from ..options.settings import DEFAULT_RATE, Settings
from ..sources.sources import Source
from .clip_file import Clip, is_clip, read_clip, read_marks, with_marks
from .fingerprints import PicturesFingerprint, digest, file_digest
from .marks import Marks
from .merging import keep_edits, keep_edited_subtitles
from .records import FOLDER_NAME, Made, Record, unmarked_digest
from .report import draw_report
from .subtitling import read_subtitles, subtitles_digest, subtitles_summary, with_subtitles
from .summary import summarize, with_other_marks


@dataclass(frozen=True)
class Job:
    sources: list[str]
    output: Path
    settings: Settings
    record: Record
    report: Path | None = None
    inputs: str = ""  # their fingerprint, for a clip of a batch

    @property
    def is_guarded(self) -> bool:
        """Whether there is a file that the user did not ask by name to replace."""
        return bool(self.inputs) and self.output.exists() and self.output.stat().st_size > 0


class Overheard(Console):
    """Passes all on, and keeps the warnings."""

    def __init__(self, console: Console) -> None:
        super().__init__(quiet=True)
        self._console = console
        self.warnings: list[str] = []

    def warn(self, message: str) -> None:
        self.warnings.append(message)
        self._console.warn(message)

    def progress(self, step: str, done: float, total: float) -> None:
        self._console.progress(step, done, total)


def _counted_frames(source: Source, console: Console) -> Iterator[Frame]:
    files = sum(len(part.files) for part in source.parts)
    for count, frame in enumerate(source.frames()):
        console.progress("reading", count, files if count < files and files > 1 else 0)
        yield frame


def _foreign() -> EncodeError:
    return EncodeError(f"a file is there that this batch did not make, or has no record of in {FOLDER_NAME}; "
                       "move or delete it, or rename the source")


def run_job(job: Job, source: Source, console: Overheard) -> dict[str, Any]:
    """Returns the summary. `console` must be the source's too, and the destinations checked."""
    if job.is_guarded and not is_clip(job.output):
        raise _foreign()
    find_program()
    soundtrack = Soundtrack(source, job.settings, console)
    subtitler = Subtitler(source, job.settings, console)
    fingerprint = PicturesFingerprint(job.settings, soundtrack.tracks)
    with tempfile.TemporaryDirectory(prefix="vsprite-encode-") as name:
        scratch = Path(name)
        footage = Footage(fingerprint.watch(_counted_frames(source, console)), job.settings, scratch)
        if not footage.sheet_bytes():
            if footage.hides_art and job.settings.premultiplied is None:
                raise EncodeError(f"{job.sources[0]} has colour, but its alpha is 0 in every frame; export "
                                  "it with the right alpha or none, or pass --premultiplied if it is light, "
                                  "or --no-premultiplied for an empty clip")
            console.warn(f"{job.sources[0]}: every frame is fully transparent")
        clip = describe_clip(footage, job.settings)
        clip = replace(clip, subtitles=subtitler.tracks(footage.durations, clip.timing))
        Marks.of(clip).warn_of_faults(console)
        max_size = job.settings.max_size
        fingerprint.add(source.skipped_durations, clip.trim, max_size and marks_room(clip, max_size))
        read_warnings, report = len(console.warnings), None
        path = scratch / "marked.webm"
        if made := _reuse(job, str(fingerprint), clip, path, console):
            worst = made.summary["worst_frame"]
            worst["source"] = footage.origins[worst["frame"]]
        else:
            outcome = make_clip(footage, job.settings, scratch, console, soundtrack, clip.subtitles)
            encoded = read_clip(outcome.path)
            made = Made("", summarize(outcome, footage, job.output) | {"reused": False},
                        unmarked=unmarked_digest(encoded))
            if clip.subtitles:
                made.summary = _write(encoded, clip, made.summary, path)
            else:
                path = outcome.path
            if job.report:
                draw_report(report := scratch / "report.png", outcome, footage)
                made.report = file_digest(report)
        made.summary |= {"output": str(job.output), **subtitles_summary(clip.subtitles),
                         "frame_rate_guessed": _is_rate_guessed(footage, clip, job.settings)}
        made = replace(made, clip=digest(read_pieces(path)), inputs=job.inputs, pictures=str(fingerprint),
                       subtitles=subtitles_digest(read_subtitles(read_clip(path)) if clip.subtitles else []),
                       warnings=console.warnings[:], coding_warnings=console.warnings[read_warnings:])
        return _deliver(job, made, path, report, console)


def _is_rate_guessed(footage: Footage, clip: Description, settings: Settings) -> bool:
    lengths = (end - start for start, end in pairwise(clip.timing.starts))
    return not settings.fps and len(footage) > 1 and any(
        own is None and length == 1 / DEFAULT_RATE for own, length in zip(footage.durations, lengths))


def _write(pictures: Clip, wanted: Description, summary: dict[str, Any], path: Path) -> dict[str, Any]:
    """Writes those pictures with the marks and subtitles that are wanted, and returns the new summary."""
    marks = Marks.of(wanted)
    clip = with_subtitles(replace(pictures, starts=wanted.timing.starts), wanted.subtitles)
    with path.open("wb") as file:
        file.writelines(with_marks(clip, marks))
    return with_other_marks(summary, marks, path.stat().st_size)


def _reuse(job: Job, pictures: str, wanted: Description, path: Path, console: Console) -> Made | None:
    """If an earlier clip has those pictures, writes it to `path` with the marks that are wanted."""
    record = job.record
    if all(not made or made.pictures != pictures for made in (record.last, record.next)):
        return None
    for made, clip in filter(None, [record.in_place(), *record.waiting()]):
        has_report = not job.report or (made.report and made.report == file_digest(job.report))
        if made.pictures == pictures and has_report:
            for warning in made.coding_warnings:
                console.warn(warning)
            return replace(made, summary=_write(clip, wanted, made.summary, path) | {"reused": True})
    return None


def _deliver(job: Job, made: Made, path: Path, report: Path | None, console: Console) -> dict[str, Any]:
    """The record comes first, so that it knows the clip whenever this is stopped."""
    record, pieces, marks = job.record, read_pieces(path), made.history.given
    earlier = record.in_place() if job.is_guarded else None
    if earlier:
        clip = read_clip(path)
        marks = keep_edits(earlier[1], earlier[0].history, clip, console)
        subtitles = keep_edited_subtitles(earlier[1], earlier[0].subtitles, made.subtitles)
        if subtitles is not None:
            made.summary |= subtitles_summary(subtitles)
            pieces = with_marks(with_subtitles(clip, subtitles), marks)
        elif marks != read_marks(clip):
            pieces = with_marks(clip, marks)
    elif job.is_guarded and file_digest(job.output) != made.clip:
        raise _foreign()
    made.seen = marks.summary()
    outdated = [clip.path for _, clip in record.waiting()]
    record.keep(earlier[0] if earlier else record.last, made)
    try:
        publish_pieces(pieces, job.output)
        record.keep(made)
        in_use = None
    except InUse as error:
        in_use = error
    for file in outdated:
        file.unlink()
    if report and job.report:
        publish(report, job.report)
    elif job.report:
        job.report.touch()  # a build may wait for it
    if in_use:
        raise in_use
    return made.seen_summary(job.output)
