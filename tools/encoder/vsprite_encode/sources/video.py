"""Read a video, such as ProRes 4444, as a good player shows it: with its alpha, shape, colours and timing."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from ..base import ffmpeg
from ..base.errors import EncodeError
from ..base.model import Size
from . import profiles, vap
from .boxes import find_boxes, is_cut_short
from .durations import frame_durations
from .framing import with_matte
from .margins import Margins, Pose, pose_of_matrix, read_margins, read_pose
from .reading import Reading, Scan, listed

# Real containers only: a playlist could make ffmpeg open other files.
DEMUXERS = "mov,matroska,avi,nut,mxf,ogg,flv,mpegts,mpeg,asf,ivf,yuv4mpegpipe"
COLOR_TAGS = ("color_space", "color_range", "color_transfer", "color_primaries")
# From ffprobe's names to the scale filter's.
MATRICES = {"bt709": "bt709", "fcc": "fcc", "bt470bg": "bt601", "smpte170m": "bt601",
            "smpte240m": "smpte240m", "bt2020nc": "bt2020", "bt2020c": "bt2020"}
LARGEST_SD = Size(1279, 576)
MAX_PIXEL_ASPECT = 16
ALWAYS_BT601 = ("vp8", "theora", "mjpeg")  # by their specifications
SUFFIXES = {".mov", ".mp4", ".m4v", ".mkv", ".webm", ".avi", ".mxf", ".nut", ".ogv", ".flv", ".wmv", ".mpg",
            ".mpeg", ".y4m", ".avif"}


def read_video(path: Path, reading: Reading) -> Iterator[Scan]:
    source = ["-format_whitelist", DEMUXERS, "-i", ffmpeg.file_url(path)]
    # A decoder that finds no colour tags in its frames hides the container's, so none is asked here.
    tracks = _ask(["-nofind_stream_info", *source], "stream", "V")[0].get("streams", [])
    color, alpha = _choose_tracks(path, source, tracks, reading) if len(tracks) > 1 else (0, None)
    packing = None if reading.settings.matte else vap.read_packing(path, reading)
    scans = _read_track(path, source, color, (tracks or [{}])[color], reading, has_matte=alpha is not None,
                        is_packed=bool(packing))
    if alpha is not None:
        mattes = _read_track(path, source, alpha, tracks[alpha], reading, has_matte=True, is_packed=False)
        scans = (with_matte(scan, matte.pixels) for scan, matte in zip(scans, mattes))
    return vap.unpack(scans, packing, path, reading) if packing else scans


def _choose_tracks(path: Path, source: list[str], tracks: list[Any],
                   reading: Reading) -> tuple[int, int | None]:
    """That of the colour, and that of its alpha, which is grey and otherwise alike, as in an AVIF."""
    numbers = [str(number) for number in range(len(tracks))]
    if len(chosen := reading.selected(numbers)) == 1:
        return int(chosen[0]), None
    probe = _ask(["-count_packets", *source], "stream=width,height,pix_fmt,nb_read_packets", "V")[0]
    streams = dict(enumerate(probe.get("streams", [])))
    # A poster or a thumbnail is a track of one frame.
    moving = {number: own for number, own in streams.items()
              if int(own.get("nb_read_packets", 0)) > 1} or streams
    grey = [number for number, own in moving.items() if own.pop("pix_fmt", "").startswith("gray")]
    first, *others = moving or [0]
    if not others:
        return first, None
    if len(others) == 1 and others[0] in grey and moving[first] == moving[others[0]]:
        return first, None if reading.settings.matte else others[0]
    raise EncodeError(f"{path} has several video tracks; choose one of {listed(numbers)} with --select, and "
                      "if another is its alpha, export that alone and pass it with --matte")


def _read_track(path: Path, source: list[str], track: int, container: Any, reading: Reading, has_matte: bool,
                is_packed: bool) -> Iterator[Scan]:
    """`container` is what that says of the track."""
    probe, is_cut = _probe(path, source, track)
    stream = probe["streams"][0]
    whole = _whole_frames(path, probe, reading) if is_cut else None
    durations = frame_durations(probe)
    tags = {name: said[name] for said in (container, stream) for name in COLOR_TAGS
            if said.get(name, "unknown") not in ("unknown", "reserved")}
    # VAP's own tool leaves the conversion to ffmpeg, which takes BT.601.
    if "color_space" not in tags and not is_packed and _is_shown_as_bt709(probe, reading):
        tags["color_space"] = "bt709"
    profile = profiles.from_tags(tags.get("color_transfer"), tags.get("color_primaries"))
    sides = {key: value for side in stream.get("side_data_list", []) for key, value in side.items()}
    # Some versions of ffmpeg pass over a Matroska file's pose, so none is left to apply it.
    is_matroska = probe["format"]["format_name"].startswith("matroska")
    pose = read_pose(path) if is_matroska else Pose()
    whole_pose = pose if is_matroska else pose_of_matrix(sides.get("displaymatrix", ""))
    margins, aspect = _shape(path, probe, sides | {"rotation": 0} if is_matroska else sides)
    aspect = 1 / aspect if pose.turns % 2 else aspect
    pixel_format = stream.get("pix_fmt", "")
    deep = bool(re.search(r"(9|10|12|14|16|32|48|64)[lb]e$", pixel_format))
    # ffmpeg's own VP8 and VP9 decoders drop alpha.
    decoder = ffmpeg.LIBVPX.get(stream.get("codec_name"))
    arguments = [
        *([] if is_cut else ["-xerror"]), *(["-c:v", decoder] if decoder else []),
        *(["-noautorotate"] if is_matroska else []),
        *(["-apply_cropping", "codec"] if "crop_left" in sides else []), *source, "-map", f"0:V:{track}",
        "-vf", _conversion(stream, tags), "-pix_fmt", "rgba64be" if deep else "rgba",
    ]
    alpha = _declared_alpha(path, source, track, stream)
    premultiplied = "premultiplied" in (alpha, stream.get("alpha_mode")) or None
    must_show_alpha = alpha and not (has_matte or reading.settings.matte or "yuva" in pixel_format)
    count = 0
    for samples in islice(ffmpeg.pictures(arguments, f"reading {path}"), whole):
        if must_show_alpha and not count and samples[..., 3].min() == np.iinfo(samples.dtype).max:
            raise EncodeError(f"{path} has alpha that this ffmpeg cannot decode from {stream['codec_name']}; "
                              "try a later ffmpeg, export ProRes 4444 or PNG frames, or pass --matte none "
                              "for an opaque clip")
        samples = samples[margins.top:len(samples) - margins.bottom,
                          margins.left:samples.shape[1] - margins.right]
        yield reading.scan(path, pose.apply(samples), profile, premultiplied=premultiplied, lossy=True,
                           duration=durations[min(count, len(durations) - 1)], pixel_aspect=aspect,
                           pose=whole_pose)
        count += 1
    if not count:
        raise EncodeError(f"{path} has no frames; export it again")


def _ask(source: list[str], entries: str, streams: str) -> tuple[Any, str]:
    result = ffmpeg.query("ffprobe", [*source, "-select_streams", streams, "-show_entries", entries,
                                      "-of", "json"])
    return json.loads(result.stdout) if result.returncode == 0 else {}, result.stderr


def _probe(path: Path, source: list[str], track: int) -> tuple[Any, bool]:
    """What ffprobe finds, and whether the file is cut short."""
    entries = "stream:stream_tags:stream_side_data:format:packet=pts,dts,duration,flags,pos,size"
    probe, complaints = _ask(source, entries, f"V:{track}")
    if not probe.get("streams") or not probe.get("packets") or not probe["streams"][0].get("width"):
        raise EncodeError(f"{path} is neither a picture nor a video that ffmpeg can read; "
                          "export PNG frames, or a video such as ProRes 4444")
    if "VSPRITE_VERSION" in probe["format"].get("tags", {}):
        raise EncodeError(f"{path} is already a vsprite clip; encode its source again, or the frames from "
                          "`vsprite export --png`, or change its events with --edit")
    with path.open("rb") as file:
        return probe, bool(re.search("ended prematurely|partial file", complaints)) or is_cut_short(file)


def _whole_frames(path: Path, probe: Any, reading: Reading) -> int:
    """Of a file that is cut short, which only a range of frames that ends in time may go on with."""
    packets = probe["packets"]
    if probe["format"]["format_name"].startswith("mov"):  # whose last packet is what is left of one
        end = path.stat().st_size
        packets = [packet for packet in packets if int(packet["pos"]) + int(packet["size"]) < end]
    elif probe["format"]["format_name"] == "avi":  # whose last may be
        packets = packets[:-1]
    # A frame that is shown before the last one may have been stored after it.
    count = sum("D" not in packet["flags"] for packet in packets) - probe["streams"][0].get("has_b_frames", 0)
    span = reading.settings.frames
    if not span or span.last is None or span.last >= count:
        way = f", or pass --frames 0-{count - 1} for the frames that are whole" if count > 0 else ""
        raise EncodeError(f"{path} is cut short; export it again{way}")
    return int(count)


def _declared_alpha(path: Path, source: list[str], track: int, stream: Any) -> str | None:
    """Gives "straight" or "premultiplied", if the file says that it has alpha which ffmpeg may not decode."""
    with path.open("rb") as file:  # an AVIF or HEIC picture's is an item of its own
        if any(re.search(b"auxiliary:alpha|auxid:1", body) for body in find_boxes(file, [(b"meta", 0)])):
            return "straight"
    codec = stream.get("codec_name")
    if codec == "hevc":
        # Alpha is in units with a layer number, and a message of type 165 says how to use it.
        data = ffmpeg.output([*source, "-map", f"0:V:{track}", "-c", "copy", "-frames:v", "2", "-f", "hevc",
                              "-"], "looking for alpha")
        if re.search(b"\0\0\1\x4e.\xa5.[\x10-\x1f]", data, re.DOTALL):
            return "premultiplied"
        units = re.findall(b"\0\0\1(..)", data, re.DOTALL)
        return "straight" if any(unit[0] & 1 or unit[1] >> 3 for unit in units) else None
    tags = {name.lower(): value for name, value in stream.get("tags", {}).items()}
    is_usual = codec in ffmpeg.LIBVPX and stream.get("pix_fmt") == "yuv420p"
    return "straight" if tags.get("alpha_mode") == "1" and not is_usual else None


def _is_shown_as_bt709(probe: Any, reading: Reading) -> bool:
    """For want of a tag, players go by the size. A WebM file stays as the library plays it."""
    stream = probe["streams"][0]
    codec = stream.get("codec_name")
    is_webm = codec == "vp9" and probe["format"]["format_name"].startswith("matroska")
    is_hd = stream["width"] > LARGEST_SD.width or stream["height"] > LARGEST_SD.height
    return is_hd and not (is_webm or codec in ALWAYS_BT601 or reading.settings.color_profile == "ignore")


def _conversion(stream: Any, tags: dict[str, str]) -> str:
    filters = "scale=flags=bicubic+accurate_rnd+full_chroma_int+bitexact"
    if stream.get("field_order") in ("tt", "bb", "tb", "bt"):
        # Progressive pictures are often flagged so too, and idet tells those apart.
        filters = f"idet,yadif=deint=interlaced,{filters}"
    if not re.match("yuv|nv|uyvy|yuyv|p0", stream.get("pix_fmt", "")):
        return filters
    matrix = MATRICES.get(tags.get("color_space", ""))
    full = tags.get("color_range") == "pc"
    return filters + (f":in_color_matrix={matrix}" if matrix else "") + (":in_range=pc" if full else "")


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
