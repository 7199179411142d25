"""Turn a signal to stop into an exception, so that cleaning up runs."""

from __future__ import annotations

import signal
from collections.abc import Iterator
from contextlib import contextmanager

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Stopped(BaseException):
    """A signal asked us to end. Its one argument is the signal's number."""


def _stop(number: int, _frame: object) -> None:
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)  # a second Ctrl-C must not cut the cleaning up short
    raise Stopped(number)


def stop_on_signals() -> None:
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)


@contextmanager
def stop_deferred() -> Iterator[None]:
    """Holds a stop back, for the moment between making a thing and arranging for its clean-up."""
    caught: list[int] = []
    handled = [number for number in STOP_SIGNALS if signal.getsignal(number) is _stop]
    try:
        for number in handled:
            signal.signal(number, lambda number, _frame: caught.append(number))
        yield
    finally:
        for number in handled:
            signal.signal(number, _stop)
        if caught:
            _stop(caught[0], None)
