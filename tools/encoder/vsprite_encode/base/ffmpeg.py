"""Run ffmpeg and ffprobe."""

from __future__ import annotations

import re
import shutil
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import EncodeError
from .process import running

LIBVPX = {"vp8": "libvpx", "vp9": "libvpx-vp9"}
INSTALL_HINT = "on Debian or Ubuntu: sudo apt install ffmpeg"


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


@cache
def _sync_option() -> str:
    """ffmpeg 5.1 renamed it."""
    return "-fps_mode" if "-fps_mode" in query("ffmpeg", ["-h", "long"]).stdout else "-vsync"


def output(arguments: list[str], task: str) -> bytes:
    with running(_command("ffmpeg", ["-nostdin", *arguments]), subprocess.DEVNULL, task) as process:
        assert process.stdout
        return process.stdout.read()


def pictures(arguments: list[str], task: str) -> Iterator[NDArray[Any]]:
    """Rows of RGBA for each frame, none dropped or repeated. ffprobe may not know their size."""
    # Timestamps are replaced on the way in, since ffmpeg objects to uneven ones on the way out.
    output = [_sync_option(), "passthrough", "-c:v", "pam", "-f", "image2pipe", "-"]
    command = _command("ffmpeg", ["-nostdin", "-r", "1", *arguments, *output])
    with running(command, subprocess.DEVNULL, task) as process:
        assert process.stdout
        header = b""
        while line := process.stdout.readline():
            header += line
            if line == b"ENDHDR\n":
                width, height, depth, top = map(int, re.findall(rb" (\d+)\n", header))
                samples = np.empty((height, width, depth), ">u2" if top > 255 else "u1")
                data = process.stdout.read(samples.nbytes)
                if len(data) < samples.nbytes:
                    break
                yield np.frombuffer(data, samples.dtype).reshape(samples.shape)
                header = b""
    if header:
        raise EncodeError(f"ffmpeg stopped within a frame while {task}")
