"""Find the Opus layout for a sound's speakers, and the place of each in it. The names are ffmpeg's."""

from __future__ import annotations

import math
import re
from functools import cache

from ..base import ffmpeg

# Opus has one layout for each count of channels.
LAYOUTS = {name: speakers.split() for name, speakers in {
    "mono": "FC", "stereo": "FL FR", "3.0": "FL FR FC", "quad": "FL FR BL BR", "5.0": "FL FR FC BL BR",
    "5.1": "FL FR FC LFE BL BR", "6.1": "FL FR FC LFE BC SL SR", "7.1": "FL FR FC LFE BL BR SL SR"}.items()}
MAX_CHANNELS = len(LAYOUTS)
# For the speakers that no layout has: high, low, wide and in between.
NEAREST = {speaker: nearest for nearest, speakers in {
    "FL": "FLC TFL BFL WL DL BIL", "FR": "FRC TFR BFR WR DR BIR", "FC": "TC TFC BFC", "LFE": "LFE2",
    "SL": "SDL TSL SSL TTL", "SR": "SDR TSR SSR TTR", "BL": "TBL", "BR": "TBR", "BC": "TBC"}.items()
    for speaker in speakers.split()}
# A single pair of surround speakers goes by either name.
STAND_INS = {"BL": ["SL"], "BR": ["SR"], "SL": ["BL"], "SR": ["BR"], "BC": ["BL", "BR"]}

Mix = list[dict[str, float]]  # for each channel, its gain in each speaker


@cache
def _standard_layouts() -> dict[str, str]:
    return dict(re.findall(r"^(\S+) +([A-Z0-9+]+)$", ffmpeg.query("ffmpeg", ["-layouts"]).stdout, re.M))


def speakers_of(layout: str, channels: int) -> list[str]:
    """From ffprobe's name for a layout. Channels with no names go by their count.

    The names are empty where Opus has no layout for them.
    """
    if layout.startswith("ambisonic"):
        return [""] * channels
    listed = re.search(r"channels? \((.+)\)", layout)
    names = (listed[1] if listed else _standard_layouts().get(layout, layout)).split("+")
    speakers = [NEAREST.get(name, name) for name in names]
    if len(speakers) == channels and set(speakers) <= {*LAYOUTS["7.1"], "BC"}:
        return speakers
    return next((known for known in LAYOUTS.values() if len(known) == channels), [""] * channels)


def arrange(speakers: list[str]) -> tuple[str, Mix]:
    """The smallest layout in which each speaker has a place."""
    if len(speakers) == 1:
        return "mono", [{"FC": 1}]
    for name, layout in LAYOUTS.items():
        places = [[speaker] if speaker in layout else STAND_INS.get(speaker, [speaker])
                  for speaker in speakers]
        taken = [place for each in places for place in each]
        if set(taken) <= set(layout) and (len(set(taken)) >= len(set(speakers)) or name == "7.1"):
            return name, [dict.fromkeys(each, 1 / math.sqrt(len(each))) for each in places]
    raise AssertionError("7.1 has a place for every speaker")
