"""Find the crop and the pose that a video's container asks for. Only a recent ffmpeg tells of them."""

from __future__ import annotations

import struct
from fractions import Fraction
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.model import Size
from ..container import ebml
from ..container.webm import SEGMENT, TRACK_ENTRY, TRACKS, VIDEO
from .boxes import Step, find_boxes

CROP_LEFT, CROP_TOP, CROP_RIGHT, CROP_BOTTOM = 0x54CC, 0x54BB, 0x54DD, 0x54AA
DISPLAY_WIDTH, DISPLAY_HEIGHT = 0x54B0, 0x54BA
PROJECTION, PROJECTION_TYPE, YAW, PITCH, ROLL = 0x7670, 0x7671, 0x7673, 0x7674, 0x7675
CLEAN_APERTURE: list[Step] = [(b"moov", 0), (b"trak", 0), (b"mdia", 0), (b"minf", 0), (b"stbl", 0),
                              (b"stsd", 8), (None, 78), (b"clap", 0)]


class Margins(NamedTuple):
    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0
    display_aspect: Fraction | None = None  # of what is left, if the container says

    def leave(self, size: Size) -> Size:
        return Size(size.width - self.left - self.right, size.height - self.top - self.bottom)


class Pose(NamedTuple):
    mirrored: bool = False
    flipped: bool = False  # upside down
    turns: int = 0  # quarter turns counter-clockwise, after those

    def apply(self, rows: NDArray[Any]) -> NDArray[Any]:
        return np.rot90(rows[::-1 if self.flipped else 1, ::-1 if self.mirrored else 1], self.turns)

    def turn_vector(self, right: Any, up: Any) -> tuple[Any, Any]:
        """Where a direction in the stored picture points afterwards."""
        right, up = -right if self.mirrored else right, -up if self.flipped else up
        for _ in range(self.turns):
            right, up = -up, right
        return right, up


def pose_of_matrix(text: str) -> Pose:
    """From ffprobe's listing of a display matrix, whose rows say where right and down go."""
    rows = [[int(np.sign(int(number))) for number in line.split()[1:3]] for line in text.strip().split("\n")]
    poses = (Pose(mirrored, False, turns) for mirrored in (False, True) for turns in range(4))
    return next((pose for pose in poses if rows[:2] == [
        [right, -up] for right, up in (pose.turn_vector(1, 0), pose.turn_vector(0, -1))]), Pose())


def read_margins(path: Path, format_name: str, size: Size) -> Margins:
    """None of them if the container is too damaged to say: ffmpeg judges that."""
    try:
        with path.open("rb") as file:
            if format_name.startswith("matroska"):
                return _pixel_crop(file)
            return _clean_aperture(file, size) if format_name.startswith("mov") else Margins()
    except (ValueError, struct.error, ZeroDivisionError):
        return Margins()


def _video_element(file: BinaryIO) -> dict[int, bytes]:
    leaves = ebml.read_leaves(file, {SEGMENT, TRACKS, TRACK_ENTRY})
    return next((dict(ebml.children(body)) for identifier, body in leaves if identifier == VIDEO), {})


def _pixel_crop(file: BinaryIO) -> Margins:
    video = _video_element(file)
    left, top, right, bottom, width, height = (int.from_bytes(video.get(child, b""), "big") for child in (
        CROP_LEFT, CROP_TOP, CROP_RIGHT, CROP_BOTTOM, DISPLAY_WIDTH, DISPLAY_HEIGHT))
    return Margins(left, top, right, bottom, Fraction(width, height) if width and height else None)


def read_pose(path: Path) -> Pose:
    """Of a Matroska file's flat projection."""
    try:
        with path.open("rb") as file:
            fields = dict(ebml.children(_video_element(file).get(PROJECTION, b"")))
        yaw, pitch, roll = (round(struct.unpack(">d" if len(data) == 8 else ">f", data)[0] / 90) % 4
                            for data in (fields.get(child) or bytes(4) for child in (YAW, PITCH, ROLL)))
    except (ValueError, OverflowError, struct.error):
        return Pose()
    return Pose() if any(fields.get(PROJECTION_TYPE, b"")) else Pose(yaw == 2, pitch == 2, roll)


def _clean_aperture(file: BinaryIO, size: Size) -> Margins:
    for body in find_boxes(file, CLEAN_APERTURE):
        terms = struct.unpack_from(">4I4i", body)
        width, height, across, down = (Fraction(*terms[at:at + 2]) for at in range(0, 8, 2))
        left, top = int((size.width - width) / 2 + across), int((size.height - height) / 2 + down)
        return Margins(left, top, size.width - left - int(width), size.height - top - int(height))
    return Margins()
