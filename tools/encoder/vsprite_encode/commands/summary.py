"""Tell the user what was made, as text or as JSON."""

from __future__ import annotations

import math
from collections import Counter
from pathlib import Path
from typing import Any

from ..base.model import FOREVER, Point, Size
from ..coding.attempts import Outcome
from ..coding.footage import Footage
from ..container.opus import RATE
from ..options.settings import DEFAULT_RATE
from ..sources.tracks import KINDS
from .marks import Marks


def summarize(outcome: Outcome, footage: Footage, output: Path) -> dict[str, Any]:
    """Its keys are a contract; those that `vsprite info --json` has too mean the same there."""
    clip, findings = outcome.clip, outcome.findings
    layout, rate, total = clip.layout, clip.timing.rate, findings.total
    size = outcome.path.stat().st_size
    sheet_bytes = footage.sheet_bytes()
    trimmed_away = (math.prod(clip.canvas) - math.prod(clip.trim.size)) * clip.frame_count
    playing_bytes = size + round(outcome.cost.memory_bytes) + 4 * math.prod(clip.trim.size)  # with a texture
    return {
        "output": str(output),
        "bytes": size,
        "width": clip.canvas.width,
        "height": clip.canvas.height,
        "trim": clip.trim._asdict(),
        "frames": clip.frame_count,
        "duration": float(clip.timing.starts[-1]),
        "frame_rate": {"numerator": rate.numerator, "denominator": rate.denominator} if rate else None,
        "codec": layout.codec,
        "chroma": "420" if layout.subsampled else "444",
        "has_alpha": layout.has_alpha,
        "premultiplied": layout.premultiplied,
        "has_light": layout.has_light,
        "alpha_snap": clip.snap._asdict() if clip.snap else None,
        "lossless": outcome.color.quality is None,
        "lean": outcome.lean,
        "density": float(clip.density),
        "stored": layout.size._asdict(),
        "streams": [{"hidden_frames": recipe.hidden_frames, "loop_filter": layout.codec == "vp8"}
                    for recipe in (outcome.color, outcome.alpha)[:1 + layout.has_alpha]],
        "decode_ms": round(outcome.cost.frame_ns / 1e6, 3),
        "quality": outcome.color.quality,
        "alpha_quality": outcome.alpha.quality if layout.has_alpha else None,
        "seek_points": clip.key_frames,
        **Marks.of(clip)._replace(pivot=clip.pivot or clip.canvas.anchor("center")).summary(),
        "audio": [{"codec": "opus", "rate": RATE, "channels": sound.channels, "language": sound.language,
                   "name": sound.name, "duration": sound.samples / RATE} for sound in clip.sounds],
        "psnr": round(total.psnr, 2),
        "mask_psnr": {name: round(errors.total.psnr, 2) for name, errors in findings.masks.items()},
        "haze": total.hazy / max(total.clear + trimmed_away, 1),
        "holes": total.holed / max(total.solid, 1),
        "bias": round(findings.bias.levels, 2),
        "worst_frame": {"frame": findings.worst_frame, "source": footage.origins[findings.worst_frame],
                        "psnr": round(findings.worst.psnr, 2)},
        "sheet_bytes": sheet_bytes,
        "playing_bytes": playing_bytes,
        "saved_bytes": sheet_bytes - playing_bytes,
    }


def with_other_marks(summary: dict[str, Any], marks: Marks, size: int) -> dict[str, Any]:
    """For the same pictures in a file of that size."""
    growth = size - summary["bytes"]
    marks = marks._replace(pivot=marks.pivot or Point(summary["width"] / 2, summary["height"] / 2))
    return {**summary, **marks.summary(), "bytes": size, "playing_bytes": summary["playing_bytes"] + growth,
            "saved_bytes": summary["saved_bytes"] - growth}


def _amount(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.1f} kB"


def describe(summary: dict[str, Any]) -> str:
    stored, worst = Size(**summary["stored"]), summary["worst_frame"]
    mode = "premultiplied" if summary["premultiplied"] else "straight" if summary["has_alpha"] else "opaque"
    mode += " with light" * summary["has_light"]
    quality = "lossless" if summary["lossless"] else f"quality {summary['quality']}"
    saved = summary["saved_bytes"]
    lines = [
        f"{summary['output']}: {_amount(summary['bytes'])}, {summary['frames']} "
        f"frame{'s' * (summary['frames'] > 1)}, {summary['duration']:.2f} s",
        f"  picture   {summary['width']}x{summary['height']}, stored as {stored}; "
        f"{summary['codec'].upper()} {':'.join(summary['chroma'])}, {mode}, {quality}",
        f"  error     {summary['psnr']:.1f} dB, haze {summary['haze']:.2%}, holes {summary['holes']:.2%}",
        f"  worst     frame {worst['frame']} ({worst['source']}), {worst['psnr']:.1f} dB",
        f"  memory    about {_amount(summary['playing_bytes'])} to play, against "
        f"{_amount(summary['sheet_bytes'])} as a trimmed sprite sheet: "
        + (f"saves {_amount(saved)}" if saved > 0 else "the sheet is smaller"),
    ]
    if summary["frame_rate_guessed"]:
        lines.insert(1, f"  timing    {DEFAULT_RATE} frames a second is a guess, since the source has no "
                        "timing; set it with --fps")
    if masks := [f"{name} {psnr:.1f} dB" for name, psnr in summary["mask_psnr"].items()]:
        lines.append(f"  masks     {', '.join(masks)}")
    if summary["reused"]:
        lines[0] += "; its pictures were not encoded again"
    sounds = [_sound_line(track, summary["duration"]) for track in summary["audio"]]
    return "\n".join(lines + sounds + _marker_lines(summary))


def _sound_line(track: dict[str, Any], clip_seconds: float) -> str:
    label = ": ".join(filter(None, (track["language"], track["name"])))
    channels = {1: "mono", 2: "stereo"}.get(track["channels"], f"{track['channels']} channels")
    silence = round(clip_seconds - track["duration"], 2)
    return (f"  sound     {label}; Opus, {channels}, {track['duration']:.2f} s"
            + (f", then {silence:.2f} s of silence" if silence else ""))


def _marker_lines(summary: dict[str, Any]) -> list[str]:
    words = {0: "", 1: " (once)", FOREVER: " (loops)"}
    segments = [f"{name} {first}-{first + count - 1}{words.get(loops, f' ({loops} times)')}"
                for name, first, count, loops in (segment.values() for segment in summary["segments"])]
    subtitles = [f"{': '.join(filter(None, (track['language'], track['name'])))} "
                 f"({track['cue_count']} cue{'s' * (track['cue_count'] != 1)})"
                 for track in summary["subtitles"]]
    events = [f"{event['name']} {event['frame']}" for event in summary["events"]]
    shapes = [(title, list(dict.fromkeys(key["name"] for key in summary[title]))) for title in KINDS]
    lists = [("subtitles", subtitles), ("segments", segments), ("events", events), *shapes]
    return [f"  {title:<9} {', '.join(items)}" for title, items in lists if items]


def describe_edit(result: dict[str, Any]) -> str:
    pivot = [f"  pivot     {result['pivot']['x']:g},{result['pivot']['y']:g}"] if result["pivot"] else []
    return "\n".join([f"{result['output']}: {_amount(result['bytes'])}", *pivot, *_marker_lines(result)])


def _batch_row(clip: dict[str, Any]) -> list[str]:
    if clip["error"]:
        return [clip["output"], *"-" * 6, "failed"]
    remarks = {"; only its marks": clip["reused"] and clip["status"] == "encoded", "; edited": clip["edited"],
               f"; {DEFAULT_RATE} fps is a guess": clip["frame_rate_guessed"],
               "; a sheet is smaller": clip["saved_bytes"] <= 0}
    return [clip["output"], f"{clip['width']}x{clip['height']}", str(clip["frames"]), _amount(clip["bytes"]),
            f"{clip['psnr']:.1f} dB", _amount(clip["playing_bytes"]), f"{clip['decode_ms']:.2f} ms",
            clip["status"] + "".join(remark for remark in remarks if remarks[remark])]


def describe_batch(clips: list[dict[str, Any]]) -> str:
    rows = [["clip", "canvas", "frames", "size", "quality", "memory", "decode", ""], *map(_batch_row, clips)]
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = ["  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), status]).rstrip()
             for name, *figures, status in rows]
    counts = Counter(clip["status"] for clip in clips)
    tally = ", ".join(f"{counts[status]} {status}" for status in ("encoded", "unchanged", "failed"))
    return "\n".join([*lines, f"{tally}; {_amount(sum(clip.get('bytes', 0) for clip in clips))} in all"])
