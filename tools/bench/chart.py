#!/usr/bin/env python3
"""Draw the benchmark's chart: vsprite-bench --json | tools/bench/chart.py > docs/performance.svg"""

from __future__ import annotations

import argparse
import json
import sys
from xml.etree import ElementTree

LABELS = {
    "vsprite": "vsprite",
    "vsprite_compact": "vsprite, compact cache",
    "ffmpeg": "ffmpeg, RGBA upload",
    "ffmpeg_planes": "ffmpeg on our files, planes",
    "hap": "Hap Alpha",
    "sheets": "sprite sheets",
}
SCENES = {
    "solo": "solo: one full-screen effect (memory for each further clip)",
    "crisp": "crisp: one full-screen clip of fine detail (memory for each further clip)",
    "battle": "battle: four creatures (memory for each)",
    "crowd": "crowd: 200 looping sprites",
}
PANELS = {"cpu_ms": "CPU, ms a frame", "memory_mb": "Memory, MB", "file_mb": "Files, MB"}
MARGIN, LABEL_WIDTH, PANEL_WIDTH, BAR_WIDTH, ROW_HEIGHT = 16, 190, 220, 160, 20
OUR_COLOR, PEER_COLOR, TEXT_COLOR = "#0969da", "#afb8c1", "#1f2328"

Figures = dict[str, float]


def add(parent: ElementTree.Element, tag: str, text: str = "", **attributes: object) -> ElementTree.Element:
    named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    element = ElementTree.SubElement(parent, tag, named)
    element.text = text
    return element


def rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 1 else f"{value:.2g}"


def draw_scene(svg: ElementTree.Element, title: str, figures: Figures, top: int) -> int:
    """Each panel has its own linear scale. Returns where the next scene starts."""
    players = [key for key in LABELS if f"{key}_cpu_ms" in figures]
    baselines = [top + ROW_HEIGHT * (row + 3) for row in range(len(players))]
    add(svg, "text", title, x=MARGIN, y=top + ROW_HEIGHT, font_weight="bold", font_size=14)
    for player, y in zip(players, baselines):
        add(svg, "text", LABELS[player], x=MARGIN, y=y)
    for panel, (column, heading) in enumerate(PANELS.items()):
        left = MARGIN + LABEL_WIDTH + panel * PANEL_WIDTH
        values = [max(figures[f"{player}_{column}"], 0) for player in players]
        add(svg, "text", heading, x=left, y=top + 2 * ROW_HEIGHT, font_style="italic")
        for player, value, y in zip(players, values, baselines):
            length = round(max(BAR_WIDTH * value / (max(values) or 1), 1), 1)
            add(svg, "rect", x=left, y=y - 11, width=length, height=14,
                fill=OUR_COLOR if player.startswith("vsprite") else PEER_COLOR)
            add(svg, "text", rounded(value), x=round(left + length + 5, 1), y=y)
    return baselines[-1] + ROW_HEIGHT


def draw(scenes: dict[str, Figures]) -> str:
    svg = ElementTree.Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif",
                                      "font-size": "12", "fill": TEXT_COLOR, "role": "img"})
    add(svg, "title", "CPU time, memory and file size of vsprite and its peers; shorter bars are better")
    add(svg, "rect", width="100%", height="100%", fill="white")
    height = MARGIN // 2
    for name, figures in scenes.items():
        if name in SCENES:
            height = draw_scene(svg, SCENES[name], figures, height)
    width = MARGIN + LABEL_WIDTH + len(PANELS) * PANEL_WIDTH
    svg.attrib.update(width=str(width), height=str(height), viewBox=f"0 0 {width} {height}")
    ElementTree.indent(svg)
    return ElementTree.tostring(svg, encoding="unicode")


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    try:
        results = json.load(sys.stdin)
        print(draw({results["scene"]: results} if "scene" in results else results))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        print(f"chart.py: standard input is not what vsprite-bench --json prints ({error})", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
