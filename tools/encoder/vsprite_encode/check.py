"""Decode a finished clip and hold it against its source."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from . import bitstream, ffmpeg
from .bias import Bias, BiasTally
from .console import Console
from .errors import EncodeError
from .footage import Footage
from .model import Description, Layout, Samples
from .playback import Difference, compare, composite, premultiply
from .streams import alpha_layout
from .webm import read_packets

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


def _decode(path: Path, layout: Layout, with_alpha: bool) -> Iterator[bytes]:
    arguments = ["-xerror", "-c:v", ffmpeg.LIBVPX[layout.codec], "-i", ffmpeg.file_url(path),
                 "-pix_fmt", "yuva420p" if with_alpha else layout.pixel_format]
    frame_bytes = layout.color_bytes + with_alpha * layout.size.width * layout.size.height
    return ffmpeg.decode(arguments, frame_bytes, "decoding its own output")


def play(path: Path, clip: Description) -> Iterator[Samples]:
    """Each frame of the file, as the library shows it."""
    layout = clip.layout
    if layout.subsampled or not layout.has_alpha:
        for planes in _decode(path, layout, layout.has_alpha):
            yield composite(planes, planes[layout.color_bytes:] or None, layout, clip.snap)
        return
    # ffmpeg drops the alpha of a 4:4:4 clip, so that stream is handed to it apart.
    ivf = path.with_suffix(".ivf")
    bitstream.write_vp9_ivf(ivf, layout.size, read_packets(path, alpha=True))
    for planes, alpha in zip(_decode(path, layout, False), _decode(ivf, alpha_layout(layout), False)):
        yield composite(planes, alpha, layout, clip.snap)


def check_key_frames(path: Path, clip: Description) -> None:
    for alpha in {False, clip.layout.has_alpha}:
        keys = {frame for frame, packet in enumerate(read_packets(path, alpha))
                if bitstream.is_key_frame(packet, clip.layout.codec)}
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
        source = premultiply(footage.pixels(count - 1, clip.trim))
        difference = compare(shown, source)
        if lossless and abs(shown - source).max() > 0.5:
            raise _failure(f"frame {count - 1} is not lossless")
        total += difference
        tally.add(shown, source)
        if not worst or difference.psnr < worst[1].psnr:
            worst = (count - 1, difference)
    if not worst or count < len(footage):
        raise _failure(f"it has {count} of the source's {len(footage)} frames")
    if total.psnr < POOR_PSNR:
        console.warn(f"at {total.psnr:.1f} dB the clip is a poor likeness; look at it with --report, "
                     "and try --chroma 444, a higher --quality or --lossless")
    bias = tally.worst()
    if bias.levels > VISIBLE_BIAS:
        console.warn(f"areas of the colour {bias.source} come back as {bias.shown}, in premultiplied RGBA; "
                     "try a higher --quality")
    return Findings(total, *worst, bias)
