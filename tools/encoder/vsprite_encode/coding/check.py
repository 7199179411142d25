"""Decode a finished clip and hold it against its source."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import numpy as np

from ..base.console import Console
from ..base.errors import EncodeError
from ..base.model import Description
from ..container import bitstream
from ..container.webm import read_packets
from .footage import Footage
from .masks import MaskErrors, fitting, tally_masks
from .planes import stream_layouts
from .playback import Bias, Difference, View, showing
from .retouch import premultiply
from .vpx import decode

# Below this, anyone would see the damage.
POOR_PSNR = 20
# A flat colour that is this many levels off no longer matches the art around the sprite.
VISIBLE_BIAS = 4
# A patch of a mask that is this many levels off shows as a blot.
VISIBLE_PATCH = 24


@dataclass(frozen=True)
class Findings:
    total: Difference
    worst_frame: int
    worst: Difference
    bias: Bias
    masks: dict[str, MaskErrors]

    @property
    def damage(self) -> list[str]:
        """What anyone would see."""
        found = []
        if self.total.psnr < POOR_PSNR:
            found.append(f"these settings make a poor likeness, at {self.total.psnr:.1f} dB; look at it with "
                         "--report, and try --chroma 444, a higher --quality or --lossless")
        if self.bias.levels > VISIBLE_BIAS:
            found.append(f"with these settings, areas of the colour {self.bias.source} come back as "
                         f"{self.bias.shown}, in premultiplied RGBA; try a higher --quality")
        found += [f"with these settings, a part of the mask {name!r} is {errors.worst_patch:.0f} levels off "
                  f"at frame {errors.worst_frame}; try a higher --quality or --alpha-quality"
                  for name, errors in self.masks.items() if errors.worst_patch > VISIBLE_PATCH]
        return found


def _failure(what: str) -> EncodeError:
    return EncodeError(f"the clip failed its check, so it was not written: {what}")


def play(path: Path, clip: Description, footage: Footage,
         draws: bool = False) -> Iterator[tuple[View, Sequence[bytes]]]:
    """Each frame of the file as the library shows it, with each stream's picture."""
    streams = [decode(read_packets(path, alpha=stream > 0), layout, path.parent)
               for stream, layout in enumerate(stream_layouts(clip.layout))]
    count = 0
    with showing(clip.layout, clip.snap, draws) as show:
        for count, pictures in enumerate(zip_longest(*streams), 1):
            if None in pictures:
                raise _failure("its colour and alpha streams differ in length")
            if count > len(footage):
                raise _failure(f"it has more than the source's {len(footage)} frames")
            yield show(footage.source(count - 1, clip.trim), pictures), pictures
    if count < len(footage):
        raise _failure(f"it has {count} of the source's {len(footage)} frames")


def check_key_frames(path: Path, clip: Description) -> None:
    for alpha in {False, clip.layout.has_alpha}:
        keys = {frame for frame, packet in enumerate(read_packets(path, alpha))
                if bitstream.read_header(packet, clip.layout.codec).is_key}
        if missing := set(clip.key_frames) - keys:
            raise _failure(f"its {'alpha' if alpha else 'colour'} stream has no key frame at {min(missing)}")


def check_pictures(path: Path, clip: Description, footage: Footage, lossless: bool,
                   console: Console) -> Findings:
    total, worst_frame, worst = Difference(), 0, Difference()
    masks: dict[str, MaskErrors] = {}
    with fitting(footage, clip) as fit:
        for frame, (view, pictures) in enumerate(play(path, clip, footage, draws=lossless)):
            console.progress("checking", frame, len(footage))
            if clip.layout.masks:
                tally_masks(masks, frame, fit(frame), pictures[1], clip.layout)
            if lossless:
                source = premultiply(footage.source(frame, clip.trim))
                if (abs(np.moveaxis(view.drawing, 2, 0) - source).max() > 0.5
                        or any(errors.total.squared_error for errors in masks.values())):
                    raise _failure(f"frame {frame} is not lossless")
            total += view.difference
            if view.difference.psnr < worst.psnr:
                worst_frame, worst = frame, view.difference
    return Findings(total, worst_frame, worst, view.bias, masks)
