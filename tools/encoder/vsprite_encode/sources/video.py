"""Read a video, such as ProRes 4444, as a good player shows it: with its alpha, shape, colours and timing."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from fractions import Fraction
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from ..base import ffmpeg
from ..base.errors import EncodeError
from ..base.model import Frame, Size
from . import profiles
from .margins import Margins, read_margins
from .reading import Reading

# Real containers only: a playlist could make ffmpeg open other files.
DEMUXERS = "mov,matroska,avi,nut,mxf,ogg,flv,mpegts,mpeg,asf,ivf,yuv4mpegpipe"
SHORTEST_FRAME = Fraction(1, 1000)
COLOR_TAGS = ("color_space", "color_range", "color_transfer", "color_primaries")
# From ffprobe's names to the scale filter's.
MATRICES = {"bt709": "bt709", "fcc": "fcc", "bt470bg": "bt601", "smpte170m": "bt601",
            "smpte240m": "smpte240m", "bt2020nc": "bt2020", "bt2020c": "bt2020"}
LARGEST_SD = Size(1279, 576)
MAX_PIXEL_ASPECT = 16


def read_video(path: Path, reading: Reading) -> Iterator[Frame]:
    source = ["-format_whitelist", DEMUXERS, "-i", ffmpeg.file_url(path)]
    probe = _probe(path, source)
    stream = probe["streams"][0]
    _warn_of_losses(path, source, stream, reading)
    durations = _durations(probe)
    tags = _color_tags(source, stream)
    profile = profiles.from_tags(tags.get("color_transfer"), tags.get("color_primaries"))
    sides = {key: value for side in stream.get("side_data_list", []) for key, value in side.items()}
    margins, aspect = _shape(path, probe, sides)
    deep = bool(re.search(r"(9|10|12|14|16|32|48|64)[lb]e$", stream.get("pix_fmt", "")))
    # ffmpeg's own VP8 and VP9 decoders drop alpha.
    decoder = ffmpeg.LIBVPX.get(stream.get("codec_name"))
    arguments = [
        "-xerror", *(["-c:v", decoder] if decoder else []),
        *(["-apply_cropping", "codec"] if "crop_left" in sides else []), *source, "-map", "0:V:0",
        "-vf", _conversion(path, stream, tags, reading), "-pix_fmt", "rgba64be" if deep else "rgba",
    ]
    alpha = _declared_alpha(source, stream)
    premultiplied = "premultiplied" in (alpha, stream.get("alpha_mode")) or None
    count = 0
    for samples in ffmpeg.pictures(arguments, f"reading {path}"):
        if alpha and not count and samples[..., 3].min() == np.iinfo(samples.dtype).max:
            reading.warn(path, "has alpha, but starts opaque, so this ffmpeg may not read "
                         f"{stream['codec_name']}'s; "
                               "try a later one, or export ProRes 4444 or PNG frames")
        samples = samples[margins.top:len(samples) - margins.bottom,
                          margins.left:samples.shape[1] - margins.right]
        yield Frame(reading.finish(path, samples, profile), str(path),
                    durations[min(count, len(durations) - 1)],
                    premultiplied=premultiplied, pixel_aspect=aspect)
        count += 1
    if not count:
        raise EncodeError(f"{path} has no frames; export it again")


def _ask(source: list[str], entries: str, streams: str = "V:0") -> tuple[Any, str]:
    result = ffmpeg.query("ffprobe", [*source, "-select_streams", streams, "-show_entries", entries,
                                      "-of", "json"])
    return json.loads(result.stdout) if result.returncode == 0 else {}, result.stderr


def _probe(path: Path, source: list[str]) -> Any:
    probe, complaints = _ask(source,
                             "stream:stream_tags:stream_side_data:format:packet=pts,dts,duration,flags")
    if not probe.get("streams") or not probe.get("packets") or not probe["streams"][0].get("width"):
        raise EncodeError(f"{path} is neither a picture nor a video that ffmpeg can read; "
                          "export PNG frames, or a video such as ProRes 4444")
    if re.search("ended prematurely|partial file", complaints):
        raise EncodeError(f"{path} is cut short; export it again")
    if "VSPRITE_VERSION" in probe["format"].get("tags", {}):
        raise EncodeError(f"{path} is already a vsprite clip; encode its source again, or the frames from "
                          "`vsprite export --png`, or change its events with --edit")
    return probe


def _declared_alpha(source: list[str], stream: Any) -> str | None:
    """Gives "straight" or "premultiplied", if the file says that it has alpha which ffmpeg may not decode."""
    codec = stream.get("codec_name")
    if codec == "hevc":
        # Alpha is in units with a layer number, and a message of type 165 says how to use it.
        data = ffmpeg.output([*source, "-map", "0:V:0", "-c", "copy", "-frames:v", "2", "-f", "hevc", "-"],
                             "looking for alpha")
        if re.search(b"\0\0\1\x4e.\xa5.[\x10-\x1f]", data, re.DOTALL):
            return "premultiplied"
        units = re.findall(b"\0\0\1(..)", data, re.DOTALL)
        return "straight" if any(unit[0] & 1 or unit[1] >> 3 for unit in units) else None
    tags = {name.lower(): value for name, value in stream.get("tags", {}).items()}
    is_usual = codec in ffmpeg.LIBVPX and stream.get("pix_fmt") == "yuv420p"
    return "straight" if tags.get("alpha_mode") == "1" and not is_usual else None


def _warn_of_losses(path: Path, source: list[str], stream: Any, reading: Reading) -> None:
    if len(_ask(["-nofind_stream_info", *source], "stream=index", "V")[0].get("streams", [])) > 1:
        reading.warn(path, "has several video tracks, and only the first is read; if another is its alpha, "
                           "export that alone and pass it with --matte")
    if stream.get("field_order") in ("tt", "bb", "tb", "bt"):
        reading.warn(path, "is interlaced, so whatever moves will show stripes; export it progressive")


def _color_tags(source: list[str], stream: Any) -> dict[str, str]:
    """A decoder that finds no tags in its frames hides the container's, so those are asked for apart."""
    container = _ask(["-nofind_stream_info", *source], f"stream={','.join(COLOR_TAGS)}")[0].get("streams", [])
    return {name: said[name] for said in [*container, stream] for name in COLOR_TAGS
            if said.get(name, "unknown") not in ("unknown", "reserved")}


def _conversion(path: Path, stream: Any, tags: dict[str, str], reading: Reading) -> str:
    scale = "scale=flags=bicubic+accurate_rnd+full_chroma_int+bitexact"
    if not re.match("yuv|nv|uyvy|yuyv|p0", stream.get("pix_fmt", "")):
        return scale
    matrix = MATRICES.get(tags.get("color_space", ""))
    is_hd = stream["width"] > LARGEST_SD.width or stream["height"] > LARGEST_SD.height
    if "color_space" not in tags and is_hd and stream.get("codec_name") not in ("vp8", "theora"):
        if not reading.color_profile:
            reading.warn(path, "has no colour tags, and is read as BT.601, as ffmpeg writes it; pass "
                               "--color-profile convert for BT.709, as players guess, or ignore")
        matrix = "bt709" if reading.color_profile == "convert" else None
    full = tags.get("color_range") == "pc"
    return scale + (f":in_color_matrix={matrix}" if matrix else "") + (":in_range=pc" if full else "")


def _shape(path: Path, probe: Any, sides: dict[str, Any]) -> tuple[Margins, Fraction]:
    """The margins to cut from the picture as ffmpeg has turned it, and its pixels' aspect."""
    stream = probe["streams"][0]
    size, container = Size(stream["width"], stream["height"]), probe["format"]["format_name"]
    across, down = map(int, stream.get("sample_aspect_ratio", "1:1").split(":"))
    aspect = Fraction(across, down) if across and down else Fraction(1)
    if "crop_left" in sides:
        margins = Margins(*(sides[f"crop_{side}"] for side in ("left", "top", "right", "bottom")))
    else:
        margins = read_margins(path, container, size)
    kept = margins.leave(size)
    if min(*margins[:4], kept.width - 1, kept.height - 1) < 0:
        margins = Margins()
    elif kept != size and margins.display_aspect:
        aspect = margins.display_aspect * kept.height / kept.width
    if not 1 / MAX_PIXEL_ASPECT <= aspect <= MAX_PIXEL_ASPECT:
        aspect = Fraction(1)
    turns = round(sides.get("rotation", 0) / 90) % 4  # counter-clockwise
    left, top, right, bottom = ([margins.left, margins.top, margins.right, margins.bottom] * 2)[turns:][:4]
    return Margins(left, top, right, bottom), 1 / aspect if turns % 2 else aspect


def _last_duration(probe: Any, packet: Any, first_start: Fraction, last_start: Fraction) -> Fraction:
    """The last packet's own may be only the usual one, so where the track ends counts first."""
    stream, container = probe["streams"][0], probe["format"]
    tick = Fraction(stream["time_base"])
    own: Fraction = packet.get("duration", 0) * tick
    if container["format_name"].startswith("mov") and "duration_ts" in stream:
        left: Fraction = stream["duration_ts"] * tick - (last_start - first_start)
        # A track that was cut within a frame is longer by part of one.
        return own if left < SHORTEST_FRAME or own < left < 2 * own else left
    if container["format_name"].startswith("matroska") and container["nb_streams"] == 1:
        left = Fraction(container.get("duration", 0)) - last_start
        return left if left > own else own
    return own


def _durations(probe: Any) -> list[Fraction | None]:
    """The last one stands for all further frames."""
    stream = probe["streams"][0]
    tick = Fraction(stream["time_base"])
    packets: list[tuple[Fraction, Any]] = [(packet.get("pts", packet.get("dts", 0)) * tick, packet)
                                           for packet in probe["packets"] if "D" not in packet["flags"]]
    packets.sort(key=itemgetter(0))
    if not packets:
        return [None]
    starts = [start - packets[0][0] for start, _ in packets]
    last = _last_duration(probe, packets[-1][1], packets[0][0], packets[-1][0])
    for key in ("r_frame_rate", "avg_frame_rate"):
        frames, seconds = map(int, stream[key].split("/"))
        if frames and seconds and Fraction(seconds, frames) > SHORTEST_FRAME:
            # A container rounds timestamps to its tick, which hides a constant rate.
            period, slack = Fraction(seconds, frames), min(tick, Fraction(seconds, frames * 4))
            if all(abs(start - index * period) <= slack for index, start in enumerate(starts)):
                return [*[period] * (len(starts) - 1), last if last >= period * 3 / 2 else period]
    gaps = [max(after - before, SHORTEST_FRAME) for before, after in zip(starts, starts[1:])]
    return [*gaps, max(last, SHORTEST_FRAME)] if last else [*gaps] or [None]
