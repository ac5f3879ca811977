"""What the audience knows of the labellings of some points."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.arrays import Floats, Ints
from engine.hypotheses.hypothesis import Hypothesis
from engine.topics.growth.result import GridMeasures
from engine.topics.shatter.labellings import Labels
from engine.topics.shatter.reasons import Reason, Tie
from gui.frames.motion import eased
from gui.show.slide import Moment


@dataclass(frozen=True)
class Known:
    places: Floats
    cells: Ints
    class_size: int
    # The labellings of the first 1, 2, … points, and Sauer's bounds on them.
    counts: Sequence[int] | None
    # How many of the first points are shattered.
    shattered: int | None
    tie: Tie | None
    dimension: int | None
    bounds: Sequence[int] | None
    # Why the doubling stops.
    failure: Reason | None = None
    # The points' own labels, with a hypothesis that gives them or the reason why none does.
    labels: Labels | None = None
    fit: Hypothesis | Reason | None = None
    grids: Sequence[GridMeasures] | None = None

    def reason_at(self, at: Moment) -> Reason | None:
        found = {"reason": self.failure, "labels": self.fit}.get(at.name)
        return found if isinstance(found, Reason) else None

    def labels_at(self, at: Moment) -> Labels:
        if at.name == "labels":
            return self.labels or {}
        return reason.labels if (reason := self.reason_at(at)) else {}

    def tie_at(self, at: Moment) -> Tie | None:
        return None if at.has_reached("labels") else self.tie


def counted(at: Moment) -> float:
    """The share of the points whose labellings have been counted."""
    return eased(at.progress, 0.1) if at.name == "labellings" else float(at.name != "points")


def refined(at: Moment) -> float:
    """The share of the finer grids that have come."""
    return eased(at.progress, 0.1, 0.95)


def grid_at(grids: Sequence[GridMeasures], at: Moment) -> GridMeasures:
    return grids[int(refined(at) * (len(grids) - 1))]
