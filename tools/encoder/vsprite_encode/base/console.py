"""Messages and the progress bar, on standard error."""

from __future__ import annotations

import os
import sys
import time

REDRAW_SECONDS = 0.1
BAR_WIDTH = 30


class Console:
    def __init__(self, quiet: bool) -> None:
        self._quiet = quiet
        self._draws = not quiet and sys.stderr.isatty()
        self._drawn_at = 0.0
        self._drawn_width = 0

    def warn(self, message: str) -> None:
        """Shown even when quiet: a warning says that the clip may not be what was meant."""
        self.fail(f"warning: {message}")

    def fail(self, message: str) -> None:
        self.clear()
        print(f"vsprite-encode: {message}", file=sys.stderr)

    def tell(self, text: str) -> None:
        if not self._quiet:
            self.clear()
            print(text, file=sys.stderr)

    def progress(self, step: str, done: float, total: float) -> None:
        """With a total of 0, the count is shown in place of a bar."""
        if not self._draws or time.monotonic() - self._drawn_at < REDRAW_SECONDS:
            return
        line = f"{step:<9} {done:.0f}"
        if total:
            share = min(done / total, 1)
            line = f"{step:<9} [{'#' * round(share * BAR_WIDTH):-<{BAR_WIDTH}}] {share:4.0%}"
        columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
        line = line.ljust(self._drawn_width)[:columns - 1]
        print(f"\r{line}", end="", file=sys.stderr, flush=True)
        self._drawn_at, self._drawn_width = time.monotonic(), len(line)

    def clear(self) -> None:
        if self._drawn_width:
            print(f"\r{' ' * self._drawn_width}\r", end="", file=sys.stderr, flush=True)
            self._drawn_width = 0


class QuietConsole(Console):
    """Keeps the warnings, and shows nothing."""

    def __init__(self) -> None:
        super().__init__(quiet=True)
        self.warnings: list[str] = []

    def warn(self, message: str) -> None:
        self.warnings.append(message)
