"""Pack frames, each trimmed to its own bounds, into PNG pages, as a sprite sheet tool does.

The index starts with the numbers of pages and of frames. Then each frame has a line: its page, its place
on the page, its size, and its place on the canvas. A clear frame has a size of 0.
"""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from PIL import Image

MAX_PAGE_SIDE = 4096
GAP = 1  # keeps filtering away from the neighbours

Size = tuple[int, int]


@dataclass
class Packing:
    pages: list[Size]
    places: dict[int, tuple[int, int, int]]  # page, x and y, by frame

    @property
    def pixels(self) -> int:
        return sum(width * height for width, height in self.pages)


def pack_on_shelves(sizes: list[Size], page_width: int) -> Packing:
    """Tallest first; each shelf takes whatever still fits. Pages are cut to what they hold."""
    packing = Packing([(0, 0)], {})
    waiting = sorted(range(len(sizes)), key=lambda frame: -sizes[frame][1])
    y = 0
    while waiting:
        x, shelf_height = 0, sizes[waiting[0]][1]
        if y + shelf_height > MAX_PAGE_SIDE:
            packing.pages.append((0, 0))
            y = 0
        for frame in list(waiting):
            if x + sizes[frame][0] <= page_width:
                packing.places[frame] = (len(packing.pages) - 1, x, y)
                x += sizes[frame][0] + GAP
                waiting.remove(frame)
        packing.pages[-1] = (max(packing.pages[-1][0], x - GAP, 1), max(y + shelf_height, 1))
        y += shelf_height + GAP
    return packing


def write_sheets(frames: list[Image.Image], index: Path) -> None:
    boxes = [frame.getchannel("A").getbbox() or (0, 0, 0, 0) for frame in frames]
    sizes = [(right - left, bottom - top) for left, top, right, bottom in boxes]
    widths = range(max(width for width, _ in sizes), MAX_PAGE_SIDE + 1, 4)
    packing = min((pack_on_shelves(sizes, width) for width in widths),
                  key=lambda candidate: candidate.pixels)
    pages = [Image.new("RGBA", size) for size in packing.pages]
    lines = [f"{len(pages)} {len(frames)}"]
    for number, (frame, box, size) in enumerate(zip(frames, boxes, sizes)):
        page, x, y = packing.places[number]
        pages[page].paste(frame.crop(box), (x, y))
        lines.append(" ".join(map(str, (page, x, y, *size, *box[:2]))))
    for number, image in enumerate(pages):
        image.save(f"{index}.{number}.png")
    index.write_text("\n".join(lines) + "\n", encoding="ascii")
