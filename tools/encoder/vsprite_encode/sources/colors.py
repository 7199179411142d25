"""Settle whether a source's colour is premultiplied, and convert it to sRGB."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..base.errors import EncodeError
from ..base.model import Pixels, Samples
from . import profiles
from .reading import Reading, Scan, narrow

HELD_BYTES = 64 << 20  # of frames that wait for a verdict
SAMPLED_ROWS = 24
LEAST_ALPHA = 12  # below it, rounding hides the colour
LEAST_PIXELS = 24
# Darker colour that follows alpha is as likely to be straight smoke, shaded by its density.
DARK = 0.4
BRIGHT, FAINT_ALPHA = 0.5, 64
# How far colour may pass alpha, in levels, and in what share of the soft pixels it may go further.
EXACT_SLACK, LOSSY_SLACK = (2, 0.002), (12, 0.05)
LOSSY_REACH = 2  # pixels over which half-size chroma and a small matte smear an edge


class Edges(NamedTuple):
    """A sample of a frame's soft pixels, which are neither clear nor solid."""

    alpha: Samples
    brightest: Samples  # of each one's channels
    overflows: bool  # the colour passes alpha, which premultiplied colour does only as light


def _edges(scan: Scan) -> Edges | None:
    """None if it has no soft pixels, so that it looks the same either way."""
    alpha = narrow(scan.pixels[..., 3])
    rows = np.flatnonzero((alpha - np.uint8(1)).min(axis=1) < 254)
    if not rows.size:
        return None
    rows = rows[::-(-rows.size // SAMPLED_ROWS)]
    red, green, blue, cover = np.moveaxis(narrow(scan.pixels[rows]), 2, 0).astype(np.float32)
    brightest, limit = np.maximum(np.maximum(red, green), blue), cover
    if scan.lossy:
        steps = (-LOSSY_REACH, 0, LOSSY_REACH)
        limit = np.max([alpha[(rows + step).clip(0, len(alpha) - 1)] for step in steps], axis=0)
        limit = np.max([np.roll(limit, step, axis=1) for step in steps], axis=0).astype(np.float32)
    levels, share = LOSSY_SLACK if scan.lossy else EXACT_SLACK
    soft = (cover >= LEAST_ALPHA) & (cover < 255 - levels)
    over = np.count_nonzero(brightest > limit + levels)
    return Edges(cover[soft], brightest[soft], over > share * np.count_nonzero(soft) + 4 * scan.lossy)


def _ends(alpha: Samples, divided: Samples) -> tuple[float, float, float] | None:
    """How bright the faintest and the densest pixels are once divided by alpha, and the former's alpha.
    None if their alphas lie too near to tell."""
    if alpha.size < LEAST_PIXELS:
        return None
    low, high = np.quantile(alpha, [0.25, 0.75])
    faint, dense = alpha <= low, alpha >= high
    if alpha[dense].mean() < 2 * alpha[faint].mean():
        return None
    return float(np.quantile(divided[faint], 0.75)), float(np.quantile(divided[dense], 0.75)), float(low)


def _follows_alpha(edges: list[Edges]) -> bool:
    """Straight colour that stays under a faint alpha must be dark there. Premultiplied colour need not be."""
    alpha = np.concatenate([own.alpha for own in edges])
    divided = np.concatenate([own.brightest for own in edges]) / alpha
    if (ends := _ends(alpha, divided)) and min(ends[:2]) >= DARK and ends[0] <= 1.5 * ends[1]:
        return True
    # Dark outlines and shadows tell nothing, so the bright pixels may speak alone. But a straight edge that
    # sinks into a shadow darkens too, so they must be very faint, or darken quicker than that would.
    bright = divided >= BRIGHT
    if not (ends := _ends(alpha[bright], divided[bright])):
        return False
    in_faint, in_dense, faint_alpha = ends
    return in_faint <= in_dense * (1.5 if faint_alpha <= FAINT_ALPHA else 0.8)


def _as_premultiplied(scan: Scan) -> Scan:
    """What passes alpha here is an error of rounding or compression, and no light."""
    return replace(scan, pixels=np.minimum(scan.pixels, scan.pixels[..., 3:]), premultiplied=True)


def _recognised(scans: Iterator[Scan], reading: Reading) -> Iterator[Scan]:
    """Frames wait until their edges tell. Those that tell nothing either way are straight."""
    held: list[Scan] = []
    evidence: list[Edges] = []
    for scan in scans:
        edges = _edges(scan) if scan.premultiplied is None else None
        if edges and edges.overflows:
            yield from (*held, scan)
            yield from scans
            return
        if not edges and not held:
            yield scan
            continue
        held.append(scan)
        evidence += filter(None, [edges])
        if len(held) * scan.pixels.nbytes > HELD_BYTES:
            if scan.on_black or _follows_alpha(evidence):
                break
            yield from held
            held, evidence = [], []
    if not held or not (held[0].on_black or _follows_alpha(evidence)):
        yield from held
        return
    if not held[0].on_black:
        reading.warn(held[0].origin, "is read as premultiplied, since its colour fades with its alpha; "
                                     "--premultiplied confirms that, and --no-premultiplied denies it")
    yield from (_as_premultiplied(scan) if scan.premultiplied is None else scan for scan in held)
    for scan in scans:
        if scan.premultiplied is None:
            if not scan.on_black and (edges := _edges(scan)) and edges.overflows:
                raise EncodeError(f"{scan.origin} has colour brighter than its alpha, though the frames "
                                  "before it look premultiplied; pass --premultiplied if that is light, "
                                  "or else --no-premultiplied")
            scan = _as_premultiplied(scan)
        yield scan


def _converted(scan: Scan, profile: profiles.Profile) -> Pixels:
    assert profile.to_srgb
    signal = scan.pixels.astype(np.float32) / np.float32(np.iinfo(scan.pixels.dtype).max)
    color, alpha = signal[..., :3], signal[..., 3:]
    shown = profiles.convert_premultiplied(color, alpha, profile.to_srgb) if scan.premultiplied \
        else profile.to_srgb(color)
    return np.dstack([np.rint(shown * 255).astype(np.uint8), narrow(scan.pixels[..., 3])])


def develop(scans: Iterable[Scan], reading: Reading) -> Iterator[Scan]:
    """Frames in sRGB and 8 bits. A file's own word on premultiplying counts first, then the user's."""
    stated = reading.settings.premultiplied
    for scan in _recognised(iter(scans), reading) if stated is None else scans:
        if scan.premultiplied is None and stated is not None:
            scan = replace(scan, premultiplied=stated)
        yield replace(scan, pixels=_converted(scan, scan.profile), profile=None) if scan.profile else scan
