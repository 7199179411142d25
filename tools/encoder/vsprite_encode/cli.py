"""The `vsprite-encode` program."""

from __future__ import annotations

import argparse
import json
import os
import signal
import sys
from typing import Any

from .base.console import Console
from .base.errors import FAILURES, UsageError, explain
from .base.stopping import Stopped, stop_on_signals
from .commands.depfile import write_depfile
from .commands.destinations import Inputs
from .commands.job import gather_settings
from .commands.making import Job, Overheard, run_job
from .commands.records import CachedRecord
from .commands.summary import describe, describe_batch, describe_edit
from .options.arguments import given_options, parse_arguments
from .sources.sources import Source


def _show(result: Any, text: str, arguments: argparse.Namespace, console: Console) -> None:
    console.clear()
    if arguments.json:
        print(json.dumps(result, indent=2))
    else:
        console.tell(text)


def _encode(arguments: argparse.Namespace, console: Console) -> int:
    settings, configs = gather_settings(arguments.sources, given_options(arguments), console,
                                        arguments.config, arguments.inherit)
    heard = Overheard(console)
    source = Source(arguments.sources, settings, heard)
    inputs = source.files() + configs
    output, report = arguments.output, arguments.report
    Inputs(inputs).check_destinations({"clip": output, "report": report, "depfile": arguments.depfile})
    summary = run_job(Job(arguments.sources, output, settings, CachedRecord(output), report), source, heard)
    if arguments.depfile:
        write_depfile(arguments.depfile, output, inputs + source.folders(), console)
    _show(summary, describe(summary), arguments, console)
    return 0


def _batch(arguments: argparse.Namespace, console: Console) -> int:
    from .commands.batch import run_batch  # here, so that a single clip starts sooner

    tasks = run_batch(arguments, given_options(arguments), console)
    clips = [{**(task.summary or {}), "output": str(task.output), "source": str(task.source),
              "status": task.status, "error": task.error} for task in tasks]
    _show({"clips": clips}, describe_batch(clips), arguments, console)
    return int(any(task.error for task in tasks))


def _edit(arguments: argparse.Namespace, console: Console) -> int:
    from .commands.edit import edit_clip  # likewise

    removals = {name: names for name, names in vars(arguments).items() if name.startswith("remove_")}
    result = edit_clip(arguments.edit, arguments.output or arguments.edit,
                       given_options(arguments) | removals,
                       arguments.save_settings, console)
    _show(result, describe_edit(result), arguments, console)
    return 0


def main() -> int:
    arguments = parse_arguments(sys.argv[1:])
    console = Console(arguments.quiet)
    stop_on_signals()
    try:
        return (_batch if arguments.batch else _edit if arguments.edit else _encode)(arguments, console)
    except FAILURES as error:
        console.fail(explain(error))
        return 2 if isinstance(error, UsageError) else 1
    except Stopped as stop:
        console.fail("interrupted")
        if os.name == "posix":
            # Dying of the signal tells a shell's loop or a build to stop too.
            signal.signal(stop.args[0], signal.SIG_DFL)
            os.kill(os.getpid(), stop.args[0])
        return 1
