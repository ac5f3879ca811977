"""An axis of the explorer: where its values lie, how far it reaches, and its ticks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from engine.arrays import Floats
from gui.frames.scales import Axis, Scale, Ticks

_MARGIN = 0.02
# Ten to a higher power than this is no number.
_MOST_DECADES = 300


@dataclass(frozen=True, eq=False)
class PlotAxis:
    """Its places are the values themselves, or their logarithms."""

    scale: Scale
    # All that the marks have along it.
    values: Floats
    is_log: bool

    @property
    def can_be_log(self) -> bool:
        is_positive = self.scale.high > 0 and bool((self.values > 0).any())
        return self.scale.log or (is_positive and self.scale.unit != "name")

    def places(self, values: Any) -> Floats:
        """A value that has no place, as 0 on a logarithmic axis, gives NaN."""
        values = np.asarray(values, dtype=float)
        values = np.where(np.isfinite(values), values, np.nan)
        return np.log10(np.where(values > 0, values, np.nan)) if self.is_log else values

    def edges(self, values: Any) -> Floats:
        """The places of the edges of a bar or a band, which run on out of sight."""
        low, high = self.limits
        values = np.asarray(values, dtype=float)
        return np.nan_to_num(np.where(values == np.inf, high, self.places(values)), nan=low)

    @cached_property
    def whole(self) -> tuple[float, float]:
        """What the stage shows, with a margin. A logarithmic axis begins at a round number."""
        low, high = self.scale.low, self.scale.high
        if self.is_log and not self.scale.log:
            least = self.values[self.values > 0].min(initial=high / 2)
            power = 10 ** np.floor(np.log10(least))
            digit = next((digit for digit in (5, 2) if digit * power <= least), 1)
            low = digit * power / 1.3
        first, last = self.places([low, high]).tolist()
        margin = _MARGIN * (last - first)
        return first - margin, last + margin

    @cached_property
    def limits(self) -> tuple[float, float]:
        """How far one can go: a little past all the values, so that they cannot get lost."""
        places = np.append(self.places(self.values), self.whole)
        low, high = float(np.nanmin(places)), float(np.nanmax(places))
        low, high = low - (high - low) / 2, high + (high - low) / 2
        return (max(low, -_MOST_DECADES), min(high, _MOST_DECADES)) if self.is_log else (low, high)

    def ticks(self, ends: Sequence[float], gaps: int) -> Ticks:
        """The labels between two places, each with its own place."""
        scale, (first, last) = self.scale, ends
        low, high = (10.0**first, 10.0**last) if self.is_log else (first, last)
        found = tuple(tick for tick in scale.labels if low <= tick[0] <= high)
        if scale.unit != "name" and len(found) < 2:
            # Within a power of ten, the round numbers of a linear axis are the better ones.
            axis = Axis("", scale.unit, low, high, log=self.is_log and high > 10 * low)
            found = axis.scale(low, high, gaps).ticks
        return tuple((float(self.places(value)), text) for value, text in found)
