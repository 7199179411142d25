"""A model of what a clip costs the game. It reads no clock, so that the same input gives the same bytes.

docs/encoding.md says how the constants were measured.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from ..base.model import Layout
from .recipe import Recipe

# Nanoseconds in libvpx. Predicting a sample costs the same whether or not it is clear.
SAMPLE_NS, BYTE_NS, LOOP_FILTER_SAMPLE_NS = 0.5, 88, 0.4
HIDDEN_FRAMES_SAMPLE_NS = 0.1  # the hidden frames themselves, and predicting from two pictures
LEAN_BUFFERS, HIDDEN_FRAMES_BUFFERS, BUFFER_BORDER = 2, 4, 32
STATE_BYTES, STATE_BYTES_A_PIXEL = 200_000, 1.4
# A tenth less decoding time is worth a fifth more bytes, or a sixth more memory.
TIME_WEIGHT, MEMORY_WEIGHT = 2, 1.3
# One core plays a narrower clip with ease, and each further thread would take memory.
WIDE, MIN_TILE_WIDTH = 1024, 320


@dataclass(frozen=True)
class Cost:
    """Of one stream, or the sum of a clip's."""

    frame_bytes: float = 0  # in the file, for the mean frame
    frame_ns: float = 0
    memory_bytes: float = 0  # of one player's buffers and decoders

    def __add__(self, other: Cost) -> Cost:
        return Cost(self.frame_bytes + other.frame_bytes, self.frame_ns + other.frame_ns,
                    self.memory_bytes + other.memory_bytes)

    @property
    def price(self) -> float:
        """All three as one number, in which only ratios count."""
        return float(self.frame_bytes * self.frame_ns**TIME_WEIGHT * self.memory_bytes**MEMORY_WEIGHT)


def stream_cost(layout: Layout, recipe: Recipe, frame_bytes: float, coded_share: float = 1) -> Cost:
    """`coded_share` of the frames are decoded; the others show a picture again."""
    pixels = math.prod(layout.size)
    samples_a_pixel = layout.color_bytes / pixels
    filters = layout.codec == "vp8"  # in VP9 the filter is off: it saves a few bytes in a hundred
    sample_ns = SAMPLE_NS + filters * LOOP_FILTER_SAMPLE_NS + recipe.hidden_frames * HIDDEN_FRAMES_SAMPLE_NS
    buffers = HIDDEN_FRAMES_BUFFERS if recipe.hidden_frames or layout.codec == "vp8" else LEAN_BUFFERS
    buffer_bytes = samples_a_pixel * math.prod(side + 2 * BUFFER_BORDER for side in layout.size)
    return Cost(frame_bytes, coded_share * layout.color_bytes * sample_ns + frame_bytes * BYTE_NS,
                buffers * buffer_bytes + STATE_BYTES + STATE_BYTES_A_PIXEL * pixels)


def tile_columns(layout: Layout) -> int:
    """How many threads can share the decoding of one picture. It is a power of two."""
    if layout.codec == "vp8" or layout.size.width < WIDE:
        return 1
    return 1 << (layout.size.width // MIN_TILE_WIDTH).bit_length() - 1
