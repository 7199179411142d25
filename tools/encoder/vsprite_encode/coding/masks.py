"""Put a clip's masks into the Cb and Cr planes of its alpha stream (vpx/mask.c), and measure them there."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from ..base.model import Description, Layout, Pixels, Size
from .footage import Footage
from .planes import Pictures, preparing, split_planes, stream_layouts
from .playback import Difference
from .program import serving

PATCH_SIDE = 4  # samples; the codec's noise averages out over it, and a part that it left behind does not


@contextmanager
def preparing_frames(footage: Footage, clip: Description) -> Iterator[Callable[[int], Pictures]]:
    """Gives each stream's picture of a frame, with the masks."""
    with preparing(clip.layout) as prepare, fitting(footage, clip) as fit:
        def pictures_of(frame: int) -> Pictures:
            pictures = prepare(footage.pixels(frame, clip.trim))
            if planes := b"".join(plane.tobytes() for plane in fit(frame)):
                start = math.prod(clip.layout.size)
                pictures[1] = pictures[1][:start] + planes + pictures[1][start + len(planes):]
            return pictures

        yield pictures_of


@contextmanager
def fitting(footage: Footage, clip: Description) -> Iterator[Callable[[int], list[Pixels]]]:
    """Gives a frame's masks as they are to be stored."""
    if not clip.layout.masks:
        yield lambda _: []
        return
    width, height = stream_layouts(clip.layout)[1].chroma_size
    with serving("fit_mask", clip.layout) as ask:
        yield lambda frame: [np.frombuffer(ask([mask.tobytes()], width * height), np.uint8).reshape(-1, width)
                             for mask in footage.masks(frame, clip.trim)]


@dataclass
class MaskErrors:
    """What the codec did to one mask."""

    total: Difference = Difference()  # its visible samples are those that have alpha or are not black
    worst_patch: float = 0  # the most levels by which a patch is off on average
    worst_frame: int = 0

    def add(self, frame: int, wanted: Pixels, decoded: Pixels, alpha: Pixels) -> None:
        errors = decoded.astype(np.float32) - wanted
        counted = int(np.count_nonzero(wanted | alpha[::2, ::2]))
        self.total += Difference(float(np.square(errors).sum(dtype=float)), counted, errors.size - counted)
        errors = np.pad(errors, [(0, -side % PATCH_SIDE) for side in errors.shape])
        across, down = (side // PATCH_SIDE for side in Size.of(errors))
        patch = float(abs(errors.reshape(down, PATCH_SIDE, across, PATCH_SIDE).mean(axis=(1, 3))).max())
        if patch > self.worst_patch:
            self.worst_patch, self.worst_frame = patch, frame


def tally_masks(errors: dict[str, MaskErrors], frame: int, wanted: list[Pixels], picture: bytes,
                layout: Layout) -> None:
    """`picture` is the alpha stream's, as it was decoded."""
    alpha, *planes = split_planes(picture, stream_layouts(layout)[1])
    for name, own, decoded in zip(layout.masks, wanted, planes):
        errors.setdefault(name, MaskErrors()).add(frame, own, decoded, alpha)
