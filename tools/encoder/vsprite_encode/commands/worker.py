"""Make each clip of a batch in a process of its own, so that one's crash or memory harms no other."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

from ..base.console import QuietConsole
from ..base.errors import FAILURES, EncodeError, explain
from ..base.stopping import Stopped, stop_on_signals
from ..sources.sources import Source
from .making import Job, Overheard, run_job

# The current folder leaves the path, since the user's files are no modules. Modules hold no garbage.
START = ("import gc, sys; sys.path[:] = [sys.argv[1], *filter(None, sys.path)]; gc.disable(); "
         f"from {__name__} import serve; gc.freeze(); gc.enable(); serve()")


def serve() -> None:
    """Takes a job on standard input, and answers on standard output."""
    stop_on_signals()
    console = Overheard(QuietConsole())
    answer: dict[str, Any] | str
    try:
        job = pickle.load(sys.stdin.buffer)
        answer = run_job(job, Source(job.sources, job.settings, console), console)
    except FAILURES as error:
        answer = explain(error)
    except Stopped:
        answer = "interrupted"
    pickle.dump((answer, console.warnings), sys.stdout.buffer)


class Workers:
    """Any thread may run a job. Their working files go below `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._environment = {**os.environ, "TMPDIR": str(scratch)}
        self._lock = threading.Lock()  # guards the two below
        self._running: set[subprocess.Popen[bytes]] = set()
        self._stopped = False

    def run(self, job: Job, warnings: list[str]) -> dict[str, Any]:
        """Returns the summary."""
        with self._lock:
            if self._stopped:
                raise EncodeError("interrupted")
            process = subprocess.Popen(
                [sys.executable, "-B", "-c", START, str(Path(__file__).parents[2])], env=self._environment,
                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
            self._running.add(process)
        reply, complaint = process.communicate(pickle.dumps(job))
        with self._lock:
            self._running.remove(process)
        if process.returncode:
            said = complaint.decode(errors="replace").strip().rpartition("\n")[2]
            raise EncodeError(f"its encoder died: {said or f'status {process.returncode}'}; if "
                              "memory ran out, pass fewer --jobs")
        answer, raised = pickle.loads(reply)
        warnings += raised
        if isinstance(answer, str):
            raise EncodeError(answer)
        return dict(answer)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for process in self._running:
                process.terminate()
