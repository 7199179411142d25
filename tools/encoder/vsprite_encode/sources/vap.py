"""Unpack Tencent's VAP: an opaque video that holds colour, a matte and masks, where its `vapc` box says."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from ..base.errors import EncodeError
from ..base.model import Rectangle, Size
from .boxes import find_boxes
from .reading import Reading, Scan, narrow
from .vap_slots import Covers, Slot, read_slots


class Packing(NamedTuple):
    color: Rectangle
    matte: Rectangle
    size: Size  # of the effect
    video: Size  # which the rectangles count in
    slots: dict[int, list[Slot]]  # by frame: where an app puts a name or a portrait


def read_packing(path: Path, reading: Reading) -> Packing | None:
    with path.open("rb") as file:
        body = next(find_boxes(file, [(b"vapc", 0)]), None)
    if body is None:
        return None
    try:
        about = json.loads(body.rstrip(b"\0"))
        info = about["info"]
        color, matte = (Rectangle(*map(int, info[key])) for key in ("rgbFrame", "aFrame"))
        video = Size(int(info["videoW"]), int(info["videoH"]))
        size = Size(int(info.get("w", color.width)), int(info.get("h", color.height)))
        slots = read_slots(about, path, reading)
        each = [slot for own in slots.values() for slot in own]
        sides = [*size, *(side for slot in each for side in slot.area.size)]
        if any(min(x, y, width - 1, height - 1, video.width - x - width, video.height - y - height) < 0
               for x, y, width, height in (color, matte, *(slot.mask for slot in each if slot.mask))
               ) or not 0 < min(sides) <= max(sides) <= 4 * max(video):
            raise ValueError("its rectangles do not fit the video")
        return Packing(color, matte, size, video, slots)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError) as error:
        raise EncodeError(f"{path} is a VAP video with a damaged vapc box ({error}); export it again, or "
                          "pass --matte") from None


def unpack(scans: Iterable[Scan], packing: Packing, path: Path, reading: Reading) -> Iterator[Scan]:
    covers = Covers(packing.slots, packing.size, len(reading.settings.mask_names),
                    partial(reading.warn, path))
    for frame, scan in enumerate(scans):
        pixels = narrow(scan.pixels)
        # Players count in shares of the picture, so a video that was scaled since still plays.
        across, down = (actual / stated for actual, stated in zip(Size.of(pixels), packing.video))

        def cut(channel: int, area: Rectangle, size: Size = packing.size, turns: int = 0) -> Any:
            x, y, width, height = area
            whole = Rectangle(min(round(x * across), pixels.shape[1] - 1),
                              min(round(y * down), pixels.shape[0] - 1),
                              max(round(width * across), 1), max(round(height * down), 1))
            part = np.rot90(pixels[..., channel][whole.window], turns)
            return np.asarray(Image.fromarray(part).resize(size, Image.BILINEAR))

        def read_mask(slot: Slot) -> Any:
            assert slot.mask
            return cut(0, slot.mask, slot.area.size, -slot.is_turned)

        planes = [*(cut(channel, packing.color) for channel in range(3)), cut(0, packing.matte)]
        places, masks = covers.frame(frame, read_mask)
        yield replace(scan, pixels=np.dstack(planes), on_black=True, places=places, masks=masks,
                      mask_names=covers.names)
