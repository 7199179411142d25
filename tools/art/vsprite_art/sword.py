"""A crystal sword for a fighter's hand. It points right, its pivot is its grip, and a glint runs along it."""

from __future__ import annotations

from PIL import Image

from .paint import Layer, Material, facets, limb, oval
from .rig import Artwork, Move, Puppet

CRYSTAL = Material("#2a78b8", "#7fdcf4", "#ffffff", "#143050", gloss=0.9, grain=0)
GOLD = Material("#9a5a18", "#f0b840", "#fff4c0", "#402408", gloss=0.8, grain=0)
LEATHER = Material("#382018", "#74462c", "#b08058", "#1c100c", gloss=0.2, grain=0)
GRIP = (56, 48)
FRAMES = 12


def sword() -> Artwork:
    puppet = Puppet((304, 96), GRIP, 8)
    ridge = [(facets("104,48 120,45 270,48 120,51"), "#e8ffff")]
    body = Layer().solid(facets("96,34 250,30 292,48 250,66 96,62"), CRYSTAL, ridge)
    body.solid(limb("22,48,7 60,48,8 94,48,7"), LEATHER).solid(oval(20, 48, 11), GOLD)
    puppet.add("body", body.solid(limb("102,18,6 94,48,9 102,78,6"), GOLD), GRIP)
    puppet.add("glint", Layer().flat(oval(130, 42, 12, 3), "#ffffff", 2), (130, 42), "body")

    def draw(time: float) -> Image.Image:
        return puppet.draw({"shadow": Move(opacity=0), "glint": Move(x=120 * time)})

    return Artwork({None: (draw(frame / FRAMES) for frame in range(FRAMES))}, GRIP)
