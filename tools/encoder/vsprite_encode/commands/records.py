"""Remember how a clip was made, to know it again and to do no work twice."""

from __future__ import annotations

import json
import os
import time
from contextlib import suppress
from dataclasses import dataclass, field, fields
from itertools import islice
from pathlib import Path
from typing import Any

from ..base.errors import EncodeError
from ..base.model import Size
from ..base.output import publish_bytes, waiting_names
from .clip_file import Clip, read_clip, read_marks, with_marks
from .fingerprints import digest
from .marks import Marks
from .merging import History, are_same
from .subtitling import with_subtitles
from .summary import with_other_marks

FOLDER_NAME = ".vsprite-batch"
MAX_WAITING = 16
CACHED_SECONDS = 60 * 24 * 3600


@dataclass
class Made:
    """A clip as its source gave it, before any edit. Release 1.1 recorded only the first three."""

    clip: str  # its digest
    summary: dict[str, Any]
    inputs: str = ""  # their fingerprint, in a batch
    unmarked: str = ""  # the digest of the clip without marks or subtitles, which an edit leaves as it is
    pictures: str = ""  # their fingerprint
    subtitles: str = ""  # their digest
    report: str | None = None  # its digest
    warnings: list[str] = field(default_factory=list)
    coding_warnings: list[str] = field(default_factory=list)  # those that reading the source does not give
    seen: dict[str, Any] | None = None  # the marks that the last run left in it

    @property
    def canvas(self) -> Size:
        return Size(self.summary["width"], self.summary["height"])

    @property
    def history(self) -> History:
        return History(Marks.from_summary(self.summary), Marks.from_summary(self.seen or self.summary))

    def seen_summary(self, output: Path) -> dict[str, Any]:
        """Of the file that holds it, with its edits."""
        given, seen = self.history
        edited = not are_same(given, seen, self.canvas)
        return with_other_marks(self.summary, seen if edited else given, output.stat().st_size) | {
            "output": str(output), "edited": edited}

    def found_in(self, path: Path) -> Clip | None:
        """The clip there, if it is this one but for its marks."""
        with suppress(EncodeError, OSError):
            clip, marks = read_clip(path), self.history.given
            if self.unmarked:
                return clip if unmarked_digest(clip) == self.unmarked else None
            # Release 1.1's is known by undoing the edits. Its summary gives the centre for no pivot.
            if any(digest(with_marks(with_subtitles(clip, []), marks._replace(pivot=pivot))) == self.clip
                   for pivot in (None, marks.pivot)):
                return clip
        return None


def unmarked_digest(clip: Clip) -> str:
    return digest(with_marks(with_subtitles(clip, []), Marks([], [], [], None)))


def _parsed(kept: Any) -> Made | None:
    with suppress(KeyError, TypeError, AttributeError, ValueError):
        made = Made(**{each.name: kept[each.name] for each in fields(Made) if each.name in kept})
        return made if made.history and made.canvas else None
    return None


class Record:
    """`next` is a clip that is finished, and may not have taken the last one's place yet."""

    def __init__(self, path: Path, output: Path) -> None:
        self._path, self._output = path, output
        self.last: Made | None = None
        self.next: Made | None = None
        with suppress(OSError, ValueError, AttributeError):
            kept = json.loads(path.read_bytes())
            self.last, self.next = _parsed(kept), _parsed(kept.get("next"))

    def in_place(self) -> tuple[Made, Clip] | None:
        """None unless the output is a clip that was made here."""
        return next(((made, clip) for made in (self.next, self.last)
                     if made and (clip := made.found_in(self._output))), None)

    def waiting(self) -> list[tuple[Made, Clip]]:
        """Those that were kept beside the output since it was in use."""
        made = self.next
        paths = filter(os.path.lexists, islice(waiting_names(self._output), MAX_WAITING))
        return [(made, clip) for path in paths
                if made and (clip := made.found_in(path))
                and are_same(read_marks(clip), made.history.seen, made.canvas)]

    def keep(self, last: Made | None, following: Made | None = None) -> None:
        self.last, self.next = last, following
        kept = {**(vars(last) if last else {}), **({"next": vars(following)} if following else {})}
        self._path.parent.mkdir(parents=True, exist_ok=True)
        publish_bytes(json.dumps(kept).encode(), self._path)


def batch_record(output: Path, output_folder: Path) -> Record:
    return Record(output_folder / FOLDER_NAME / f"{output.relative_to(output_folder)}.json", output)


class CachedRecord(Record):
    """A single clip's only saves time, so it lies in the user's cache, and nothing fails without it."""

    def __init__(self, output: Path) -> None:
        cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
        self._folder = Path(cache or os.path.expanduser("~/.cache"), "vsprite-encode")
        super().__init__(self._folder / f"{digest([os.fsencode(os.path.realpath(output))])}.json", output)

    def keep(self, last: Made | None, following: Made | None = None) -> None:
        if not self._folder.is_absolute():  # the user has no home
            return
        with suppress(OSError, EncodeError):
            super().keep(last, following)
            for entry in os.scandir(self._folder) if not following else ():
                if entry.stat().st_mtime < time.time() - CACHED_SECONDS:
                    os.unlink(entry)
