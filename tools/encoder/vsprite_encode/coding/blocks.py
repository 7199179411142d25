"""Take some blocks of a picture from an earlier one, where that saves bits or hides a key frame."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..base.model import Layout
from .planes import split_planes, stream_layouts

CLEAR_BLOCK, STILL_BLOCK = 32, 8

Mask = NDArray[np.bool_]


def _choose(mask: Mask, side: int, where_any: bytes, elsewhere: bytes, layout: Layout) -> bytes:
    """Takes each block from the first picture if the mask is true anywhere in it."""
    padded = np.pad(mask, [(0, -length % side) for length in mask.shape])
    bands = padded.reshape(-1, side, padded.shape[1]).any(axis=1)
    blocks = bands.reshape(len(bands), -1, side).any(axis=2)
    chosen = []
    for new, old, step in zip(split_planes(where_any, layout), split_planes(elsewhere, layout),
                              (side, *[side >> layout.subsampled] * 2)):
        rows, columns = new.shape
        chosen.append(np.where(blocks.repeat(step, 1).repeat(step, 0)[:rows, :columns], new, old).tobytes())
    return b"".join(chosen)


def keep_clear_blocks(picture: bytes, previous: bytes, alpha: bytes, layout: Layout) -> bytes:
    """Straight colour is spread over the whole picture. Where none of it shows, it need not change."""
    visible = split_planes(alpha, stream_layouts(layout)[1])[0] > 0
    return _choose(visible, CLEAR_BLOCK, picture, previous, layout)


def keep_still_blocks(picture: bytes, previous: bytes, decoded: bytes, layout: Layout) -> bytes:
    """Where nothing has changed since the `previous` picture, what was `decoded` of that."""
    luma, *chroma = (new != old for new,
                     old in zip(split_planes(picture, layout), split_planes(previous, layout)))
    step = 1 + layout.subsampled
    luma[::step, ::step] |= chroma[0] | chroma[1]
    return _choose(luma, STILL_BLOCK, picture, decoded, layout)
