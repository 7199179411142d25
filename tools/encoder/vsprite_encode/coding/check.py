"""Decode a finished clip and hold it against its source."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from ..base.console import Console
from ..base.errors import EncodeError
from ..base.model import Description, Samples
from ..container import bitstream
from ..container.webm import read_packets
from .bias import Bias, BiasTally
from .footage import Footage
from .playback import Difference, compare, composite
from .streams import alpha_layout
from .vpx import decode

# Below this, anyone would see the damage.
POOR_PSNR = 20
# A flat colour that is this many levels off no longer matches the art around the sprite.
VISIBLE_BIAS = 4


@dataclass(frozen=True)
class Findings:
    total: Difference
    worst_frame: int
    worst: Difference
    bias: Bias


def _failure(what: str) -> EncodeError:
    return EncodeError(f"the clip failed its check, so it was not written: {what}")


def play(path: Path, clip: Description) -> Iterator[Samples]:
    """Each frame of the file, as the library shows it."""
    layout = clip.layout
    colors = decode(read_packets(path, alpha=False), layout, path.parent)
    alphas = decode(read_packets(path, alpha=True), alpha_layout(layout), path.parent)
    for planes, alpha in zip_longest(colors, alphas if layout.has_alpha else ()):
        if planes is None or (layout.has_alpha and alpha is None):
            raise _failure("its colour and alpha streams differ in length")
        yield composite(planes, alpha, layout, clip.snap)


def check_key_frames(path: Path, clip: Description) -> None:
    for alpha in {False, clip.layout.has_alpha}:
        keys = {frame for frame, packet in enumerate(read_packets(path, alpha))
                if bitstream.read_header(packet, clip.layout.codec).is_key}
        if missing := set(clip.key_frames) - keys:
            raise _failure(f"its {'alpha' if alpha else 'colour'} stream has no key frame at {min(missing)}")


def check_pictures(path: Path, clip: Description, footage: Footage, lossless: bool,
                   console: Console) -> Findings:
    total, tally, count = Difference(), BiasTally(), 0
    worst: tuple[int, Difference] | None = None
    for count, shown in enumerate(play(path, clip), 1):
        if count > len(footage):
            raise _failure(f"it has more than the source's {len(footage)} frames")
        console.progress("checking", count, len(footage))
        source = footage.source(count - 1, clip.trim)
        difference = compare(shown, source)
        if lossless and abs(shown - source).max() > 0.5:
            raise _failure(f"frame {count - 1} is not lossless")
        total += difference
        tally.add(shown, source)
        if not worst or difference.psnr < worst[1].psnr:
            worst = (count - 1, difference)
    if not worst or count < len(footage):
        raise _failure(f"it has {count} of the source's {len(footage)} frames")
    return Findings(total, *worst, tally.worst())


def warn_of_damage(findings: Findings, console: Console) -> None:
    psnr, bias = findings.total.psnr, findings.bias
    if psnr < POOR_PSNR:
        console.warn(f"at {psnr:.1f} dB the clip is a poor likeness; look at it with --report, "
                     "and try --chroma 444, a higher --quality or --lossless")
    if bias.levels > VISIBLE_BIAS:
        console.warn(f"areas of the colour {bias.source} come back as {bias.shown}, in premultiplied RGBA; "
                     "try a higher --quality")
