"""Work out from the names on an Aseprite sheet which file, layer, tag and frame each cell is.

By default a name is `title (layer) #tag frame.aseprite`. It has a layer or a tag only if the export split or
chose those, and the frame counts from the first one exported, past any that Ignore Empty left out.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from ...base.errors import EncodeError
from ..numbering import sequences
from ..reading import Reading, listed
from .model import Atlas, Timeline

DEFAULT_NAMES = "export it with the default item file names"


class Label(NamedTuple):
    title: str
    layer: str | None
    tag: str | None
    number: int


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(set(names), key=len, reverse=True)))


def _default_label(stem: str, timeline: Timeline) -> Label:
    layer = _any_of(timeline.layers) or ".*?"
    tag = _any_of(tag.name for tag in timeline.tags) if timeline.tags else ".*?"
    found = re.fullmatch(rf"(.*?)(?: \(({layer})\))?(?: #({tag})| #)?(?: (\d{{1,9}}))?", stem, re.DOTALL)
    assert found
    return Label(found[1], found[2], found[3], int(found[4] or 0))


def _default_labels(atlas: Atlas, timeline: Timeline, reading: Reading) -> list[Label]:
    """With no list of layers, `bat (red)` and `bat (blue)` may be two files. Then the tags start over."""
    labels = [_default_label(cell.stem, timeline) for cell in atlas.cells]
    layers = list(dict.fromkeys(label.layer for label in labels if label.layer is not None))
    if timeline.layers or len(layers) < 2 or len(reading.selected(layers)) == 1:
        return labels
    are_apart = len({label.title for label in labels}) == len({label[:2] for label in labels})
    if are_apart or any(after.first < before.first or after[1:3] == before[1:3]
                        for before, after in pairwise(timeline.tags)):
        return [label._replace(title=f"{label.title} ({label.layer})", layer=None) if label.layer else label
                for label in labels]
    if not timeline.tags:
        raise EncodeError(f"{atlas.files[0]}: {listed(layers)} may be layers of one file, or files; export "
                          "it with --list-layers or without Split Layers, or choose one with --select")
    return labels


def _take_word(stem: str, words: str) -> tuple[str, str | None]:
    """The name without the last of these words in it, and that word."""
    found = words and re.fullmatch(rf"(.*)(?<![^\W_])({words})(?![^\W\d_])(.*)", stem, re.DOTALL)
    return (found[1] + found[3], found[2]) if found else (stem, None)


def _custom_labels(atlas: Atlas, timeline: Timeline) -> list[Label]:
    """For names in the artist's own format, such as {tag}_{tagframe1}."""
    path, stems, tags = atlas.files[0], [cell.stem for cell in atlas.cells], timeline.tags
    layered = [_take_word(stem, _any_of(timeline.layers)) for stem in stems]
    if len({layer for _, layer in layered}) < 2 or any(layer is None for _, layer in layered):
        layered = [(stem, None) for stem in stems]
    tagged = [_take_word(stem, _any_of(tag.name for tag in tags if tag.name)) for stem, _ in layered]
    whole = sequences(stems, path)
    if len(whole) == 1:  # a word that every name has is the title
        tagged = [(stem, None) for stem in stems]
    elif tags and layered[0][1] is None and all(tag.last < len(stems) for tag in tags):
        # If the cells already lie as the tags count them, their names say nothing more.
        named = [(place, name) for place, (_, name) in enumerate(tagged) if name]
        if (named or len(whole) == len(stems)) and all(
                any(tag.name == name and tag.first <= at <= tag.last for tag in tags) for at, name in named):
            return [Label("", None, None, place) for place in range(len(stems))]
    are_bare = not any(name or re.search(r"\d", stem) for stem, name in tagged)
    if are_bare and len(stems) > 1 and any(tag.last >= len(stems) for tag in tags):
        raise EncodeError(f"{path} has tags beyond its {len(stems)} frames, whose names have no numbers; "
                          f"{DEFAULT_NAMES}")
    groups = defaultdict(list)
    for place, ((_, layer), (_, tag)) in enumerate(zip(layered, tagged)):
        groups[layer, tag].append(place)
    labels = {}
    for (layer, tag), places in groups.items():
        for sequence in sequences([tagged[place][0] for place in places], path):
            is_counted = len(set(sequence.numbers)) > 1 or len(sequence.numbers) == 1
            for order, (number, at) in enumerate(zip(sequence.numbers, sequence.places)):
                labels[places[at]] = Label(sequence.name, layer, tag,
                                           number if is_counted else order)
    first = int(min(label.number for label in labels.values()) == 1)
    return [labels[place]._replace(number=labels[place].number - first) for place in range(len(stems))]


def label_cells(atlas: Atlas, timeline: Timeline, reading: Reading) -> list[Label]:
    are_default = all(cell.name != cell.stem and not re.search(r" 0\d+$", cell.stem) for cell in atlas.cells)
    if not are_default or not any(re.search(r" \d+$| #| \(.*\)$", cell.stem) for cell in atlas.cells):
        return _custom_labels(atlas, timeline)
    labels = _default_labels(atlas, timeline, reading)
    ends = [0, *(tag.last + 1 for tag in timeline.tags)]
    tags_fill_it = [tag.first for tag in timeline.tags] + [len(labels)] == ends
    if tags_fill_it and not labels[0].tag and {label.number - 1 for label in labels} == {*range(ends[-1])}:
        raise EncodeError(f"{atlas.files[0]}: its names may count frames from 1, or an empty first frame may "
                          f"be left out; {DEFAULT_NAMES}, and without Ignore Empty")
    return labels
