"""Read a video, such as ProRes 4444, with its alpha and its timing."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from . import ffmpeg
from .errors import EncodeError
from .model import Frame, Size
from .png import narrow

# Real containers only: a playlist could make ffmpeg open other files.
DEMUXERS = "mov,matroska,avi,nut,mxf,ogg,flv,mpegts,mpeg,asf,ivf,yuv4mpegpipe"
SHORTEST_FRAME = Fraction(1, 1000)


def read_video(path: Path) -> Iterator[Frame]:
    source = ["-format_whitelist", DEMUXERS, "-i", ffmpeg.file_url(path)]
    probe = _probe(path, source)
    stream = probe["streams"][0]
    durations = _durations(stream, [packet for packet in probe["packets"] if "D" not in packet["flags"]])
    size = Size(stream["width"], stream["height"])
    if any(round(side.get("rotation", 0)) % 180 == 90 for side in stream.get("side_data_list", [])):
        size = Size(size.height, size.width)
    deep = bool(re.search(r"(9|10|12|14|16|32|48|64)[lb]e$", stream.get("pix_fmt", "")))
    # ffmpeg's own VP8 and VP9 decoders drop alpha.
    decoder = ffmpeg.LIBVPX.get(stream.get("codec_name"))
    arguments = [
        "-xerror", *(["-c:v", decoder] if decoder else []), *source, "-map", "0:V:0",
        "-vf", "scale=flags=bicubic+accurate_rnd+full_chroma_int+bitexact",
        "-pix_fmt", "rgba64le" if deep else "rgba",
    ]
    count = 0
    for data in ffmpeg.decode(arguments, size.width * size.height * (8 if deep else 4), f"reading {path}"):
        pixels = narrow(np.frombuffer(data, "<u2")) if deep else np.frombuffer(data, np.uint8)
        duration = durations[min(count, len(durations) - 1)]
        yield Frame(pixels.reshape(size.height, size.width, 4), str(path), duration)
        count += 1
    if not count:
        raise EncodeError(f"{path} has no frames; export it again")


def _probe(path: Path, source: list[str]) -> Any:
    entries = "stream:stream_side_data=rotation:format_tags:packet=pts,dts,duration,flags"
    arguments = [*source, "-select_streams", "V:0", "-show_entries", entries, "-of", "json"]
    result = ffmpeg.query("ffprobe", arguments)
    probe = json.loads(result.stdout) if result.returncode == 0 else {}
    if not probe.get("streams") or not probe.get("packets") or not probe["streams"][0].get("width"):
        raise EncodeError(f"{path} is neither a picture nor a video that ffmpeg can read; "
                          "export PNG frames, or a video such as ProRes 4444")
    if re.search("ended prematurely|partial file", result.stderr):
        raise EncodeError(f"{path} is cut short; export it again")
    if "VSPRITE_VERSION" in probe.get("format", {}).get("tags", {}):
        raise EncodeError(f"{path} is already a vsprite clip; encode its source again, "
                          "or the frames from `vsprite export --png`")
    return probe


def _durations(stream: Any, packets: list[Any]) -> list[Fraction | None]:
    tick = Fraction(stream["time_base"])
    stamps = sorted(packet.get("pts", packet.get("dts", 0)) for packet in packets)
    starts = [(stamp - stamps[0]) * tick for stamp in stamps]
    for key in ("r_frame_rate", "avg_frame_rate"):
        frames, seconds = map(int, stream[key].split("/"))
        if frames and seconds and Fraction(seconds, frames) > SHORTEST_FRAME:
            # A container rounds timestamps to its tick, which hides a constant rate.
            period, slack = Fraction(seconds, frames), min(tick, Fraction(seconds, frames * 4))
            if all(abs(start - index * period) <= slack for index, start in enumerate(starts)):
                return [period]
    gaps = [max(after - before, SHORTEST_FRAME) for before, after in zip(starts, starts[1:])]
    last = packets[-1].get("duration", 0) * tick if packets else 0
    return [*gaps, max(last, SHORTEST_FRAME)] if last else [*gaps] or [None]
