"""A small hopping seedling for crowds. It is pale, so that a game can tint it."""

from __future__ import annotations

import math

from PIL import Image

from .paint import Layer, Material, blob, limb, oval
from .rig import Artwork, Move, Puppet

SKIN = Material("#7880a8", "#dce4f0", "#ffffff", "#242040", gloss=0.7, grain=0)
FRAMES = 16


def critter() -> Artwork:
    puppet = Puppet((80, 96), (40, 84), 22)
    face = [(oval(x, 66, 3.2, 4.6), "#181430") for x in (37, 53)]
    face += [(oval(x + 1, 64, 1.3), "#ffffff") for x in (37, 53)]
    face += [(limb("42,73,0.7 45,75,1 48,73,0.7"), "#181430"), (oval(28, 57, 3, 4), "#ffffff")]
    sprout = Layer().solid(blob("40,49! 29,45 24,36! 35,38"), SKIN)
    puppet.add("sprout", sprout.solid(blob("40,49! 44,37 56,33! 52,44"), SKIN), (40, 50), "body")
    body = Layer().solid(oval(30, 83, 6, 3), SKIN).solid(oval(50, 83, 6, 3), SKIN)
    puppet.add("body", body.solid(oval(40, 66, 21, 17), SKIN, face), (40, 84))

    def draw(time: float) -> Image.Image:
        height = max(0.0, math.sin(time / 0.65 * math.pi)) if time < 0.65 else 0
        stretch = 0.12 * height if time < 0.65 else -0.24 * math.sin((time - 0.65) / 0.35 * math.pi)
        return puppet.draw({"body": Move(6 * height * math.cos(time * 5), y=-20 * height,
                                         wide=1 - stretch * 0.8,
                                         tall=1 + stretch),
                            "sprout": Move(14 * math.sin(time * math.tau)),
                            "shadow": Move(wide=1 - 0.3 * height)})

    return Artwork({None: (draw(frame / FRAMES) for frame in range(FRAMES))}, puppet.feet)
