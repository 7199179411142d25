"""Encode one shape of clip whole, at as many qualities as a search needs."""

from __future__ import annotations

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from ..base.console import Console
from ..base.model import Description, Layout
from ..container.webm import write_webm
from ..options.settings import Settings
from .check import Findings, check_key_frames, check_pictures
from .cost import Cost
from .footage import Footage
from .recipe import Recipe
from .streams import encode_streams
from .trial import choose_layout, choose_recipes


@dataclass(frozen=True)
class Encoded:
    path: Path
    clip: Description
    color: Recipe
    alpha: Recipe
    cost: Cost
    lean: bool


@dataclass(frozen=True)
class Outcome(Encoded):
    findings: Findings


class Attempts:
    """The trials run once, at the quality that the settings ask for. No quality is encoded twice."""

    def __init__(self, footage: Footage, clip: Description, settings: Settings, scratch: Path,
                 console: Console) -> None:
        self._footage, self._settings, self._console = footage, settings, console
        self._scratch = scratch
        self._encoded: dict[int, Encoded] = {}
        self._checked: dict[int, Outcome] = {}
        recipes = _recipes(settings)
        layout = choose_layout(footage, clip.trim, _layouts(clip.layout, settings), *recipes, scratch,
                               console)
        self._clip = replace(clip, layout=layout)
        self._color, self._alpha = choose_recipes(footage, self._clip, *recipes, scratch, console)

    def _recipes_at(self, quality: int) -> tuple[Recipe, Recipe]:
        """Alpha's quality keeps its proportion to colour's."""
        color, alpha = self._color, self._alpha
        if color.quality is None or alpha.quality is None:
            return color, alpha
        share = min(alpha.quality * quality // color.quality, 100) if color.quality else alpha.quality
        return replace(color, quality=quality), replace(alpha, quality=share)

    def encoded(self, quality: int) -> Encoded:
        if quality not in self._encoded:
            color, alpha = self._recipes_at(quality)
            streams = encode_streams(self._footage, self._clip, color, alpha, self._scratch, self._console)
            clip = replace(self._clip, snap=streams.snap)
            path = Path(tempfile.mkdtemp(dir=self._scratch), "clip.webm")
            write_webm(path, clip, streams.color, streams.alpha)
            self._encoded[quality] = Encoded(path, clip, color, alpha, streams.cost, streams.lean)
        return self._encoded[quality]

    def checked(self, quality: int) -> Outcome:
        if quality not in self._checked:
            encoded = self.encoded(quality)
            check_key_frames(encoded.path, encoded.clip)
            findings = check_pictures(encoded.path, encoded.clip, self._footage, self._settings.lossless,
                                      self._console)
            self._checked[quality] = Outcome(**vars(encoded), findings=findings)
        return self._checked[quality]


def _layouts(straight: Layout, settings: Settings) -> list[Layout]:
    """The ways of storing colour that the settings leave open."""
    premultiplied = replace(straight, premultiplied=True)
    if settings.alpha_mode == "premultiplied" or straight.has_light:
        return [premultiplied]
    if settings.alpha_mode == "straight" or settings.lossless or settings.web or not straight.has_alpha:
        return [straight]
    return [straight, premultiplied]


def _recipes(settings: Settings) -> tuple[Recipe, Recipe]:
    """For colour and for alpha."""
    quality = None if settings.lossless else settings.first_quality
    color = Recipe(quality, lean=settings.preset == "lean", fast=settings.preset == "fast")
    alpha = quality if settings.alpha_quality is None else settings.alpha_quality
    return color, replace(color, quality=alpha, is_alpha=True)
