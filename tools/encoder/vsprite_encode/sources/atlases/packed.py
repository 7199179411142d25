"""Turn a packer's atlas into runs of frames, by its named animations and by its frames' names."""

from __future__ import annotations

from collections import defaultdict

from ...base.errors import EncodeError
from ...base.model import Size
from ..numbering import SEPARATORS, fill_gaps, natural_key, sequences
from ..reading import Reading, listed
from .model import Atlas, Run, Step

Numbered = list[tuple[int, int]]  # each frame's number, and its place in the atlas's list


def _unrepeated(atlas: Atlas, reading: Reading) -> list[int]:
    """Of two frames of one name, engines keep the later."""
    places: dict[tuple[str, int | None], int] = {}
    for place, cell in enumerate(atlas.cells):
        if atlas.cells[places.setdefault((cell.name, cell.number), place)] != cell:
            reading.warn(atlas.files[0],
                         f"has two frames named {cell.name!r}; as in a game, the later counts")
        places[cell.name, cell.number] = place
    return list(places.values())


def _sequences(atlas: Atlas, places: list[int]) -> list[tuple[str, Numbered]]:
    indexed = defaultdict(list)
    for place in places:
        if (number := atlas.cells[place].number) is not None:
            indexed[atlas.cells[place].name].append((number, place))
    rest = [place for place in places if atlas.cells[place].number is None]
    named = sequences([atlas.cells[place].stem for place in rest], atlas.files[0])
    found = [(name or atlas.files[0].stem, [(number, rest[at]) for number, at in zip(numbers, ats)])
             for name, numbers, ats, _ in named]
    return sorted(found + [(name, sorted(own)) for name, own in indexed.items()],
                  key=lambda pair: natural_key(pair[0]))


def _frames(atlas: Atlas, numbered: Numbered, reading: Reading) -> list[int]:
    """Beside named animations, a gap is only where those have taken their frames."""
    numbers, places = [number for number, _ in numbered], [place for _, place in numbered]
    gaps = reading.settings.gaps or ("close" if atlas.animations else None)
    return [places[at] for at in fill_gaps([repr(atlas.cells[place].name) for place in places], numbers, gaps,
                                           atlas.files[0])]


def _without_scenery(atlas: Atlas, runs: list[tuple[str, list[int]]],
                     reading: Reading) -> list[tuple[str, list[int]]]:
    """A still that would enlarge the animations' canvas stays only if it looks like one more pose."""
    def first_word(name: str) -> str:
        return name.translate(dict.fromkeys(map(ord, SEPARATORS), " ")).partition(" ")[0]

    sizes = {atlas.cells[place].canvas for _, places in runs if len(places) > 1 for place in places}
    if not sizes:
        return runs
    room = Size(max(width for width, _ in sizes), max(height for _, height in sizes))
    words = {first_word(name) for name, places in runs if len(places) > 1}
    scenery = []
    for name, places in runs:
        width, height = atlas.cells[places[0]].canvas
        is_akin = len(sizes) > 1 or first_word(name) in words or width == room.width or height == room.height
        most = 2 if is_akin else 1
        if name not in atlas.animations and (width > most * room.width or height > most * room.height):
            scenery.append(name)
    if scenery:
        reading.warn(atlas.files[0], f"has stills that are larger than its animations' {room}, and those are "
                                     f"left out: {listed(scenery)}; --select takes any, and --select '*' all")
    return [run for run in runs if run[0] not in scenery]


def _check_sizes(atlas: Atlas, name: str, places: list[int]) -> None:
    cells = [atlas.cells[place] for place in places]
    for cell in cells:
        if cell.canvas != cells[0].canvas and not (cell.pivot or cells[0].pivot):
            raise EncodeError(f"{atlas.files[0]}: the frames of {name!r} have no pivots, and are "
                              f"{cells[0].canvas} and {cell.canvas}; say where they meet, as with --pivot "
                              "bottom or --pivot center")


def packed_runs(atlas: Atlas, reading: Reading) -> list[Run]:
    """The named animations, then whatever they leave out."""
    places = _unrepeated(atlas, reading)
    by_name = {atlas.cells[place].stem: place for place in places}
    by_name.update((atlas.cells[place].name, place) for place in places)
    runs = []
    for name in sorted(filter(atlas.animations.get, atlas.animations), key=natural_key):
        if missing := [frame for frame in atlas.animations[name] if frame not in by_name]:
            raise EncodeError(f"{atlas.files[0]}: the animation {name!r} needs the frame "
                              f"{missing[0]!r}, which is on none of its pages; export it again")
        runs.append((name, [by_name[frame] for frame in atlas.animations[name]]))
    used = {place for _, own in runs for place in own}
    rest = _sequences(atlas, [place for place in places if place not in used])
    are_named = bool(runs) or len(rest) > 1
    chosen = reading.selected(name for name, _ in (*runs, *rest))
    runs = [run for run in runs if not chosen or run[0] in chosen]
    runs += [(name, _frames(atlas, own, reading)) for name, own in rest if not chosen or name in chosen]
    runs = runs if chosen else _without_scenery(atlas, runs, reading)
    for name, own in runs if not (reading.settings.pivot or atlas.is_centred) else []:
        _check_sizes(atlas, name, own)
    return [Run(name if are_named else None, [Step((place,), {}) for place in own]) for name, own in runs]
