"""The `vsprite-encode` program."""

from __future__ import annotations

import argparse
import errno
import json
import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .arguments import parse_arguments
from .console import Console
from .errors import EncodeError, UsageError
from .footage import Footage
from .listing import Part, list_sources
from .model import Frame
from .output import check_destination, publish
from .pipeline import make_clip
from .report import draw_report
from .settings import OPTIONS, Settings
from .sidecar import find_sidecar, read_sidecar
from .sources import read_frames
from .stopping import Stopped, stop_on_signals
from .summary import describe, summarize
from .vpx import find_program


def _settings(arguments: argparse.Namespace, console: Console) -> Settings:
    """The command line overrides the settings file, and adds to its segments and events."""
    given = {option.attribute: getattr(arguments, option.attribute)
             for option in OPTIONS.values() if hasattr(arguments, option.attribute)}
    path = arguments.config or find_sidecar(arguments.sources, console)
    if not path:
        return Settings(**given)
    merged = read_sidecar(path)
    if given.get("lossless"):
        merged = {key: value for key, value in merged.items()
                  if key not in ("quality", "alpha_quality", "max_size", "psnr", "density", "chroma",
                                 "alpha_mode")}
    elif given.keys() & {"quality", "alpha_quality", "max_size", "psnr", "density"}:
        merged.pop("lossless", None)
    if given.keys() & {"quality", "max_size", "psnr"}:
        for key in ("quality", "max_size") if "psnr" in given else ("psnr",):
            merged.pop(key, None)
    redefined = {segment.name for segment in given.get("segment", [])}
    segments = [segment for segment in merged.get("segment", []) if segment.name not in redefined]
    markers = {"segment": segments + given.get("segment", []),
               "event": merged.get("event", []) + given.get("event", [])}
    try:
        return Settings(**{**merged, **given, **markers})
    except UsageError as error:
        raise UsageError(f"{error} (with the settings in {path})") from None


def _counted_frames(parts: list[Part], settings: Settings, console: Console) -> Iterator[Frame]:
    files = sum(len(part.files) for part in parts)
    for count, frame in enumerate(read_frames(parts, settings, console)):
        console.progress("reading", count, files if count < files and files > 1 else 0)
        yield frame


def _encode(arguments: argparse.Namespace, console: Console) -> dict[str, Any]:
    settings = _settings(arguments, console)
    parts = list_sources(arguments.sources, settings.gaps, console)
    files = [file for part in parts for file in part.files]
    check_destination(arguments.output, files)
    if arguments.report:
        check_destination(arguments.report, files)
    find_program()
    with tempfile.TemporaryDirectory(prefix="vsprite-encode-") as name:
        scratch = Path(name)
        footage = Footage(_counted_frames(parts, settings, console), settings, scratch)
        if not any(footage.bounds(frame).width for frame in range(len(footage))):
            console.warn(f"{arguments.sources[0]}: every frame is fully transparent")
        outcome = make_clip(footage, settings, scratch, console)
        if arguments.report:
            draw_report(scratch / "report.png", outcome, footage)
            publish(scratch / "report.png", arguments.report)
        publish(outcome.path, arguments.output)
        return summarize(outcome, footage, arguments.output)


def _explain(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory; shrink the picture with --scale"
    if not isinstance(error, OSError):
        return str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"no room for working files in {tempfile.gettempdir()}; free some, or set TMPDIR elsewhere"
    return f"{error.filename}: {error.strerror}" if error.filename else str(error)


def main() -> int:
    arguments = parse_arguments(sys.argv[1:])
    console = Console(arguments.quiet)
    stop_on_signals()
    try:
        try:
            summary = _encode(arguments, console)
        finally:
            console.clear()
    except (EncodeError, OSError, MemoryError) as error:
        print(f"vsprite-encode: {_explain(error)}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except Stopped as stop:
        print("vsprite-encode: interrupted", file=sys.stderr)
        # Dying of the signal tells a shell's loop or a build to stop too.
        signal.signal(stop.args[0], signal.SIG_DFL)
        os.kill(os.getpid(), stop.args[0])
        return 1
    if arguments.json:
        print(json.dumps(summary, indent=2))
    elif not arguments.quiet:
        print(describe(summary), file=sys.stderr)
    return 0
