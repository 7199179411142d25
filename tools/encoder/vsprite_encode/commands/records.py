"""Remember what each clip of a batch was made from, so that it is made again only when that changes."""

from __future__ import annotations

import hashlib
import json
import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ..base.output import publish_bytes
from ..coding.vpx import find_program
from .job import Job

FOLDER_NAME = ".vsprite-batch"


def _digest(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


@cache
def _encoder_digests() -> list[str]:
    modules = sorted(Path(__file__).parents[1].rglob("*.py"))
    return [_digest(path) for path in [*modules, Path(find_program())]]


class Record:
    """It goes by contents, not by dates or places, which a checkout changes."""

    def __init__(self, job: Job, files: list[Path], top: Path, output_folder: Path) -> None:
        self._job = job
        self._path = output_folder / FOLDER_NAME / f"{job.output.relative_to(output_folder)}.json"
        settings = job.settings
        if isinstance(settings.matte, Path):
            settings = replace(settings, matte="apart")  # its files are among the inputs
        sounds = [audio._replace(file=os.path.relpath(audio.file, top)) if isinstance(audio.file, Path)
                  else audio for audio in settings.audio]
        settings = replace(settings, track=None, audio=sounds)  # likewise
        inputs = [(os.path.relpath(file, top), file.is_file() and _digest(file))
                  for file in dict.fromkeys(files)]
        self._inputs = hashlib.sha256(ascii((_encoder_digests(), settings, inputs)).encode()).hexdigest()

    def current_summary(self) -> dict[str, Any] | None:
        """None unless the clip is there, as it was made from these inputs."""
        try:
            kept = json.loads(self._path.read_bytes())
            if (kept["inputs"], kept["clip"]) == (self._inputs, _digest(self._job.output)):
                if not self._job.report or self._job.report.exists():
                    return {**kept["summary"], "output": str(self._job.output)}
        except (OSError, ValueError, KeyError, TypeError):
            pass
        return None

    def keep(self, summary: dict[str, Any]) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        kept = {"inputs": self._inputs, "clip": _digest(self._job.output), "summary": summary}
        publish_bytes(json.dumps(kept).encode(), self._path)
