"""Notice that a source's colours are not sRGB, which is what a game shows, and convert them."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..base.errors import EncodeError
from ..base.model import Samples

# Red, green, blue and white, each as x and y.
SRGB_PRIMARIES = (0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329)
# By ffprobe's names, if any. Standard definition's are so near to sRGB's that players show them as they are.
WIDE_PRIMARIES = {
    "bt2020": (0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.329),
    "smpte431": (0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.314, 0.351),
    "smpte432": (0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.3127, 0.329),
    "adobe": (0.64, 0.33, 0.21, 0.71, 0.15, 0.06, 0.3127, 0.329),
    "ap0": (0.7347, 0.2653, 0, 1, 0.0001, -0.077, 0.32168, 0.33767),
    "ap1": (0.713, 0.293, 0.165, 0.83, 0.128, 0.044, 0.32168, 0.33767),
    "xyz": (1, 0, 0, 1, 0, 0, 0.3127, 0.329),
}
BRADFORD = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])
HDR_WHITE_NITS = 203  # ITU-R BT.2408
ICC_TOLERANCE_LEVELS = 4

Curve = Callable[[Samples], Samples]


class Profile(NamedTuple):
    name: str  # follows "has" in a message
    to_srgb: Curve | None  # takes rows of RGB from 0 to 1; None if it cannot be converted

    def refusal(self, path: Path) -> EncodeError:
        return EncodeError(f"{path} has {self.name}, which cannot be converted; export it as sRGB, or pass "
                           "--color-profile ignore if its values look right")


def _encode_srgb(light: Samples) -> Samples:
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


def _gamut_matrix(primaries: Sequence[float]) -> Samples | None:
    """Rows of linear RGB times this are in sRGB's primaries. None if they are already, or make no sense."""
    if np.abs(np.subtract(primaries, SRGB_PRIMARIES)).max() < 0.015:
        return None
    try:
        with np.errstate(all="raise"):
            return np.linalg.solve(_to_cones(SRGB_PRIMARIES), _to_cones(primaries)).T.astype(np.float32)
    except (np.linalg.LinAlgError, FloatingPointError):
        return None


def _at_most_white(color: Samples, white: Samples | float = 1) -> Samples:
    """What is brighter keeps its hue."""
    brightest = np.maximum(np.maximum(color[..., :1], color[..., 1:2]), color[..., 2:])
    scaled: Samples = color / np.maximum(brightest, white)
    return scaled


def _conversion(decode: Curve, matrix: Samples | None) -> Curve:
    return lambda signal: _encode_srgb(_at_most_white(decode(signal) if matrix is None
                                                      else decode(signal) @ matrix))


def convert_premultiplied(color: Samples, alpha: Samples, to_srgb: Curve) -> Samples:
    """What alpha covers is a surface; the rest of the light shines through the gap."""
    surface = _at_most_white(color, np.maximum(alpha, 1e-6))
    glow = _at_most_white((color - surface * alpha).clip(0), np.maximum(1 - alpha, 1e-6))
    return alpha * to_srgb(surface) + (1 - alpha) * to_srgb(glow)


def _described(name: str | None, decode: Curve | None, primaries: Sequence[float]) -> Profile | None:
    matrix = _gamut_matrix(primaries)
    if not name and matrix is None:
        return None
    return Profile(name or "other primaries than sRGB's", _conversion(decode, matrix) if decode else None)


def of_light(curve: str | float, primaries: Sequence[float]) -> Profile:
    """`curve` is a gamma, or a transfer by ffprobe's name."""
    decode = (lambda signal: signal**curve) if isinstance(curve, float) else \
        TRANSFERS.get(curve, ("", None))[1] or _decode_srgb
    return Profile("floating-point colour", _conversion(decode, _gamut_matrix(primaries)))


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
        return Profile("a colour profile that is damaged or not for RGB", None)

    def exact(levels: Samples) -> Samples:
        whole = (levels[..., 0] if grey else levels).clip(0, 255).astype(np.uint8)
        return np.asarray(transform.apply(Image.fromarray(whole)), np.float32) / 255

    def to_srgb(signal: Samples) -> Samples:
        # Pillow transforms only 8 bits, which would band a linear picture's shadows. So deeper samples are
        # interpolated between the four corners of the tetrahedron that they lie in.
        levels = np.floor(signal * 255 + 1e-3)
        rest = signal * 255 - levels
        if rest.max() < 1e-3:
            return exact(levels)
        result, above = np.zeros_like(signal), np.float32(1)
        for edge in np.moveaxis(np.sort(rest), -1, 0)[::-1, ..., None]:
            result, above = result + (above - edge) * exact(levels + (rest > edge)), edge
        return (result + above * exact(levels + 1)).clip(0, 1)

    steps = np.linspace(0.2, 1, 5, dtype=np.float32)
    probe = np.stack(np.meshgrid(steps, steps, steps), axis=-1).reshape(5, 25, 3)
    probe = probe[..., [0, 0, 0]] if grey else probe
    return Profile(name, to_srgb) if abs(to_srgb(probe) - probe).max() * 255 > ICC_TOLERANCE_LEVELS else None
