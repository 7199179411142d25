"""Tell the user what was made, as text or as JSON."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any

from .footage import Footage
from .model import Point
from .pipeline import Outcome


def summarize(outcome: Outcome, footage: Footage, output: Path) -> dict[str, Any]:
    """Its keys are a contract; those that `vsprite info --json` has too mean the same there."""
    clip, findings = outcome.clip, outcome.findings
    layout, rate, total = clip.layout, clip.timing.rate, findings.total
    size = outcome.path.stat().st_size
    sheet_bytes = 4 * math.prod(footage.trim().size) * clip.frame_count
    trimmed_away = (math.prod(clip.canvas) - math.prod(clip.trim.size)) * clip.frame_count
    playing_bytes = size + _decoding_bytes(outcome)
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
        "alpha_snap": clip.snap._asdict() if clip.snap else None,
        "lossless": outcome.color.quality is None,
        "lean": outcome.color.lean,
        "quality": outcome.color.quality,
        "alpha_quality": outcome.alpha.quality if layout.has_alpha else None,
        "seek_points": clip.key_frames,
        "segments": [segment._asdict() for segment in clip.segments],
        "events": [{"name": event.name, "frame": event.frame} for event in clip.events],
        "pivot": (clip.pivot or Point(clip.canvas.width / 2, clip.canvas.height / 2))._asdict(),
        "psnr": round(total.psnr, 2),
        "haze": total.hazy / max(total.clear + trimmed_away, 1),
        "holes": total.holed / max(total.solid, 1),
        "bias": round(findings.bias.levels, 2),
        "worst_frame": {"frame": findings.worst_frame, "source": footage.origins[findings.worst_frame],
                        "psnr": round(findings.worst.psnr, 2)},
        "sheet_bytes": sheet_bytes,
        "playing_bytes": playing_bytes,
        "saved_bytes": sheet_bytes - playing_bytes,
    }


def _decoding_bytes(outcome: Outcome) -> int:
    """An estimate for one player: the decoders' frame buffers and state, and an RGBA texture."""
    layout = outcome.clip.layout
    border, state_bytes, state_bytes_a_pixel = 32, 200_000, 1.4
    buffers = min(2 if outcome.color.lean else 4, outcome.clip.frame_count)
    padded = math.prod(side + 2 * border for side in layout.size)
    planes = (1.5 if layout.subsampled else 3) + 1.5 * layout.has_alpha
    state = (1 + layout.has_alpha) * (state_bytes + state_bytes_a_pixel * math.prod(layout.size))
    return round(buffers * padded * planes + state + 4 * math.prod(layout.size))


def _amount(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.1f} kB"


def describe(summary: dict[str, Any]) -> str:
    trim, worst = summary["trim"], summary["worst_frame"]
    mode = "premultiplied" if summary["premultiplied"] else "straight" if summary["has_alpha"] else "opaque"
    quality = "lossless" if summary["lossless"] else f"quality {summary['quality']}"
    saved = summary["saved_bytes"]
    lines = [
        f"{summary['output']}: {_amount(summary['bytes'])}, {summary['frames']} "
        f"frame{'s' * (summary['frames'] > 1)}, {summary['duration']:.2f} s",
        f"  picture   {summary['width']}x{summary['height']}, stored as {trim['width']}x{trim['height']}; "
        f"{summary['codec'].upper()} {':'.join(summary['chroma'])}, {mode}, {quality}",
        f"  error     {summary['psnr']:.1f} dB, haze {summary['haze']:.2%}, holes {summary['holes']:.2%}",
        f"  worst     frame {worst['frame']} ({worst['source']}), {worst['psnr']:.1f} dB",
        f"  memory    about {_amount(summary['playing_bytes'])} to play, against "
        f"{_amount(summary['sheet_bytes'])} as a trimmed sprite sheet: "
        + (f"saves {_amount(saved)}" if saved > 0 else "the sheet is smaller"),
    ]
    segments = [f"{name} {first}-{first + count - 1}"
                for name, first, count in (segment.values() for segment in summary["segments"])]
    events = [f"{event['name']} {event['frame']}" for event in summary["events"]]
    lines += [f"  {title:<9} {', '.join(items)}"
              for title, items in (("segments", segments), ("events", events)) if items]
    return "\n".join(lines)
