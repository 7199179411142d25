"""A young dragon that breathes fire."""

from __future__ import annotations

import numpy as np
from PIL import Image

from .fields import Field, clouds, grid, ramp, smoothstep, to_image
from .paint import Layer, Material, blob, limb, oval
from .rig import Acting, Artwork, Move, Puppet, fighter

SCALES = Material("#7a1638", "#e2452f", "#ffa04a", "#2c0a1e")
FAR_SCALES = Material("#4a0e2e", "#a02a32", "#d8583a", "#2c0a1e", gloss=0)
WING = Material("#8a2046", "#f07a3c", "#ffd070", "#2c0a1e", gloss=0)
HORN = Material("#94685c", "#f2dcae", "#fffbe6", "#2c0a1e")
EYE = Material("#d8a8a0", "#fff8e8", "#ffffff", "#2c0a1e", grain=0)
FLAME = ("#a0103000", "#e8301cb8", "#ff8420f4", "#ffd24cff", "#fffbe0ff")
BREATH_SIZE = (310, 200)


def _wing(membrane: Material, arm: Material) -> Layer:
    wing = Layer().solid(blob("196,246! 150,104! 92,102 34,146! 66,158 62,204! 98,200 112,244! 146,228"),
                         membrane)
    for finger in ("92,104,4 35,145,1.5", "98,146,3 63,202,1", "124,172,3 112,242,1"):
        wing.solid(limb(f"150,106,4.5 {finger}"), arm)
    wing.solid(limb("150,106,6 152,90,4 164,78,1"), HORN)
    return wing.solid(limb("200,246,12 178,182,8 150,106,8"), arm)


def _leg(x: int, material: Material) -> Layer:
    leg = Layer().solid(blob(f"{x - 34},322 {x},296 {x + 34},320 {x + 26},360 {x + 46},374 {x + 42},390 "
                             f"{x - 18},390 {x - 22},362"), material)
    for toe in (36, 20, 4):
        leg.solid(limb(f"{x + toe},381,6 {x + toe + 8},384,4 {x + toe + 12},391,1"), HORN)
    return leg


def _body() -> Layer:
    body = Layer()
    for x, y in ((200, 214), (176, 246), (160, 282)):
        body.solid(blob(f"{x + 14},{y - 10}! {x - 24},{y - 20}! {x - 6},{y + 22}!"), WING)
    belly = [(blob("262,186 236,240 216,310 236,372 310,350 310,220"), "#ffdf9c")]
    bands = [(limb(f"{x},{y},0.6 {x + 34},{y + 9},1.6 310,{y + 2},1"), "#c47a48")
             for x, y in ((243, 222), (232, 248), (223, 274), (217, 300), (217, 326), (224, 350))]
    return body.solid(blob("218,176 266,180 280,240 296,310 266,366 190,368 152,322 178,246"), SCALES,
                      belly + bands)


def _head() -> Layer:
    head = Layer().solid(limb("272,92,11 262,60,8 236,38,1.5"), HORN)
    head.solid(blob("222,128! 176,122! 198,146! 172,160! 200,166! 190,190! 228,176!"), WING)
    for x in (350, 326):
        head.solid(blob(f"{x - 7},168! {x + 7},166! {x + 1},187!"), HORN)
    spots = [(oval(x, y, size, size * 0.8), "#a0203870") for x, y,
             size in ((228, 140, 6), (238, 158, 5), (222, 160, 4))]
    head.solid(blob("205,140 224,94 274,80 316,104 356,116 376,142 364,168 304,174 256,196 218,184"), SCALES,
               [*spots, (oval(266, 162, 15, 9), "#ffb07060"),
                (limb("352,132,4 358,136,3 361,140,2"), "#4a0e26")])
    return head.solid(limb("242,106,14 214,76,10 176,66,1.5"), HORN,
                      [(limb(f"{x},{y},1 {x - 4},{y + 13},1.4 {x - 14},{y + 22},1"), "#94685c90")
                       for x, y in ((240, 82), (224, 68), (208, 58))])


def _puppet() -> Puppet:
    puppet = Puppet((660, 420), (222, 386), 118)
    puppet.add("far wing", _wing(FAR_SCALES, FAR_SCALES), (200, 244), "body")
    puppet.add("tail", Layer().solid(blob("58,290! 30,268 44,216! 76,258"), WING)
               .solid(limb("184,328,34 124,348,23 72,330,14 56,280,6"), SCALES), (176, 330), "body")
    puppet.add("far leg", _leg(262, FAR_SCALES), (262, 380))
    puppet.add("far arm", Layer().solid(limb("270,246,13 300,262,10 318,250,10"), FAR_SCALES), (270, 246),
               "body")
    puppet.add("wing", _wing(WING, SCALES), (200, 244), "body")
    puppet.add("body", _body(), (222, 356))
    puppet.add("leg", _leg(188, SCALES), (188, 380))
    arm = Layer().solid(limb("224,250,16 240,282,12 268,280,12"), SCALES)
    for y in (272, 281, 290):
        arm.solid(limb(f"274,{y},4 282,{y + 1},3 288,{y + 5},0.8"), HORN)
    puppet.add("arm", arm, (224, 250), "body")
    puppet.add("throat", Layer().flat(blob("250,160 310,156 296,186 280,204 252,196"), "#3c0820"), (256, 180),
               "head")
    puppet.add("jaw", Layer().solid(blob("250,168 300,168 350,166 348,188 304,202 258,202"), SCALES,
                                    [(oval(312, 208, 62, 18), "#ffdf9c")]), (256, 180), "head")
    puppet.add("head", _head(), (244, 190), "body")
    eye = Layer().solid(blob("268,112! 292,114 308,128! 302,144 282,147 268,134"), EYE,
                        [(oval(293, 129, 12, 15), "#20b088"), (oval(295, 129, 5, 11), "#140820"),
                         (oval(289, 123, 3.5), "#ffffff")])
    puppet.add("eye", eye.flat(limb("262,106,2 290,110,4.5 313,126,2"), "#2c0a1e"), (288, 134), "head")
    return puppet


def _breath(time: float, turbulence: Field) -> Image.Image:
    x, y = grid(*BREATH_SIZE)
    along, front = x / BREATH_SIZE[0], (time - 0.38) * 9
    width = 2 + 92 * along**0.95
    swirl = np.roll(turbulence, int(time * 620), axis=1)[:BREATH_SIZE[1], :BREATH_SIZE[0]]
    heat = 1.25 - ((y - BREATH_SIZE[1] / 2) / width) ** 2 * 1.15 - along * 0.5 + swirl * (0.08 + along * 0.2)
    tip = smoothstep(0.6, 1.02, along) * 1.3 + smoothstep(front - 0.3, front, along) * 2
    tail = smoothstep(0.3, -0.1, along - (time - 0.8) * 8) * 2 + smoothstep(0.03, 0, along) * 2
    inside = smoothstep(1, 0.9, along) * smoothstep(100, 84, abs(y - BREATH_SIZE[1] / 2))
    return to_image(ramp((heat - tip - tail) * inside, *FLAME))


def dragon() -> Artwork:
    puppet, turbulence = _puppet(), clouds(512, 256, 56, 3, stretch=1.8)

    def draw(act: Acting) -> Image.Image:
        flap = 11 * act.sway(0.6) + 16 * act.wind_up - 14 * act.strike + 20 * act.hurt
        pose = {
            "body": Move(-9 * act.wind_up + 9 * act.strike - 12 * act.hurt, wide=1 - 0.015 * act.sway(),
                         tall=1 + 0.022 * act.sway() + 0.03 * act.wind_up - 0.05 * act.hurt),
            "head": Move(2.5 * act.sway(1) - 14 * act.wind_up - 17 * act.strike - 13 * act.hurt),
            "jaw": Move(2 + 2 * act.sway(1.5) + 30 * act.strike + 18 * act.hurt),
            "eye": Move(tall=1 - 0.82 * act.blink),
            "wing": Move(flap),
            "far wing": Move(26 + flap * 0.7, x=12, wide=0.85, tall=0.95),
            "tail": Move(6 * act.sway(2) + 12 * act.wind_up + 16 * act.hurt),
            "arm": Move(7 * act.sway(1) - 35 * act.wind_up + 20 * act.strike - 40 * act.hurt),
            "far arm": Move(7 * act.sway(1.6) - 20 * act.wind_up + 25 * act.strike),
        }
        picture = puppet.draw(pose)
        if act.attack_time > 0.38:
            x, y = puppet.locate("head", (300, 188), pose)
            picture.alpha_composite(_breath(act.attack_time, turbulence),
                                    (int(x), int(y) - BREATH_SIZE[1] // 2))
        return picture

    return fighter(puppet, draw)
