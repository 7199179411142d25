"""Run ffmpeg and ffprobe."""

from __future__ import annotations

import shutil
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path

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


def decode(arguments: list[str], frame_bytes: int, task: str) -> Iterator[bytes]:
    """The raw frames of the input that `arguments` name, none dropped or repeated."""
    # Timestamps are replaced on the way in, since ffmpeg objects to uneven ones on the way out.
    output = [_sync_option(), "passthrough", "-f", "rawvideo", "-"]
    command = _command("ffmpeg", ["-nostdin", "-y", "-r", "1", *arguments, *output])
    with running(command, subprocess.DEVNULL, task) as process:
        assert process.stdout
        while len(frame := process.stdout.read(frame_bytes)) == frame_bytes:
            yield frame
    if frame:
        raise EncodeError(f"ffmpeg gave a frame of an unexpected size while {task}")
