"""Read an OpenEXR picture, which holds premultiplied light. OpenImageIO unpacks it."""

from __future__ import annotations

import re
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from ...base.errors import EncodeError
from ...base.model import MAX_SOURCE_PIXELS, Samples, Size
from .. import profiles
from ..reading import Reading, Scan, listed

SIGNATURE = b"v/1\x01"
CHANNELS = {"red": "r", "green": "g", "blue": "b", "alpha": "a"}
# What renderers call the finished picture, the most finished first.
MAIN_LAYERS = (r"composite\.combined", r"|rgba?", r"(.*\.)?(beauty|composite|image|finalimage)",
               r"(.*\.)?(combined|rgba?|c|colou?r)")
# By their names in ACES, OpenColorIO and the Color Interop Forum's list.
GAMUTS = {"ap0|aces2065|^aces$": "ap0", "ap1|acescg": "ap1", "2020": "bt2020", "p3": "smpte432",
          "adobe": "adobe", "xyz": "xyz", "709|srgb|^(scene)?linear$|^raw$|^data$|^unknown$": "bt709"}
CURVES = {"^(acescc|.*log|pq|hlg)": None, "^srgb": "iec61966-2-1", "^g18": 1.8, "^g22": 2.2, "^g24": 2.4}
BRIGHTEST = 1e4
LOWEST_DATUM = -0.25  # a sharp filter rings less than this


class Layer(NamedTuple):
    part: int
    channels: dict[str, int]  # by their small initials


def _open(path: Path) -> Any:
    try:
        import OpenImageIO
    except ImportError:
        raise EncodeError(f"{path} is an EXR picture, which takes OpenImageIO to read; install it (on Debian "
                          "or Ubuntu: sudo apt install python3-openimageio; or pip install OpenImageIO), or "
                          "export PNG frames") from None
    # A batch already has a process for each core.
    OpenImageIO.attribute("threads", 1)
    OpenImageIO.attribute("exr_threads", -1)
    if file := OpenImageIO.ImageInput.open(str(path)):
        return file
    raise _damage(OpenImageIO.geterror())


def _damage(message: str) -> ValueError:
    return ValueError(message.strip().split("\n")[0] or "it cannot be unpacked")


def _layers(specs: list[Any]) -> dict[str, Layer]:
    """Those that are pictures, by their names."""
    layers: dict[str, Layer] = {}
    for part, spec in enumerate(specs):
        groups: dict[str, dict[str, int]] = {}
        for index, channel in enumerate(spec.channelnames):
            group, _, name = channel.rpartition(".")
            groups.setdefault(group, {})[CHANNELS.get(name.lower(), name.lower())] = index
        alpha = {"a": groups[""]["a"]} if "a" in groups.get("", {}) else {}
        for group, channels in groups.items():
            if channels.keys() >= set("rgb") or channels.keys() - {"a", "z"} == {"y"}:
                name = group or (spec.get_string_attribute("name") if len(specs) > 1 else "")
                layers[f"{name}.{part}" if name in layers else name] = Layer(part, alpha | channels)
    return layers


def _choose(path: Path, layers: dict[str, Layer], reading: Reading) -> Layer:
    if not layers:
        raise EncodeError(f"{path} has no R, G and B channels; export it as RGBA")
    ranks = ([name for name in layers if re.fullmatch(main, name, re.IGNORECASE)] for main in MAIN_LAYERS)
    names = reading.selected(filter(None, layers)) or next(filter(None, ranks), list(layers))
    if len(names) > 1:
        raise EncodeError(f"{path} has several layers that may be the picture: {listed(names)}; flatten "
                          "them, or choose one with --select")
    return layers[names[0]]


def _profile(spec: Any) -> profiles.Profile:
    """By its colour space's standard name, else its primaries, else a renderer's own note."""
    notes = [own.value for own in spec.extra_attribs if isinstance(own.value, str)
             and re.search("colou?r_?space$", own.name, re.IGNORECASE) and not own.name.startswith("oiio:")]
    name = spec.get_string_attribute("colorInteropID")
    if not name and spec.get_int_attribute("acesImageContainerFlag"):
        name = "aces"
    primaries = spec.getattribute("chromaticities")
    if name in ("", "unknown") and primaries:
        return profiles.of_light("linear", primaries)
    words = re.sub("[^a-z0-9]", "", (name or "".join(notes[:1])).lower())
    gamut = next((gamut for pattern, gamut in GAMUTS.items() if re.search(pattern, words)), None)
    curve = next((curve for pattern, curve in CURVES.items() if re.search(pattern, words)), "linear")
    if not name:  # a note is in no standard's words, and its pixels are linear
        gamut, curve = gamut or "bt709", "linear"
    if not gamut or not curve:
        return profiles.Profile(f"the colour space {name!r}", None)
    return profiles.of_light(curve, profiles.WIDE_PRIMARIES.get(gamut, profiles.SRGB_PRIMARIES))


def _in_display_window(data: Samples, spec: Any) -> Samples:
    """Overscan is cut away, and what the data does not cover is empty."""
    shown = np.zeros((spec.full_height, spec.full_width, data.shape[2]), np.float32)
    x, y = spec.x - spec.full_x, spec.y - spec.full_y
    area, data = shown[max(y, 0):, max(x, 0):], data[max(-y, 0):, max(-x, 0):]
    area[:len(data), :data.shape[1]] = data[:len(area), :area.shape[1]]
    return shown


def exr_size(path: Path) -> Size:
    spec = _open(path).spec()
    return Size(spec.full_width, spec.full_height)


def read_exr(path: Path, reading: Reading) -> Scan:
    """Raises ValueError if the file is damaged."""
    file = _open(path)
    specs: list[Any] = []
    while file.seek_subimage(len(specs), 0):
        specs.append(file.spec(len(specs), 0))
    file.geterror()
    part, channels = _choose(path, _layers(specs), reading)
    spec = specs[part]
    if spec.deep:
        raise EncodeError(f"{path} is a deep EXR; flatten it")
    if max(spec.full_width * spec.full_height, spec.width * spec.height) > MAX_SOURCE_PIXELS:
        raise Image.DecompressionBombError()
    wanted = [channels[name] for name in ("rgb" if "r" in channels else "yyy") + "a" * ("a" in channels)]
    data = file.read_image(part, 0, min(wanted), max(wanted) + 1, "float")
    if data is None:
        raise _damage(file.geterror())
    data = np.nan_to_num(data[..., [index - min(wanted) for index in wanted]])
    if reading.is_data and data.min() < LOWEST_DATUM:
        raise EncodeError(f"{path} has values down to {data.min():.2f}; export masks and normals from 0 to "
                          "1, where a flat normal is 0.5, 0.5, 1")
    data = _in_display_window(data.clip(0, BRIGHTEST), spec)
    alpha = data[..., 3:].clip(0, 1) if "a" in channels else np.ones_like(data[..., :1])
    color = data[..., :3].clip(0, 1) if reading.is_data else _in_srgb(path, data, alpha, spec, reading)
    aspect = spec.get_float_attribute("PixelAspectRatio", 1)
    shape = Fraction(aspect).limit_denominator(1000) if 1 / 16 <= aspect <= 16 else Fraction(1)
    return Scan(np.rint(np.dstack([color, alpha]) * 255).astype(np.uint8), str(path), premultiplied=True,
                pixel_aspect=shape)


def _in_srgb(path: Path, data: Samples, alpha: Samples, spec: Any, reading: Reading) -> Samples:
    profile = _profile(spec)
    if reading.settings.color_profile == "ignore":
        profile = profiles.of_light("linear", profiles.SRGB_PRIMARIES)
    if not profile.to_srgb:
        raise profile.refusal(path)
    return profiles.convert_premultiplied(data[..., :3], alpha, profile.to_srgb)
