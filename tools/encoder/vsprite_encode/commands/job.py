"""Gather one clip's settings from its files and the command line."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ..base.console import Console
from ..base.errors import UsageError
from ..options.settings import Settings
from ..options.sidecar import find_sidecar, inherited_sidecars, read_sidecar

# These name frames or go with them, so they belong to one clip. They add up, and are not inherited.
MARKERS = ("segment", "loops", "event", "duration", "point", "box", "slot", "cover", "mask")
LOSSY_TARGETS = {"quality", "alpha_quality", "max_size", "psnr", "density"}


def _override(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """What `over` asks for also drops whatever in `base` contradicts it."""
    dropped = set()
    if over.get("lossless"):
        dropped = LOSSY_TARGETS | {"chroma", "alpha_mode", "codec", "web"}
    elif any(key in over and (key, over[key]) != ("density", 1) for key in LOSSY_TARGETS):
        dropped = {"lossless"}
    if over.keys() & {"quality", "max_size", "psnr"}:
        dropped |= {"quality", "max_size"} if "psnr" in over else {"psnr"}
    merged = {key: value for key, value in base.items() if key not in dropped}
    redefined = {segment.name for segment in over.get("segment", [])}
    merged["segment"] = [segment for segment in base.get("segment", []) if segment.name not in redefined]
    merged = {**merged, **over, **{key: merged.get(key, []) + over.get(key, []) for key in MARKERS}}
    # A mask that is given again keeps its number.
    ranks = {mask.name: rank for rank, mask in enumerate(base.get("mask", []))}
    kept = [mask for mask in base.get("mask", []) if mask.name not in dict(over.get("mask", []))]
    masks = sorted(kept + over.get("mask", []), key=lambda mask: ranks.get(mask.name, len(ranks)))
    return merged | {"mask": masks}


def _heritable(settings: dict[str, Any]) -> dict[str, Any]:
    """Without what belongs to one clip: its markers, its masks, and its other files."""
    with_files = [key for key in ("audio", "subtitles")
                  if any(isinstance(one.file, Path) for one in settings.get(key, []))]
    own = {*MARKERS, "track", "normals", *with_files}
    return {key: value for key, value in settings.items() if key not in own}


def gather_settings(sources: list[str], given: dict[str, Any], console: Console, config: Path | None = None,
                    top: Path | None = None) -> tuple[Settings, list[Path]]:
    """The settings, and the files that they came from: those from `top` down, then the clip's own."""
    own = config or find_sidecar(sources)
    first = Path(sources[0])
    folder = first if len(sources) == 1 and first.is_dir() else first.parent
    above = inherited_sidecars(folder, top) if top else []
    paths = [path for path in above if not own or not path.samefile(own)]
    merged: dict[str, Any] = {}
    for path in paths:
        merged = _override(merged, _heritable(read_sidecar(path, console)))
    if own:
        paths.append(own)
        merged = _override(merged, read_sidecar(own, console))
    try:
        return Settings(**_override(merged, given)), paths
    except UsageError as error:
        where = f" (with the settings in {' and '.join(map(str, paths))})" if paths else ""
        raise UsageError(f"{error}{where}") from None
