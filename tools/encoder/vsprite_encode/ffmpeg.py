"""Run ffmpeg and ffprobe. No process outlives the call that started it."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import IO, NamedTuple

from .errors import EncodeError
from .stopping import stop_deferred

LIBVPX = {"vp8": "libvpx", "vp9": "libvpx-vp9"}
INSTALL_HINT = "on Debian or Ubuntu: sudo apt install ffmpeg"
POLL_SECONDS = 0.1


class Job(NamedTuple):
    arguments: list[str]
    input: Path  # fed to standard input


def file_url(path: Path) -> str:
    """Keeps ffmpeg from reading a name as an option or a protocol."""
    return f"file:{path.absolute()}"


def _command(program: str, arguments: list[str]) -> list[str]:
    found = shutil.which(program)
    if not found:
        raise EncodeError(f"{program} is not on the PATH; install it ({INSTALL_HINT})")
    return [found, "-hide_banner", "-v", "error", *arguments]


def query(program: str, arguments: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(_command(program, arguments), stdin=subprocess.DEVNULL, capture_output=True,
                          encoding="utf-8", errors="replace")


def require_encoder(codec: str) -> None:
    result = query("ffmpeg", ["-encoders"])
    if result.returncode:
        raise EncodeError(f"{result.args[0]} does not run ({result.stderr.strip()[-300:]}); {INSTALL_HINT}")
    if not re.search(rf"\s{LIBVPX[codec]}\s", result.stdout):
        raise EncodeError(f"{result.args[0]} has no {LIBVPX[codec]} encoder; "
                          f"install an ffmpeg built with libvpx ({INSTALL_HINT})")


@contextmanager
def _running(arguments: list[str], source: IO[bytes] | int, task: str) -> Iterator[subprocess.Popen[bytes]]:
    with tempfile.TemporaryFile() as log:
        command = _command("ffmpeg", ["-nostdin", "-y", *arguments])
        with ExitStack() as stack:
            with stop_deferred():
                process = stack.enter_context(
                    subprocess.Popen(command, stdin=source, stdout=subprocess.PIPE, stderr=log))
                stack.callback(process.kill)
            yield process
            process.wait()
        if process.returncode:
            log.seek(0)
            said = "; ".join(log.read().decode(errors="replace").strip().splitlines()[-3:])
            raise EncodeError(f"ffmpeg failed while {task}: {said or f'exit status {process.returncode}'}")


def run_together(jobs: list[Job], task: str, on_progress: Callable[[float], None]) -> None:
    """Run the jobs side by side, reporting the share of their input that they have read."""
    total = sum(job.input.stat().st_size for job in jobs)
    with ExitStack() as stack:
        inputs = [stack.enter_context(job.input.open("rb")) for job in jobs]
        processes = [stack.enter_context(_running(job.arguments, file, task))
                     for job, file in zip(jobs, inputs)]
        for process in processes:
            while process.returncode is None:
                try:
                    process.wait(POLL_SECONDS)
                except subprocess.TimeoutExpired:
                    # A child shares its standard input's file position with us.
                    on_progress(sum(os.lseek(file.fileno(), 0, os.SEEK_CUR) for file in inputs) / total)


@cache
def _sync_option() -> str:
    """ffmpeg 5.1 renamed it."""
    return "-fps_mode" if "-fps_mode" in query("ffmpeg", ["-h", "long"]).stdout else "-vsync"


def decode(arguments: list[str], frame_bytes: int, task: str) -> Iterator[bytes]:
    """The raw frames of the input that `arguments` name, none dropped or repeated."""
    # Timestamps are replaced on the way in, since ffmpeg objects to uneven ones on the way out.
    output = [_sync_option(), "passthrough", "-f", "rawvideo", "-"]
    with _running(["-r", "1", *arguments, *output], subprocess.DEVNULL, task) as process:
        assert process.stdout
        while len(frame := process.stdout.read(frame_bytes)) == frame_bytes:
            yield frame
    if frame:
        raise EncodeError(f"ffmpeg gave a frame of an unexpected size while {task}")
