"""Turn frames into the pictures that look most like them when played (vpx/prepare.c)."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from ..base.model import Layout, Pixels
from .program import serving

Pictures = list[bytes]  # of colour and, if there is any, of alpha
Prepare = Callable[[Pixels], Pictures]  # from a frame as Footage.pixels has it


def stream_layouts(layout: Layout) -> list[Layout]:
    """Of colour and, if there is any, of alpha: the Y plane of a 4:2:0 picture that is grey or has masks."""
    return [layout] + [replace(layout, subsampled=True, full_range=False, rgb=False)] * layout.has_alpha


@contextmanager
def preparing(layout: Layout) -> Iterator[Prepare]:
    alpha_bytes = math.prod(layout.size) * layout.has_alpha
    grey = b"\x80" * (stream_layouts(layout)[-1].color_bytes - alpha_bytes)
    with serving("prepare", layout) as ask:
        def prepare(frame: Pixels) -> Pictures:
            planes = ask([frame.data], layout.color_bytes + alpha_bytes)
            return [planes[:-alpha_bytes], planes[-alpha_bytes:] + grey] if alpha_bytes else [planes]

        yield prepare


def split_planes(picture: bytes, layout: Layout) -> list[Pixels]:
    samples = np.frombuffer(picture, np.uint8)
    luma_bytes = layout.size.width * layout.size.height
    return [samples[:luma_bytes].reshape(layout.size[::-1]),
            *samples[luma_bytes:].reshape(2, *layout.chroma_size[::-1])]
