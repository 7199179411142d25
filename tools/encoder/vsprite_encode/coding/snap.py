"""Choose how near to clear or solid a decoded alpha must be for the player to make it so."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..base.model import Pixels, Snap

# A wider snap would show as a step at the rim of a soft shadow.
MAX_REACH = 12
# Snapping must cure all but this share of the faults, even where that adds error.
FAULTS_LEFT = 0.08
# Beyond that, a hazy or holed pixel counts as this much squared error on top of its own.
FAULT_COST = 16


class AlphaTally:
    """Counts pixels by their source and their decoded alpha."""

    def __init__(self) -> None:
        self._counts = np.zeros((256, 256), np.int64)

    def add(self, source: Pixels, decoded: Pixels) -> None:
        """Leaves out the pixels that no snap would change."""
        at_an_end = (source == 0) | (source == 255)
        near_an_end = (decoded <= MAX_REACH) | (decoded >= 255 - MAX_REACH)
        counted = (at_an_end & (decoded != source)) | (near_an_end & ~at_an_end)
        counts = np.bincount(source[counted].astype(np.intp) * 256 + decoded[counted])
        self._counts.ravel()[:len(counts)] += counts

    def best_snap(self) -> Snap | None:
        low, high = _reach(self._counts), 255 - _reach(self._counts[::-1, ::-1])
        return Snap(low, high) if (low, high) != (0, 255) else None


def _reach(counts: NDArray[np.int64]) -> int:
    """The best level up to which decoded alpha becomes 0."""
    source, decoded = np.ogrid[:256, :MAX_REACH + 1]
    added_error = (counts[:, :MAX_REACH + 1] * (source**2 - (source - decoded)**2)).sum(axis=0).cumsum()
    faults = counts[0].sum() - counts[0, :MAX_REACH + 1].cumsum()
    enough = faults <= max(faults[0] * FAULTS_LEFT, faults[-1])
    return int(np.where(enough, added_error + FAULT_COST * faults, np.inf).argmin())
