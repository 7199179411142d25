"""A large clip with alpha, from the two reference animations: soft fire behind sharp creatures."""

from __future__ import annotations

import itertools

from PIL import Image
from vsprite_art import workloads

FULL_FIRE = range(8, 54)  # the frames of `attack` in which it covers much of its canvas


def cinema(size: tuple[int, int], count: int) -> list[Image.Image]:
    """The fire is enlarged, and plays to and fro. The creatures keep their own pixels, so a larger picture
    has more of them, each at another phase."""
    fire = list(itertools.islice(workloads.attack(), FULL_FIRE.start, FULL_FIRE.start + count))
    fire = fire[:len(FULL_FIRE)]
    places = list(itertools.product(range(0, size[0], workloads.WIDTH), range(0, size[1], 540)))
    creatures = list(itertools.islice(workloads.creature(), count + 7 * (len(places) - 1)))
    frames = []
    for number, backdrop in zip(range(count), itertools.cycle(fire + fire[-2:0:-1])):
        frame = backdrop.convert("RGBa").resize(size, Image.BICUBIC).convert("RGBA")
        for phase, place in enumerate(places):
            frame.alpha_composite(creatures[(number + 7 * phase) % len(creatures)], place, (0, 60))
        frames.append(frame)
    return frames
