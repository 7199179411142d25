#!/usr/bin/env python3
"""Put one whole run in the manual and the README: vsprite-bench --json | tools/bench/record.py"""

from __future__ import annotations

import argparse
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from chart import draw

PROJECT = Path(__file__).resolve().parents[2]
START, END = "<!-- tools/bench/record.py writes from here -->\n", "<!-- to here -->\n"
COLUMNS = {"cpu_ms": "CPU, ms a frame", "memory_mb": "Memory, MB", "file_mb": "Files, MB",
           "first_frame_ms": "First frame, ms", "driver_ms": "llvmpipe, ms", "psnr_db": "PSNR, dB"}
OTHER_KEYS = ["cpu_vs_ffmpeg_planes", "kept_ready_mb", "segment_switches", "update_median_ms",
              "update_worst_ms", "seek_median_ms", "seek_worst_ms", "sheets_rgba4444_mb",
              "sheets_one_byte_mb", "fps_at_90_percent", "fps_at_50_percent", "fps_at_25_percent",
              "real_time_fps", "budget_fps"]
HEADLINES = {"solo": "Each further soft full-screen effect, 960x640, 60 frames",
             "crisp": "The same with hard edges all over",
             "battle": "Four creatures of that size: each one's memory, and all four's time",
             "crowd": "200 sprites of eight short loops"}
CINEMA_SIZES = {"hd": "1920x1080", "uhd": "3840x2160"}
CINEMA_KEYS = ["density", "cpu_ms", "fps", "ffmpeg_planes_fps", "ffmpeg_fps", "ffmpeg_unconverted_fps"]

Scenes = dict[str, dict[str, Any]]


def number(value: float | None) -> str:
    return "" if value is None else f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def table(headings: list[str], rows: Iterable[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [headings, ["---"] * len(headings), *rows])


def targets(scenes: Scenes) -> Iterator[list[str]]:
    for name, figures in scenes.items():
        for key, limit in figures.items():
            if found := re.fullmatch(r"(.+)_at_(most|least)", key):
                value = figures[found[1]]
                is_met = value is not None and (value <= limit if found[2] == "most" else value >= limit)
                yield [f"`{name}`", f"`{found[1]}`", number(value), f"at {found[2]} {limit:g}",
                       "Met" if is_met else "**Missed**"]


def contenders(scenes: Scenes) -> Iterator[list[str]]:
    for name, figures in scenes.items():
        for player in (key.removesuffix("_options") for key in figures if key.endswith("_options")):
            options = figures[f"{player}_options"]
            yield [f"`{name}`", f"`{player}`", f"`{options}`" if options else "",
                   *(number(figures.get(f"{player}_{column}")) for column in COLUMNS)]


def others(scenes: Scenes) -> Iterator[list[str]]:
    for key in OTHER_KEYS:
        yield [f"`{key}`", *(number(figures.get(key)) for figures in scenes.values())]


def cinema(figures: dict[str, Any]) -> Iterator[list[str]]:
    for prefix, size in CINEMA_SIZES.items():
        yield [size, *(number(figures[f"{prefix}_{key}"]) for key in CINEMA_KEYS)]


def machine(scenes: Scenes) -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text(encoding="utf-8"))
    name = processor[1] if processor else "an unnamed processor"
    return f"\nOne run, on {os.cpu_count()} cores of {name}, with {scenes['solo']['gl_driver']}.\n"


def all_figures(scenes: Scenes) -> str:
    return "\n".join([
        machine(scenes),
        table(["Scene", "Key", "Figure", "Target", ""], targets(scenes)),
        table(["Scene", "Contender", "Options of its encoder; of the library", *COLUMNS.values()],
              contenders(scenes)),
        table(["`cinema`", *(f"`{key}`" for key in CINEMA_KEYS)], cinema(scenes["cinema"])),
        table(["Key", *(f"`{name}`" for name in scenes)], others(scenes)), ""])


def headlines(scenes: Scenes) -> str:
    def cost(name: str, player: str) -> str:
        figures = scenes[name]
        return f"{number(figures[f'{player}_memory_mb'])} MB; {figures[f'{player}_cpu_ms']:.2f} ms"

    rows = ([title, *(cost(name, player) for player in ("vsprite", "sheets", "ffmpeg"))]
            for name, title in HEADLINES.items())
    headings = ["Memory; CPU time a frame", "vsprite", "RGBA8 sprite sheets", "ffmpeg's encoder and decoder"]
    return "\n".join([machine(scenes), table(headings, rows), ""])


def with_figures(page: Path, figures: str) -> str:
    before, rest = page.read_text(encoding="utf-8").split(START)
    return before + START + figures + END + rest.split(END)[1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", nargs="?", type=Path, default=PROJECT)
    project = parser.parse_args().project
    try:
        scenes = json.load(sys.stdin)
        figures = {"docs/performance.md": all_figures(scenes), "README.md": headlines(scenes)}
        texts = {"docs/performance.svg": draw(scenes) + "\n"}
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        print(f"record.py: standard input is not a run of all scenes with --json ({error})", file=sys.stderr)
        return 1
    try:
        texts |= {name: with_figures(project / name, text) for name, text in figures.items()}
        for name, text in texts.items():
            (project / name).write_text(text, encoding="utf-8")
    except (OSError, ValueError, IndexError) as error:
        print(f"record.py: cannot write between the two marks in {' and '.join(figures)} ({error})",
              file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
