"""Encode and decode one stream's pictures, through the program vsprite-vpx."""

from __future__ import annotations

import os
import struct
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from ..base.errors import EncodeError
from ..base.model import Layout
from ..base.process import running
from ..container import bitstream
from .cost import tile_columns
from .program import command
from .recipe import Recipe

PACKET_SIZE = struct.Struct("<I")
POLL_SECONDS = 0.1
# Fewer pictures than this leave libvpx no room for a hidden frame.
MIN_PICTURES_TO_HIDE = 8
EASED_PICTURES = 3  # as in vpx/codec.c
SPEED, LOSSLESS_SPEED, FAST_SPEED = 1, 2, 6  # libvpx's cpu-used


def decode(packets: Iterable[bytes], layout: Layout, scratch: Path) -> Iterator[bytes]:
    """Each packet's planes, as a player will get them."""
    with tempfile.TemporaryFile(dir=scratch) as file:
        file.writelines(PACKET_SIZE.pack(len(packet)) + packet for packet in packets)
        file.seek(0)
        with running(command("decode", layout), file, "decoding its own output") as process:
            assert process.stdout
            while len(picture := process.stdout.read(layout.color_bytes)) == layout.color_bytes:
                yield picture


class Run:
    """Pictures from a key frame up to the next: gathered, encoded, then read back as one packet a frame."""

    def __init__(self, path: Path, layout: Layout, recipe: Recipe) -> None:
        self.layout, self.recipe = layout, recipe
        self.pictures_path, self.packets_path = path.with_suffix(".yuv"), path.with_suffix(".vpx")
        self.last_picture = b""
        self._showings: list[int] = []  # of each picture
        self._replaced: dict[int, bytes] = {}  # pictures as they were added
        self._ease_from = 0
        self.pictures_path.write_bytes(b"")

    def __len__(self) -> int:
        return len(self._showings)

    def add(self, picture: bytes) -> None:
        # Lean clips and VP8 cannot show a frame again, so libvpx gets their held frames too.
        if picture == self.last_picture and self.layout.codec == "vp9" and not self.recipe.lean:
            self._showings[-1] += 1
            return
        with self.pictures_path.open("ab") as file:
            file.write(picture)
        self._showings.append(1)
        self.last_picture = picture

    def keep(self, frames: int) -> None:
        """Forgets all but the first frames of a run that has been encoded."""
        if frames < sum(self._showings):
            self._showings = [min(showings, frames - start) for showings, start in
                              zip(self._showings, accumulate(self._showings, initial=0)) if start < frames]
            self.last_picture, self._ease_from = self.picture(-1), 0

    @property
    def is_eased(self) -> bool:
        return self._ease_from > 0

    @property
    def hides_frames(self) -> bool:
        return self.recipe.hidden_frames and len(self) >= MIN_PICTURES_TO_HIDE

    def command(self) -> list[str]:
        recipe = replace(self.recipe, hidden_frames=self.hides_frames)
        # VP8's levels are coarser.
        key, level, last = (at * 2 // 3 if self.layout.codec == "vp8" else at for at in recipe.levels())
        speed = LOSSLESS_SPEED if recipe.quality is None else FAST_SPEED if recipe.fast else SPEED
        return command("encode", self.layout, key_level=key, level=level, last_level=last,
                       ease_from=self._ease_from, speed=speed, real_time=recipe.fast,
                       hidden_frames=recipe.hidden_frames,
                       tile_columns_log2=tile_columns(self.layout).bit_length() - 1)

    def picture(self, index: int) -> bytes:
        """It counts pictures, not frames, and from the end if it is negative."""
        with self.pictures_path.open("rb") as file:
            file.seek(index % len(self) * self.layout.color_bytes)
            return file.read(self.layout.color_bytes)

    def replace_picture(self, index: int, picture: bytes) -> None:
        self._replaced.setdefault(index, self.picture(index))
        with self.pictures_path.open("r+b") as file:
            file.seek(index * self.layout.color_bytes)
            file.write(picture)

    def ease_end(self, change: Callable[[bytes], bytes]) -> None:
        """Changes the last pictures, and codes them ever more finely so that the change comes through."""
        self._ease_from = len(self) - EASED_PICTURES
        for index in range(self._ease_from, len(self)):
            self.replace_picture(index, change(self.picture(index)))

    def pictures(self) -> Iterator[bytes]:
        """Each frame's planes, as they were added."""
        with self.pictures_path.open("rb") as file:
            for index, showings in enumerate(self._showings):
                yield from [self._replaced.get(index, file.read(self.layout.color_bytes))] * showings

    def packets(self) -> Iterator[bytes]:
        with self.packets_path.open("rb") as file:
            for count, showings in enumerate(self._showings):
                if not (size := file.read(PACKET_SIZE.size)):
                    raise EncodeError(f"libvpx returned {count} frames for {len(self)}")
                yield (packet := file.read(*PACKET_SIZE.unpack(size)))
                if showings > 1:
                    yield from [bitstream.repeat_packet(packet)] * (showings - 1)

    def decoded(self) -> Iterator[bytes]:
        return decode(self.packets(), self.layout, self.packets_path.parent)


def encode_runs(runs: list[Run], on_progress: Callable[[float], None]) -> None:
    """Side by side, reporting the share of their pictures that has been read."""
    total = sum(run.pictures_path.stat().st_size for run in runs)
    with ExitStack() as stack:
        inputs = [stack.enter_context(run.pictures_path.open("rb")) for run in runs]
        outputs = [stack.enter_context(run.packets_path.open("wb")) for run in runs]
        processes = [stack.enter_context(running(run.command(), source, "encoding", output))
                     for run, source, output in zip(runs, inputs, outputs)]
        for process in processes:
            while process.returncode is None:
                try:
                    process.wait(POLL_SECONDS)
                except subprocess.TimeoutExpired:
                    # A child shares its standard input's file position with us.
                    on_progress(sum(os.lseek(file.fileno(), 0, os.SEEK_CUR) for file in inputs) / total)
