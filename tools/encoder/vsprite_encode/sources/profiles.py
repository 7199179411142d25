"""Notice that a source's colours are not sRGB, which is what a game shows, and convert them."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..base.model import Samples

# Red, green, blue and white, each as x and y.
SRGB_PRIMARIES = (0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329)
# By ffprobe's names. Standard definition's are so near to sRGB's that players show them as they are.
WIDE_PRIMARIES = {
    "bt2020": (0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.329),
    "smpte431": (0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.314, 0.351),
    "smpte432": (0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.3127, 0.329),
}
BRADFORD = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])
HDR_WHITE_NITS = 203  # ITU-R BT.2408
ICC_TOLERANCE_LEVELS = 4

Curve = Callable[[Samples], Samples]


class Profile(NamedTuple):
    name: str  # follows "has" in a message
    to_srgb: Curve | None  # takes rows of RGB from 0 to 1; None if it cannot be converted


def encode_srgb(light: Samples) -> Samples:
    light = light.clip(0, 1)
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def _decode_srgb(signal: Samples) -> Samples:
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def _decode_pq(signal: Samples) -> Samples:
    """SMPTE ST 2084."""
    power = signal ** (32 / 2523)
    share: Samples = (np.maximum(power - 107 / 128, 0) / (2413 / 128 - 2392 / 128 * power)) ** (8192 / 1305)
    return share * (10_000 / HDR_WHITE_NITS)


def _decode_hlg(signal: Samples) -> Samples:
    """ITU-R BT.2100, on a display of 1000 nits."""
    upper = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    scene = np.where(signal <= 0.5, signal**2 / 3, upper)
    luminance = scene @ np.array([0.2627, 0.678, 0.0593], np.float32)
    light: Samples = scene * luminance[..., None] ** 0.2 * (1000 / HDR_WHITE_NITS)
    return light


TRANSFERS: dict[str, tuple[str, Curve | None]] = {
    "linear": ("linear gamma", lambda signal: signal),
    "bt470bg": ("a gamma of 2.8", lambda signal: signal**2.8),
    "smpte2084": ("HDR colour (PQ)", _decode_pq),
    "arib-std-b67": ("HDR colour (HLG)", _decode_hlg),
    "smpte428": ("cinema gamma", None),
    "log100": ("logarithmic gamma", None),
    "log316": ("logarithmic gamma", None),
}


def _to_cones(primaries: Sequence[float]) -> Samples:
    """From RGB to cone responses that are 1 for white, which also adapts one white to another."""
    x, y = np.reshape(primaries, (4, 2)).T
    cones = BRADFORD @ np.array([x, y, 1 - x - y])
    white = cones[:, 3]
    matrix: Samples = cones[:, :3] * np.linalg.solve(cones[:, :3], white) / white[:, None]
    return matrix


def gamut_matrix(primaries: Sequence[float]) -> Samples | None:
    """Rows of linear RGB times this are in sRGB's primaries. None if they are already, or make no sense."""
    if np.abs(np.subtract(primaries, SRGB_PRIMARIES)).max() < 0.015:
        return None
    try:
        with np.errstate(all="raise"):
            return np.linalg.solve(_to_cones(SRGB_PRIMARIES), _to_cones(primaries)).T.astype(np.float32)
    except (np.linalg.LinAlgError, FloatingPointError):
        return None


def _described(name: str | None, decode: Curve | None, primaries: Sequence[float]) -> Profile | None:
    matrix = gamut_matrix(primaries)
    if not name and matrix is None:
        return None

    def to_srgb(signal: Samples) -> Samples:
        assert decode
        light = decode(signal) if matrix is None else decode(signal) @ matrix
        # What is brighter than white keeps its hue.
        return encode_srgb(light / np.maximum(light.max(axis=-1, keepdims=True), 1))

    return Profile(name or "a colour profile with other primaries than sRGB's", to_srgb if decode else None)


def from_tags(transfer: str | None, primaries: str | None) -> Profile | None:
    name, decode = TRANSFERS.get(transfer or "", (None, _decode_srgb))
    return _described(name, decode, WIDE_PRIMARIES.get(primaries or "", SRGB_PRIMARIES))


def from_gamma(gamma: float | None, primaries: Sequence[float] | None) -> Profile | None:
    """`gamma` decodes, so sRGB's is about 2.2."""
    if not gamma or 2.1 <= gamma <= 2.3:
        return _described(None, _decode_srgb, primaries or SRGB_PRIMARIES)
    exponent = gamma
    name = "linear gamma" if gamma == 1 else f"a gamma of {gamma:.2g}"
    return _described(name, lambda signal: signal**exponent, primaries or SRGB_PRIMARIES)


@cache
def from_icc(data: bytes) -> Profile | None:
    """Goes by what the profile does, since sRGB has many names."""
    grey = data[16:20] == b"GRAY"
    try:
        from PIL import ImageCms
        source = ImageCms.ImageCmsProfile(io.BytesIO(data))
        name = f"the colour profile {ImageCms.getProfileDescription(source).strip()!r}"
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"),
                                            "L" if grey else "RGB", "RGB")
    except Exception:  # Pillow may lack LittleCMS, whose errors have no class until it is imported
        return Profile("a colour profile that is damaged, or not for RGB", None)

    def to_srgb(signal: Samples) -> Samples:
        levels = np.rint((signal[..., 0] if grey else signal) * 255).astype(np.uint8)
        return np.asarray(transform.apply(Image.fromarray(levels)), np.float32) / 255

    steps = np.linspace(0.2, 1, 5, dtype=np.float32)
    probe = np.stack(np.meshgrid(steps, steps, steps), axis=-1).reshape(5, 25, 3)
    probe = probe[..., [0, 0, 0]] if grey else probe
    return Profile(name, to_srgb) if abs(to_srgb(probe) - probe).max() * 255 > ICC_TOLERANCE_LEVELS else None
