"""A small hopping seedling for crowds. It is pale, so that a game can tint it.

The soldier is the same with a helmet and a shield, which its mask lets a game recolour.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

from PIL import Image, ImageChops

from .paint import Layer, Material, blob, limb, oval
from .rig import Artwork, Move, Puppet

SKIN = Material("#7880a8", "#dce4f0", "#ffffff", "#242040", gloss=0.7, grain=0)
CLOTH = Material("#686868", "#c8c8c8", "#f4f4f4", "#242040", gloss=0.3, grain=0)
FRAMES = 16


def _puppet(cloth: Material | None = None) -> Puppet:
    puppet = Puppet((80, 96), (40, 84), 22)
    face = [(oval(x, 66, 3.2, 4.6), "#181430") for x in (37, 53)]
    face += [(oval(x + 1, 64, 1.3), "#ffffff") for x in (37, 53)]
    face += [(limb("42,73,0.7 45,75,1 48,73,0.7"), "#181430"), (oval(28, 57, 3, 4), "#ffffff")]
    sprout = Layer().solid(blob("40,49! 29,45 24,36! 35,38"), SKIN)
    puppet.add("sprout", sprout.solid(blob("40,49! 44,37 56,33! 52,44"), SKIN), (40, 50), "body")
    body = Layer().solid(oval(30, 83, 6, 3), SKIN).solid(oval(50, 83, 6, 3), SKIN)
    body.solid(oval(40, 66, 21, 17), SKIN, face)
    if cloth:
        body.solid(blob("18,61! 24,49 40,43 56,49 62,59! 40,57"), cloth)
        body.solid(blob("13,64! 22,61 31,64! 30,76 22,84! 14,76"), cloth)
    puppet.add("body", body, (40, 84))
    return puppet


def _hop(puppet: Puppet) -> Iterator[Image.Image]:
    for time in (frame / FRAMES for frame in range(FRAMES)):
        height = max(0.0, math.sin(time / 0.65 * math.pi)) if time < 0.65 else 0
        stretch = 0.12 * height if time < 0.65 else -0.24 * math.sin((time - 0.65) / 0.35 * math.pi)
        yield puppet.draw({"body": Move(6 * height * math.cos(time * 5), y=-20 * height,
                                        wide=1 - stretch * 0.8, tall=1 + stretch),
                           "sprout": Move(14 * math.sin(time * math.tau)),
                           "shadow": Move(wide=1 - 0.3 * height)})


def critter() -> Artwork:
    puppet = _puppet()
    return Artwork({None: _hop(puppet)}, puppet.feet)


def soldier() -> Artwork:
    """Its mask is how it differs in white cloth and in black, doubled for the rims that light pales."""
    white, black = (_puppet(Material(tone, tone, tone, tone, 0, 0)) for tone in ("#ffffff", "#000000"))
    team = (ImageChops.difference(one, other).getchannel("R").point(lambda level: 2 * level)
            for one, other in zip(_hop(white), _hop(black)))
    return Artwork({None: _hop(_puppet(CLOTH))}, white.feet, masks={"team": team})
