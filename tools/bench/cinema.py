"""A large clip with alpha, from the two reference animations: soft fire behind sharp creatures."""

from __future__ import annotations

import itertools

from PIL import Image
from vsprite_art import workloads

FIRST_FIRE = 8  # from this frame on, `attack` covers much of its canvas
ROW_HEIGHT, CLEAR_ROWS = 540, 60  # of the creatures; and what is cut from above each
PHASE_STEP = 7


def cinema(size: tuple[int, int], count: int) -> list[Image.Image]:
    """The fire is enlarged. The creatures keep their own pixels, so a larger picture has more of them, each
    at another phase."""
    places = list(itertools.product(range(0, size[0], workloads.WIDTH), range(0, size[1], ROW_HEIGHT)))
    creatures = list(itertools.islice(workloads.creature(), count + PHASE_STEP * (len(places) - 1)))
    frames = []
    for number, fire in enumerate(itertools.islice(workloads.attack(), FIRST_FIRE, FIRST_FIRE + count)):
        frame = fire.convert("RGBa").resize(size, Image.BICUBIC).convert("RGBA")
        for turn, place in enumerate(places):
            creature = creatures[(number + PHASE_STEP * turn) % len(creatures)]
            frame.alpha_composite(creature, place, (0, CLEAR_ROWS))
        frames.append(frame)
    return frames
