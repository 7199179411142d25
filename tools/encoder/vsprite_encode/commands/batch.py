"""Encode every animation below a folder."""

from __future__ import annotations

import argparse
import os
import tempfile
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from os.path import realpath
from pathlib import Path
from typing import Any

from ..base.console import Console, QuietConsole
from ..base.errors import FAILURES, EncodeError, explain
from ..base.output import publish_bytes
from ..coding.sound_tracks import has_pictures
from ..options.settings import REPORT_SUFFIX, Settings
from ..sources.listing import real_paths
from ..sources.sources import Source
from .clip_file import read_marks
from .depfile import write_depfile
from .destinations import Inputs
from .discovery import Animation, Search
from .fingerprints import file_digest, inputs_fingerprint
from .job import gather_settings
from .making import Job
from .merging import are_same
from .records import FOLDER_NAME, batch_record
from .worker import Workers

POLL_SECONDS = 0.2
STAMP = Path(FOLDER_NAME, "done")  # the target that a depfile names


@dataclass
class Task:
    """One clip. It has a job or an error, and in the end a summary or an error."""

    source: Path
    output: Path
    job: Job | None = None
    files: list[Path] = field(default_factory=list)
    matte_files: list[Path] = field(default_factory=list)
    configs: list[Path] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    error: str | None = None
    summary: dict[str, Any] | None = None
    unchanged: bool = False

    @property
    def status(self) -> str:
        return "failed" if self.error else "unchanged" if self.unchanged else "encoded"


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _editions(densities: list[Fraction | str] | None, given: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """The options for each clip of one animation, by what they add to its name."""
    editions: dict[str, dict[str, Any]] = {}
    for density in densities or []:
        label = f"@{density}" if isinstance(density, str) else f"@{float(density):.3g}x"
        editions["" if density == 1 else label] = {**given, "density": density}
    return editions or {"": given}


def _plan(animation: Animation, output: Path, given: dict[str, Any], arguments: argparse.Namespace) -> Task:
    console = QuietConsole()
    task = Task(animation.sources[0], output, warnings=console.warnings, error=animation.fault)
    sources = [str(source) for source in animation.sources]
    try:
        if not task.error:
            settings, task.configs = gather_settings(sources, given, console, top=arguments.batch)
            source = Source(sources, settings, QuietConsole())  # the worker warns of it
            if not source.video:  # --audio source is meant for the videos among them
                settings = replace(settings, audio=[one for one in settings.audio if one.file != "source"],
                                   subtitles=[one for one in settings.subtitles if one.file != "source"])
            task.files = source.files()
            task.matte_files = [file for part in source.matte_parts for file in part.files]
            task.job = Job(sources, output, settings, batch_record(output, arguments.output),
                           output.with_suffix(REPORT_SUFFIX) if arguments.report else None)
    except FAILURES as error:
        task.error = explain(error)
    return task


def _mask_paths(search: Search, given: dict[str, Any], top: Path) -> set[str]:
    """Masks lie beside the art, or among it, and look like animations. Only the settings tell them apart."""
    sources = [[str(source) for source in animation.sources] for animation in search.animations]
    masks: set[Path] = set()
    for own in sources + [[str(folder)] for folder in search.folders]:
        with suppress(*FAILURES):  # its clip will say why
            masks.update(gather_settings(own, given, QuietConsole(), top=top)[0].mask_sources)
    return real_paths(masks)


def _without_conflicts(tasks: list[Task]) -> list[Task]:
    """A matte or a sound makes no clip of its own, and no two clips may have one name, in any case."""
    mattes = {realpath(file) for task in tasks for file in task.matte_files}
    sounds = {realpath(file) for task in tasks if task.job for file in task.job.settings.sound_files}
    tasks = [task for task in tasks if realpath(task.source) not in mattes
             and (realpath(task.source) not in sounds or has_pictures(task.source))]
    firsts: dict[str, Task] = {}
    for task in sorted(tasks, key=lambda task: -len(task.files)):
        first = firsts.setdefault(str(task.output).casefold(), task)
        if first is not task:
            task.error = f"{task.source} would make the same clip as {first.source}; rename or move one"
    return tasks


def _is_current(task: Task, job: Job) -> bool:
    """If the clip is there as its inputs gave it, but for edits, this fills the task in."""
    record, made = job.record, job.record.last
    if not made or made.inputs != job.inputs or record.next:
        return False
    if job.report and (not made.report or made.report != file_digest(job.report)):
        return False
    if file_digest(job.output) == made.clip:
        marks = made.history.given
    elif clip := made.found_in(job.output):
        marks = read_marks(clip)
    else:
        return False
    if not are_same(marks, made.history.seen, made.canvas):
        made.seen = marks.summary()
        record.keep(made)
    task.summary = made.seen_summary(job.output) | {"reused": True}
    task.warnings += made.warnings
    return True


def _perform(task: Task, top: Path, inputs: Inputs, workers: Workers) -> Task:
    try:
        if task.job and not task.error:
            job = replace(task.job, inputs=inputs_fingerprint(task.job.settings, task.files, top))
            task.unchanged = _is_current(task, job)
            if not task.unchanged:
                task.output.parent.mkdir(parents=True, exist_ok=True)
                inputs.check_destinations({"clip": job.output, "report": job.report})
                task.summary = workers.run(job, task.warnings)
    except FAILURES as error:
        task.error = explain(error)
    return task


def _perform_all(tasks: list[Task], inputs: Inputs, arguments: argparse.Namespace, console: Console) -> None:
    # The largest go first, so that no core waits for one at the end.
    queue = sorted(tasks, key=lambda task: -sum(file.stat().st_size for file in task.files if file.is_file()))
    said: set[str] = set()
    with tempfile.TemporaryDirectory(prefix="vsprite-encode-") as scratch:
        workers, pool = Workers(Path(scratch)), ThreadPoolExecutor(arguments.jobs or _cores())
        try:
            waiting = {pool.submit(_perform, task, arguments.batch, inputs, workers) for task in queue}
            count = 0
            while waiting:
                console.progress(f"{count}/{len(tasks)}", count, len(tasks))
                done, waiting = wait(waiting, POLL_SECONDS, FIRST_COMPLETED)
                for count, task in enumerate((future.result() for future in done), count + 1):
                    _announce(task, f"[{count}/{len(tasks)}]", said, arguments.batch, console)
        finally:
            workers.stop()
            pool.shutdown(cancel_futures=True)


def _announce(task: Task, place: str, said: set[str], top: Path, console: Console) -> None:
    for warning in task.warnings:
        if not warning.startswith(f"{top}{os.sep}"):
            warning = f"{task.output}: {warning}"
        if warning not in said:  # several clips may share a file
            said.add(warning)
            console.warn(warning)
    if task.error:
        console.fail(f"{task.output}: {task.error}")
    elif not task.unchanged:
        console.tell(f"{place} {task.output}")


def run_batch(arguments: argparse.Namespace, given: dict[str, Any], console: Console) -> list[Task]:
    top, output = arguments.batch, arguments.output
    if not top.is_dir():
        raise EncodeError(f"{top} is no folder; --batch takes the folder that the animations are below")
    if output.exists() and (not output.is_dir() or output.samefile(top)):
        raise EncodeError(f"cannot write the clips to {output}; name a folder of their own")

    def settings_in(folder: Path) -> Settings:
        return gather_settings([str(folder / "*")], given, QuietConsole(), top=top)[0]

    heard = QuietConsole()
    search = Search(top, output, settings_in, heard)
    if masks := _mask_paths(search, given, top):
        search = Search(top, output, settings_in, heard := QuietConsole(), masks)
    for warning in heard.warnings:
        console.warn(warning)
    if not search.animations:
        raise EncodeError(f"{top} holds no animations: numbered frames, atlases, animated pictures or videos")
    tasks = _without_conflicts([
        _plan(animation, output / f"{animation.name}{label}.webm", options, arguments)
        for animation in search.animations
        for label, options in _editions(arguments.densities, given).items()])
    (output / FOLDER_NAME).mkdir(parents=True, exist_ok=True)
    files = [path for task in tasks for path in task.files + task.configs]
    inputs = Inputs(files)
    inputs.check_destinations({"depfile": arguments.depfile})
    _perform_all(tasks, inputs, arguments, console)
    if arguments.depfile and not any(task.error for task in tasks):
        publish_bytes(b"", output / STAMP)
        folders = [*search.folders, *(path.parent for path in files)]
        write_depfile(arguments.depfile, output / STAMP, files + folders, console)
    return tasks
