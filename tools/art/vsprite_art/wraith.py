"""A hooded wraith with a lantern. Its robe and its light are translucent."""

from __future__ import annotations

from PIL import Image

from .paint import Layer, Material, blob, facets, limb, oval
from .rig import Acting, Artwork, Move, Puppet, fighter, pulse

ROBE = Material("#2a1868", "#7448d0", "#c8a0ff", "#140a34", gloss=0.12)
VEIL = Material("#3850d070", "#68a0ffa0", "#c8f4ffd0", "#b0e8ffb0", gloss=0)
GOLD = Material("#8a4c28", "#f0b848", "#fff4b8", "#2c1424", gloss=0.5)
WOOD = Material("#301830", "#704850", "#b08870", "#140a20")
TRIM, LIGHT_CORE, LIGHT_HALO = "#f4c860", "#f4fff0", "#58ffb0"
WISPS = ((128, -26, 296), (184, 8, 304), (154, -20, 326))


def _hood() -> Layer:
    hood = Layer().solid(blob("112,150 116,104 100,76 62,78! 96,44 152,44 204,76 222,124 204,166 156,176"),
                         ROBE,
                         [(limb("128,72,0.5 128,110,2 124,150,0.5"), "#2a186880")])
    face = blob("186,80! 212,112 208,148 180,164 148,152 146,112")
    return hood.solid(face, GOLD).flat(blob("185,87! 207,114 203,145 179,158 153,148 151,114"), "#0c0624")


def _staff() -> Layer:
    staff = Layer().solid(limb("236,300,3 244,200,4.5 248,110,4.5 262,72,4.5 290,70,4 298,92,2.5"), WOOD)
    staff.solid(blob("176,176 212,188 238,190! 236,216 220,244! 178,216"), ROBE,
                [(limb("238,186,5 234,216,5 219,246,5"), TRIM)])
    return staff.solid(oval(245, 200, 10, 12), VEIL)


def _lantern() -> Layer:
    lantern = Layer().flat(oval(298, 130, 26), LIGHT_HALO + "90", 20)
    lantern.glow(blob("298,112! 309,132 298,145 287,132"), LIGHT_CORE, LIGHT_HALO)
    for bar in ("286,110,1.6 280,130,1.6 287,150,1.6", "310,110,1.6 316,130,1.6 309,150,1.6"):
        lantern.flat(limb(bar), TRIM)
    lantern.solid(facets("298,94 314,111 282,111"), GOLD)
    return lantern.solid(facets("285,149 311,149 298,159"), GOLD)


def _puppet() -> Puppet:
    puppet = Puppet((540, 390), (160, 358), 66)
    for number, (x, curl, tip) in enumerate(WISPS):
        wisp = limb(f"{x},220,22 {x - 2},262,19 {x + curl / 2},{tip - 14},9 {x + curl - 18},{tip},1")
        puppet.add(f"wisp {number}", Layer().flat(wisp, "#60a0ff70", 14).solid(wisp, VEIL), (x, 226), "body")
    folds = [(limb(f"{x},180,0.5 {x + lean / 2},220,3 {x + lean},262,1"), "#2a186870")
             for x, lean in ((140, -18), (164, -4), (184, 8))]
    robe = blob("134,150 192,152 206,206 212,264! 190,250 172,276! 150,254 124,274! 114,248 88,254! 112,204")
    body = Layer().solid(robe, ROBE, [*folds, (limb("100,222,3 156,234,3 214,226,3"), TRIM)])
    puppet.add("body", body, (160, 190))
    puppet.add("staff", _staff(), (180, 190), "body")
    puppet.add("lantern", _lantern(), (298, 92), "staff")
    collar = Layer().solid(blob("122,152 200,154 208,186! 182,184 164,204! 140,186 106,192!"), ROBE)
    puppet.add("collar", collar.solid(oval(176, 182, 8), GOLD), (160, 170), "body")
    puppet.add("hood", _hood(), (164, 166), "body")
    eyes = Layer().glow(blob("160,118! 177,126! 172,135 163,132"), LIGHT_CORE, LIGHT_HALO)
    puppet.add("eyes", eyes.glow(blob("189,126! 201,118! 200,131 193,134"), LIGHT_CORE, LIGHT_HALO),
               (180, 128), "hood")
    bolt = Layer()
    for path in ("370,160,17 330,160,11 270,160,1", "368,150,6 330,138,4 296,142,0.5",
                 "368,170,6 330,182,4 290,178,0.5"):
        bolt.glow(limb(path), "#b0ffd8b0", LIGHT_HALO)
    puppet.add("bolt", bolt.glow(oval(372, 160, 19), LIGHT_CORE, LIGHT_HALO), (372, 160))
    return puppet


def wraith() -> Artwork:
    puppet = _puppet()

    def draw(act: Acting) -> Image.Image:
        lean = 2 * act.sway(1) - 12 * act.wind_up + 11 * act.strike - 18 * act.hurt
        swing = 3 * act.sway(1.8) - 14 * act.wind_up + 12 * act.strike
        flare, flight = 1 + 0.45 * act.wind_up, pulse(act.attack_time, 0.36, 0.44, 0.6, 0.8)
        pose = {
            "shadow": Move(wide=1 + 0.08 * act.sway()),
            "body": Move(lean, x=14 * act.strike - 12 * act.hurt, y=8 * act.sway()),
            "hood": Move(3 * act.sway(1.6) - 8 * act.hurt),
            "eyes": Move(tall=1 - 0.8 * act.blink),
            "staff": Move(swing),
            "lantern": Move(9 * act.sway(2.6) - lean - swing - 30 * act.strike, wide=flare, tall=flare),
            "bolt": Move(x=(act.attack_time - 0.45) * 330, wide=0.5 + flight * 0.7, tall=0.5 + flight * 0.7,
                         opacity=flight),
        }
        for number in range(len(WISPS)):
            pose[f"wisp {number}"] = Move(10 * act.sway(2 + number * 1.3) + 14 * act.strike - 16 * act.hurt)
        return puppet.draw(pose)

    return fighter(puppet, draw)
