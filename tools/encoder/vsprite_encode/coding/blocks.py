"""Take some blocks of a picture from an earlier one, where that saves bits or hides a key frame."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..base.model import Layout, Pixels
from .planes import split_planes

CLEAR_BLOCK, STILL_BLOCK = 32, 8

Mask = NDArray[np.bool_]


def _any_in_blocks(mask: Mask, side: int) -> Mask:
    """Spreads each true value over its block."""
    rows, columns = mask.shape
    blocks = np.logical_or.reduceat(np.logical_or.reduceat(mask, range(0, rows, side), 0),
                                    range(0, columns, side), 1)
    spread: Mask = blocks.repeat(side, 0)[:rows].repeat(side, 1)[:, :columns]
    return spread


def _choose(mask: Mask, where_true: bytes, elsewhere: bytes, layout: Layout) -> bytes:
    chroma = mask[::2, ::2] if layout.subsampled else mask
    return b"".join(np.where(*planes).tobytes() for planes in zip(
        (mask, chroma, chroma), split_planes(where_true, layout), split_planes(elsewhere, layout)))


def keep_clear_blocks(picture: bytes, previous: bytes, alpha: Pixels, layout: Layout) -> bytes:
    """Straight colour is spread over the whole picture. Where none of it shows, it need not change."""
    if layout.enlarged:
        return picture
    return _choose(_any_in_blocks(alpha > 0, CLEAR_BLOCK), picture, previous, layout)


def keep_still_blocks(picture: bytes, previous: bytes, decoded: bytes, layout: Layout) -> bytes:
    """Where nothing has changed since the `previous` picture, what was `decoded` of that."""
    luma, *chroma = (new != old for new,
                     old in zip(split_planes(picture, layout), split_planes(previous, layout)))
    step = 1 + layout.subsampled
    luma[::step, ::step] |= chroma[0] | chroma[1]
    return _choose(_any_in_blocks(luma, STILL_BLOCK), picture, decoded, layout)
