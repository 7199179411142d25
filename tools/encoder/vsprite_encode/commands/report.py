"""Draw the source, the result and their difference side by side."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from ..base.model import Samples
from ..coding.attempts import Outcome
from ..coding.check import play
from ..coding.footage import Footage
from ..coding.retouch import premultiply

SAMPLED_FRAMES = 3
DIFFERENCE_GAIN = 8
MIN_PANEL_SIDE = 200
MARGIN, CAPTION_HEIGHT, CHECKER = 8, 18, 12
BACKGROUND = (32, 32, 36)


def is_report(path: Path) -> bool:
    """By the margins around its three columns."""
    try:
        with Image.open(path, formats=["PNG"]) as picture:
            across, spare = divmod(picture.width - MARGIN, 3)
            if picture.mode != "RGB" or spare or across < MIN_PANEL_SIDE + MARGIN:
                return False
            margins = np.asarray(picture)[:, np.arange(picture.width) % across < MARGIN]
            return bool((margins == BACKGROUND).all())
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return False


def _over_checkerboard(picture: Samples) -> Samples:
    rows, columns = np.indices(picture.shape[1:]) // CHECKER
    board = (96 + 64 * ((rows + columns) % 2)).astype(np.float32)
    result: Samples = picture[:3] + board * (1 - picture[3] / 255)
    return result


def _panels(source: Samples, shown: Samples) -> list[Image.Image]:
    zoom = max(MIN_PANEL_SIDE // max(source.shape[1:]), 1)
    source, shown = (picture.repeat(zoom, axis=1).repeat(zoom, axis=2) for picture in (source, shown))
    error = shown - source
    difference = np.maximum(abs(error[:3]), abs(error[:3] - error[3])) * DIFFERENCE_GAIN
    return [Image.fromarray(np.moveaxis(panel, 0, 2).round().clip(0, 255).astype(np.uint8))
            for panel in (_over_checkerboard(source), _over_checkerboard(shown), difference)]


def draw_report(path: Path, outcome: Outcome, footage: Footage) -> None:
    """One row for the worst frame, then rows for frames spread through the clip."""
    worst = outcome.findings.worst_frame
    spread = [len(footage) * (2 * row + 1) // (2 * SAMPLED_FRAMES) for row in range(SAMPLED_FRAMES)]
    frames = list(dict.fromkeys([worst, *spread]))
    rows = {}
    for frame, (view, _) in enumerate(play(outcome.path, outcome.clip, footage, draws=True)):
        if frame in frames:
            source = premultiply(footage.source(frame, outcome.clip.trim))
            shown = np.moveaxis(view.drawing, 2, 0).astype(np.float32)
            captions = [f"source, frame {frame}{' (the worst)' * (frame == worst)}",
                        f"result, {view.difference.psnr:.1f} dB", f"difference x {DIFFERENCE_GAIN}"]
            rows[frame] = list(zip(captions, _panels(source, shown)))
    width, height = rows[worst][0][1].size
    across, down = max(width, MIN_PANEL_SIDE) + MARGIN, height + CAPTION_HEIGHT + MARGIN
    sheet = Image.new("RGB", (3 * across + MARGIN, len(frames) * down + MARGIN), BACKGROUND)
    for row, frame in enumerate(frames):
        for column, (caption, panel) in enumerate(rows[frame]):
            x, y = MARGIN + column * across, MARGIN + row * down
            ImageDraw.Draw(sheet).text((x, y + 2), caption, fill="white")
            sheet.paste(panel, (x, y + CAPTION_HEIGHT))
    sheet.save(path, "PNG")
