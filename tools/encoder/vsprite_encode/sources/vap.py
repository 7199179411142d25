"""Unpack Tencent's VAP: an opaque video that holds colour and a matte, where its `vapc` box says."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from ..base.errors import EncodeError
from ..base.model import Places, Rectangle, Size
from ..options.values import coordinate, marker_name
from .boxes import find_boxes
from .reading import Scan, narrow


class Packing(NamedTuple):
    color: Rectangle
    matte: Rectangle
    size: Size  # of the effect
    video: Size  # which the rectangles count in
    slots: dict[int, Places]  # by frame: where an app puts a name or a portrait


def _slots(about: Any) -> dict[int, Places]:
    names = {str(source["srcId"]): str(source.get("srcTag") or "").strip("[] ") or f"slot {source['srcId']}"
             for source in about.get("src") or []}
    slots: dict[int, Places] = {}
    for frame in about.get("frame") or []:
        places = slots.setdefault(int(frame["i"]), {})
        for slot in frame["obj"]:
            x, y, width, height = (coordinate(str(number)) for number in slot["frame"])
            places["box", marker_name(names[str(slot["srcId"])])] = (x, y, abs(width), abs(height))
    return slots


def read_packing(path: Path) -> Packing | None:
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
        if any(min(x, y, width - 1, height - 1, video.width - x - width, video.height - y - height) < 0
               for x, y, width, height in (color, matte)) or not 0 < min(size) <= max(size) <= 4 * max(video):
            raise ValueError("its rectangles do not fit the video")
        return Packing(color, matte, size, video, _slots(about))
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError) as error:
        raise EncodeError(f"{path} is a VAP video with a damaged vapc box ({error}); export it again, or "
                          "pass --matte") from None


def unpack(scans: Iterable[Scan], packing: Packing) -> Iterator[Scan]:
    for frame, scan in enumerate(scans):
        pixels = narrow(scan.pixels)
        # Players count in shares of the picture, so a video that was scaled since still plays.
        across, down = (actual / stated for actual, stated in zip(Size.of(pixels), packing.video))

        def cut(channel: int, area: Rectangle) -> Any:
            x, y, width, height = area
            whole = Rectangle(round(x * across), round(y * down), max(round(width * across), 1),
                              max(round(height * down), 1))
            return np.asarray(Image.fromarray(pixels[..., channel][whole.window]).resize(packing.size,
                                                                                         Image.BILINEAR))

        planes = [*(cut(channel, packing.color) for channel in range(3)), cut(0, packing.matte)]
        yield replace(scan, pixels=np.dstack(planes), on_black=True, places=packing.slots.get(frame, {}))
