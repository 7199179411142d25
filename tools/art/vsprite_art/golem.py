"""A mossy stone golem that brings its fists down."""

from __future__ import annotations

from .paint import Layer, Mark, Material, blob, facets, limb, oval
from .rig import Acting, Artwork, Move, Puppet, fighter, pulse

STONE = Material("#343a5c", "#7c86a0", "#d2d0c8", "#141428", gloss=0.08, grain=0.07)
FAR_STONE = Material("#242844", "#525a7a", "#8c92a4", "#141428", gloss=0, grain=0.07)
CRYSTAL = Material("#1458a8", "#38d4e8", "#d8fff8", "#0c2448", gloss=0.6)
CAP = Material("#a02858", "#ff6a70", "#ffc0a0", "#38102c")
MOSS, CRACK, RUNE_CORE, RUNE_HALO = "#62b048", "#20223cb0", "#e8fffc", "#20e8ff"


def _moss(x: int, y: int, width: int) -> list[Mark]:
    drips = [(x + width * step / 3, y + (7, 0, 11, 3, 13, 2, 8)[step + 3]) for step in range(-3, 4)]
    return [(oval(left, top - 22 + drop, width / 4.2, 26), fill)
            for drop, fill in ((4, "#24543c"), (0, MOSS), (-12, "#a4d85890")) for left, top in drips]


def _crystal(layer: Layer, x: int, y: int, lean: int, height: int) -> None:
    tip = f"{x + lean},{y - height}"
    shoulder_x, shoulder_y = x + lean * 0.75, y - height * 0.72
    layer.solid(facets(f"{x - 10},{y} {shoulder_x - 14},{shoulder_y} {tip} {shoulder_x + 14},{shoulder_y} "
                       f"{x + 10},{y}"), CRYSTAL,
                [(facets(f"{x},{y} {tip} {x + 50},{y - height}"), "#ffffff58")])


def _arm(x: int, stone: Material) -> Layer:
    arm = Layer().solid(limb(f"{x},200,22 {x - 8},236,21 {x - 4},270,20"), FAR_STONE)
    knuckles = [(limb(f"{x + step},326,1 {x + step + 2},342,2 {x + step},360,2"), CRACK) for step in (-14, 6,
                                                                                                      26)]
    side = (facets(f"{x - 50},250 {x - 18},270 {x - 26},370 {x - 60},370"), "#20244840")
    arm.solid(blob(f"{x - 34},262! {x + 4},250 {x + 32},262! {x + 48},318 {x + 38},354! {x},360 "
                   f"{x - 34},350! {x - 44},308"), stone, [*knuckles, side])
    arm.glow(limb(f"{x - 22},294,1.5 {x + 2},300,2.2 {x + 28},292,1.5"), RUNE_CORE, RUNE_HALO)
    return arm.solid(blob(f"{x - 44},190! {x - 28},156 {x + 10},148! {x + 40},174 {x + 38},214! {x},228 "
                          f"{x - 34},220!"), stone, _moss(x, 168, 42))


def _torso() -> Layer:
    torso = Layer()
    for x, y, lean, height in ((168, 170, -44, 66), (226, 146, 4, 62), (196, 156, -20, 92)):
        _crystal(torso, x, y, lean, height)
    torso.solid(oval(226, 308, 56, 34), FAR_STONE)
    cracks = [(limb(path), CRACK) for path in ("300,262,2 280,258,1.6! 270,274,1.3! 256,278,0.5",
                                               "208,300,2 216,280,1.5! 206,266,0.5")]
    torso.solid(blob("146,186! 180,140 246,128! 300,152 320,204! 304,260 272,302! 226,308 184,296! 158,246"),
                STONE, [(facets("140,250 230,276 330,240 300,320 160,320"), "#20244848"), *cracks,
                        *_moss(222, 152, 76)])
    return torso.solid(oval(258, 234, 25), FAR_STONE)


def _puppet() -> Puppet:
    puppet = Puppet((540, 430), (228, 390), 130)
    puppet.add("far arm", _arm(312, FAR_STONE), (312, 190), "body")
    for name, x, stone in (("far leg", 264, FAR_STONE), ("leg", 196, STONE)):
        leg = blob(f"{x - 24},318! {x + 24},318! {x + 27},362 {x + 38},392! {x},395 {x - 32},392! "
                   f"{x - 30},352")
        puppet.add(name, Layer().solid(leg, stone), (x, 390))
    puppet.add("body", _torso(), (226, 320))
    puppet.add("heart", Layer().glow(facets("258,217 271,234 258,251 245,234"), RUNE_CORE, RUNE_HALO),
               (258, 234), "body")
    head = Layer().solid(limb("286,124,4 287,112,3.5 290,102,3.5"), STONE)
    head.solid(blob("272,104! 280,88 298,87 309,108!"), CAP,
               [(oval(285, 94, 3), "#fff"), (oval(298, 99, 2.5), "#fff")])
    head.solid(blob("232,140! 250,118 296,116! 318,136 320,180! 282,196 240,186!"), STONE,
               [(blob("246,144! 286,152 322,142! 322,168! 286,170 250,168!"), "#14142c"),
                *_moss(270, 124, 40),
                (limb("272,183,1 290,181,1.6 308,179,1"), CRACK)])
    puppet.add("head", head, (272, 186), "body")
    eyes = Layer().glow(facets("260,152 280,157 277,165 263,164"), RUNE_CORE, RUNE_HALO)
    puppet.add("eyes", eyes.glow(facets("298,157 314,151 313,162 300,164"), RUNE_CORE, RUNE_HALO), (286, 160),
               "head")
    puppet.add("arm", _arm(160, STONE), (160, 190), "body")
    spikes = Layer().flat(oval(440, 392, 62, 10), "#20e8ffb0", 12)
    for x, lean, height in ((408, -14, 70), (466, 34, 84), (436, 12, 132), (452, 14, 52)):
        _crystal(spikes, x, 394, lean, height)
    puppet.add("spikes", spikes, (440, 394))
    return puppet


def golem() -> Artwork:
    puppet = _puppet()

    def pose(act: Acting) -> dict[str, Move]:
        swing = -140 * act.wind_up - 58 * act.strike - 22 * act.hurt
        burst = pulse(act.attack_time, 0.4, 0.48, 0.72, 0.92)
        return {
            "body": Move(1.2 * act.sway(0.5) - 11 * act.wind_up + 22 * act.strike - 12 * act.hurt,
                         y=3.5 * act.sway() - 6 * act.wind_up + 14 * act.strike + 6 * act.hurt),
            "head": Move(2 * act.sway(1.4) - 8 * act.wind_up - 12 * act.strike - 14 * act.hurt),
            "eyes": Move(tall=1 - 0.8 * act.blink),
            "heart": Move(wide=1 + 0.5 * act.wind_up, tall=1 + 0.5 * act.wind_up,
                          opacity=0.8 + 0.2 * act.sway()),
            "arm": Move(3 * act.sway(1.2) + swing),
            "far arm": Move(-4 - 3 * act.sway(1.8) + swing * 0.85),
            "spikes": Move(tall=0.05 + 0.95 * burst, opacity=min(1, burst * 3)),
        }

    def hand(act: Acting) -> tuple[float, ...]:
        """The near fist, which at rest faces right."""
        moves = pose(act)
        return (*puppet.locate("arm", (162, 322), moves), moves["body"].turn + moves["arm"].turn)

    return fighter(puppet, lambda act: puppet.draw(pose(act)), hand)
