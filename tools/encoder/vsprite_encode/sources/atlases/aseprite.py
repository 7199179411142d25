"""Turn an Aseprite sheet into runs of frames. Its tags and slices count each file's own frames."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from ...base.errors import EncodeError
from ...base.model import Key, Places, Rectangle
from ..reading import Reading, listed
from .labels import DEFAULT_NAMES, Label, label_cells
from .model import Atlas, Run, Step, Tag, Timeline
from .names import Names

MAX_WRITTEN_PASSES = 16

Frames = dict[int, tuple[int, ...]]  # by number, each one's cells from the bottom layer up


@dataclass
class File:
    """One of those that the sheet was made from."""

    title: str
    frames: Frames = field(default_factory=dict)
    split: list[tuple[Tag, Frames]] = field(default_factory=list)  # tags that were exported on their own
    tags: list[Tag] = field(default_factory=list)  # the others, which count in `frames`
    keys: list[Key] = field(default_factory=list)


def _strips(labels: list[Label]) -> dict[tuple[str, str | None, str | None, int], dict[int, int]]:
    """Cells by number, for each title, layer and tag. Where two share those, the later has a higher count."""
    groups = defaultdict(list)
    for place, label in enumerate(labels):
        groups[label[:3]].append((label.number, place))
    strips: dict[tuple[str, str | None, str | None, int], dict[int, int]] = defaultdict(dict)
    for shared, cells in groups.items():
        has_twins, count, last = len(dict(cells)) < len(cells), 0, -1
        for number, place in cells:
            count, last = count + (has_twins and number <= last), number
            strips[(*shared, count)][number] = place
    return strips


def _shown_layers(path: Path, labels: list[Label], timeline: Timeline, reading: Reading) -> list[str]:
    """From the bottom up."""
    found = dict.fromkeys(label.layer for label in labels if label.layer is not None)
    layers = [layer for layer in timeline.layers or found if layer in found]
    layers = reading.selected(layers) or layers
    for layer in layers[1:]:
        if (mode := timeline.layers.get(layer, "normal")) != "normal":
            raise EncodeError(f"{path}: the layer {layer!r} blends by {mode}, which only Aseprite can do; "
                              "export it without Split Layers, or choose layers with --select")
    return layers


def _files(atlas: Atlas, labels: list[Label], timeline: Timeline, reading: Reading) -> list[File]:
    layers = [None, *_shown_layers(atlas.files[0], labels, timeline, reading)]
    depths = [layers.index(label.layer) if label.layer in layers else 0 for label in labels]
    # A layer that is not shown is emptied, and not dropped, so that its frames keep their time.
    atlas.cells = [cell if label.layer in layers else cell._replace(region=Rectangle(0, 0, 0, 0))
                   for cell, label in zip(atlas.cells, labels)]
    twins = Counter(tag.name for tag in timeline.tags)
    items: dict[tuple[str, int, str | None, int], Frames] = {}
    strips = _strips(labels)
    for title, layer, name, count in strips:
        is_twin_tag = name is not None and twins[name] > 1
        copy, twin = (0, count) if is_twin_tag else (count if layer is None else 0, 0)
        frames = items.setdefault((title, copy, name, twin), {})
        for number, place in strips[title, layer, name, count].items():
            frames[number] = tuple(sorted((*frames.get(number, ()), place), key=depths.__getitem__))
    files: dict[tuple[str, int], File] = {}
    waiting = list(timeline.tags)
    for (title, copy, name, _), frames in items.items():
        file = files.setdefault((title, copy), File(title))
        if name is None:
            file.frames = frames
            continue
        tag = next((tag for tag in waiting if tag.name == name), Tag(name, 0, max(frames), "forward"))
        waiting = [other for other in waiting if other is not tag]
        start = tag.first if max(frames) < tag.length else 0  # until 1.2.10 they were the file's numbers
        file.split.append((tag, {start + number: cells for number, cells in frames.items()}))
    return list(files.values())


def _counts_cells(version: str) -> bool:
    """Whether this Aseprite moved the tags to make up for Ignore Empty, as 1.1.8 to 1.2.34 did."""
    if beta := re.match(r"v?1\.3-beta(\d+)", version):
        return int(beta[1]) < 15
    found = re.match(r"v?1\.(\d+)\.(\d+)", version)
    return found is not None and (1, 8) <= (int(found[1]), int(found[2])) < (2, 35)


def _renumbered(tags: list[Tag], file: File) -> list[Tag]:
    """From counting the file's cells to counting its frames."""
    numbers = sorted(file.frames)
    if any(tag.last >= len(numbers) for tag in tags):
        return tags
    return [tag._replace(first=numbers[tag.first], last=numbers[tag.last]) for tag in tags
            if 0 <= tag.first <= tag.last]


def _misfit(tags: list[Tag], numbers: list[int]) -> int:
    """How unlikely these are the tags of a file with these frames: what they leave out, repeat and lack."""
    covered = 0
    for tag in tags:
        covered |= max((1 << bisect_right(numbers, tag.last)) - (1 << bisect_left(numbers, tag.first)), 0)
    # Of tags that start together, Aseprite lists the longer first.
    repeated = sum(before.first == tag.first and before.last <= tag.last for before, tag in pairwise(tags))
    return len(numbers) - covered.bit_count() + repeated + sum(max(tag.last - numbers[-1], 0) for tag in tags)


def _share_tags(path: Path, files: list[File], tags: list[Tag], counts_cells: bool) -> list[list[Tag]]:
    """The list has one file's after another's, each in order of their starts. The likeliest parting wins."""
    owners = [max((file.title for file in files if re.match(rf"{re.escape(file.title)}[\W_]", tag.name)),
                  key=len, default="") for tag in tags]
    if all(owners):  # the tags' names begin with their files'
        return [[tag for tag, owner in zip(tags, owners) if owner == file.title] for file in files]
    # By the tags used so far: the least misfit, whether two partings have it, and one of them.
    best: dict[int, tuple[int, bool, list[list[Tag]]]] = {0: (0, False, [])}
    for file in files:
        numbers = list(range(len(file.frames))) if counts_cells else sorted(file.frames)
        before, best = best, {}
        for start, (misfit, is_tied, parting) in before.items():
            for end in range(start, len(tags) + 1):
                own = tags[start:end]
                if own and (own[-1].first > numbers[-1] or len(own) > 1 and own[-1].first < own[-2].first):
                    break
                total = misfit + _misfit(own, numbers)
                if end not in best or total < best[end][0]:
                    best[end] = (total, is_tied, [*parting, own])
                elif total == best[end][0]:
                    best[end] = (total, True, best[end][2])
    if len(tags) not in best or best[len(tags)][1]:
        raise EncodeError(f"{path} does not say which of its files, {listed(file.title for file in files)}, "
                          "each tag belongs to; export it with Split Tags, or with the tag name format "
                          "{title}/{tag}")
    return best[len(tags)][2]


def _own_tags(path: Path, file: File, tags: list[Tag], reading: Reading) -> list[Tag]:
    """The list has all of a file's tags, even if only some frames were exported. Those may count from 0."""
    count, last = len(file.frames), max(file.frames)
    if min(file.frames) > 0 or all(tag.first <= last for tag in tags):
        return tags
    alike = [tag for tag in tags if tag.length == count]
    chosen = reading.selected(tag.name for tag in alike)
    alike = [tag for tag in alike if tag.name in chosen] or alike
    ends_with_a_tag = any(tag.last == last for tag in tags)  # so these may be the file's first frames
    if len(alike) == 1 and (chosen or not ends_with_a_tag or alike[0].first == 0):
        file.frames = {alike[0].first + number: cells for number, cells in file.frames.items()}
    elif alike or not ends_with_a_tag:
        way = f"say which of {listed(tag.name for tag in alike)} they are with --select, or " * bool(alike)
        raise EncodeError(f"{path} has tags up to frame {max(tag.last for tag in tags)}, but only {count} "
                          f"frames, so it is unclear which those are; {way}{DEFAULT_NAMES} and all frames, "
                          "or with Split Tags")
    return tags


def _share_slices(path: Path, files: list[File], timeline: Timeline, reading: Reading) -> None:
    """Nothing says whose they are, unless every file has the same."""
    slices, each = timeline.slices, len(timeline.slices) // len(files)
    if [name for name, _ in slices] != [name for name, _ in slices[:each]] * len(files):
        raise EncodeError(f"{path} does not say which of its files each slice belongs to; give all files the "
                          "same slices, or export each on a sheet of its own, or without slices")
    for place, file in enumerate(files):
        names = Names(path, "slice", reading)
        for name, keys in slices[place * each:][:each]:
            unique = names.unique(name)
            file.keys += [key._replace(name=unique) for key in keys]


def _steps(frames: Frames, keys: list[Key], tag: Tag | None = None) -> list[Step]:
    steps = []
    for number in sorted(frames):
        if not tag or tag.first <= number <= tag.last:
            places: Places = {(key.kind, key.name): () for key in keys}
            places |= {(key.kind, key.name): key.place for key in keys if key.frame <= number}
            steps.append(Step(frames[number], places))
    return steps


def _played(name: str, steps: list[Step], tag: Tag) -> Run:
    """A ping-pong with a count is written out, since its last pass ends on a frame that no loop would."""
    steps = steps[::-1] if tag.direction.endswith("reverse") else steps
    if not tag.direction.startswith("pingpong") or len(steps) < 2:
        return Run(name, steps, tag.repeat)
    there_and_back = steps + steps[-2:0:-1]
    if 0 < tag.repeat <= MAX_WRITTEN_PASSES:
        return Run(name, (there_and_back * tag.repeat)[:(len(steps) - 1) * tag.repeat + 1], 1)
    return Run(name, there_and_back, (tag.repeat + 1) // 2)


def timeline_runs(atlas: Atlas, timeline: Timeline, reading: Reading) -> list[Run]:
    """Each file's frames, then each of its tags' as it plays them."""
    path, labels = atlas.files[0], label_cells(atlas, timeline, reading)
    files = _files(atlas, labels, timeline, reading)
    _share_slices(path, files, timeline, reading)
    if timeline.tags and not any(file.split for file in files):
        counts_cells = _counts_cells(timeline.version) and labels[0].layer is None
        parting = _share_tags(path, files, timeline.tags, counts_cells) if len(files) > 1 else [timeline.tags]
        for file, tags in zip(files, parting):
            file.tags = _own_tags(path, file, _renumbered(tags, file) if counts_cells else tags, reading)
    are_several = len(files) > 1
    chosen = reading.selected(file.title for file in files) if are_several else []
    files = [file for file in files if file.title in chosen] or files
    tagged = [[(tag, file.frames) for tag in file.tags] + file.split for file in files]
    uses = Counter(name for own in tagged for name in {tag.name for tag, _ in own})
    runs = []
    for file, own in zip(files, tagged):
        runs.append(Run(file.title if are_several and not own else None, _steps(file.frames, file.keys)))
        runs += [_played(f"{file.title}/{tag.name}" if uses[tag.name] > 1 else tag.name,
                         _steps(frames, file.keys, tag), tag)
                 for tag, frames in own]
    return [run for run in runs if run.steps]
