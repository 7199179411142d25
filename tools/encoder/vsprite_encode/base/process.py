"""Run another program. No process outlives the call that started it."""

from __future__ import annotations

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from .errors import EncodeError
from .stopping import stop_deferred


@contextmanager
def running(command: list[str], source: IO[bytes] | int, task: str,
            output: IO[bytes] | int = subprocess.PIPE) -> Iterator[subprocess.Popen[bytes]]:
    """Waits for it on the way out, and quotes its last words if it failed."""
    with tempfile.TemporaryFile() as log:
        with ExitStack() as stack:
            with stop_deferred():
                process = stack.enter_context(
                    subprocess.Popen(command, stdin=source, stdout=output, stderr=log))
                stack.callback(process.kill)
            yield process
            process.wait()
        if process.returncode:
            log.seek(0)
            said = "; ".join(log.read().decode(errors="replace").strip().splitlines()[-3:])
            raise EncodeError(f"{Path(command[0]).stem} failed while {task}: "
                              f"{said or f'exit status {process.returncode}'}")
