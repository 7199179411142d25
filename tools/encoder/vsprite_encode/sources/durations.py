"""How long each frame of a video lasts, from what ffprobe says of its packets."""

from __future__ import annotations

from fractions import Fraction
from operator import itemgetter
from typing import Any

SHORTEST_FRAME = Fraction(1, 1000)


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


def frame_durations(probe: Any) -> list[Fraction | None]:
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
