"""Encode one shape of clip whole, at as many qualities as a search needs."""

from __future__ import annotations

import math
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from ..base.console import Console
from ..base.model import Description, Layout
from ..container.webm import write_webm
from ..options.settings import Settings
from .budget import GROWTH_PER_QUALITY
from .check import Findings, check_key_frames, check_pictures
from .cost import Cost, stream_cost
from .footage import Footage
from .planes import stream_layouts
from .recipe import Recipe
from .seeking import KeyPlanner
from .shape import Shape
from .streams import encode_streams
from .trial import try_out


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
    """The draft is made once, at the quality that the settings ask for. No quality is encoded twice."""

    def __init__(self, footage: Footage, shape: Shape, settings: Settings, scratch: Path,
                 console: Console) -> None:
        self._footage, self._settings, self._console = footage, settings, console
        self._scratch = scratch
        self._encoded: dict[int, Encoded] = {}
        self._checked: dict[int, Outcome] = {}
        clip = shape.clip
        recipes = [replace(recipe, coarseness=shape.coarseness) for recipe in first_recipes(settings)]
        layout, (self._color, self._alpha), self._picture_bytes = try_out(
            footage, clip, _layouts(clip.layout, settings), recipes, scratch, console)
        self._clip = replace(clip, layout=layout)

    def _recipes_at(self, quality: int) -> tuple[Recipe, Recipe]:
        """Alpha's quality keeps its proportion to colour's."""
        color, alpha = self._color, self._alpha
        if color.quality is None or alpha.quality is None:
            return color, alpha
        share = min(alpha.quality * quality // color.quality, 100) if color.quality else alpha.quality
        return replace(color, quality=quality), replace(alpha, quality=share)

    def _key_planner(self, quality: int) -> KeyPlanner:
        growth = math.exp(GROWTH_PER_QUALITY * (quality - self._settings.first_quality))
        picture_ns = sum(stream_cost(layout, recipe, size * growth).frame_ns for layout, recipe, size in zip(
            stream_layouts(self._clip.layout), self._recipes_at(quality), self._picture_bytes))
        return KeyPlanner(self._footage, self._clip, None if self._settings.keyframe_interval else picture_ns)

    def encoded(self, quality: int) -> Encoded:
        if quality not in self._encoded:
            color, alpha = self._recipes_at(quality)
            streams = encode_streams(self._footage, self._clip, (color, alpha), self._key_planner(quality),
                                     self._scratch, self._console)
            clip = replace(self._clip, key_frames=streams.key_frames, snap=streams.snap)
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


def _layouts(first: Layout, settings: Settings) -> list[Layout]:
    """The ways of storing colour that the settings leave open."""
    is_open = settings.alpha_mode == "auto" and not settings.lossless and not settings.web
    return [first] + [replace(first, premultiplied=True)] * (is_open and first.has_alpha
                                                             and not first.premultiplied)


def first_recipes(settings: Settings) -> list[Recipe]:
    """For colour and for alpha."""
    quality = None if settings.lossless else settings.first_quality
    color = Recipe(quality, lean=settings.preset == "lean", fast=settings.preset == "fast")
    alpha = quality if settings.alpha_quality is None else settings.alpha_quality
    return [color, replace(color, quality=alpha, is_alpha=True)]
