"""What the audience knows at one step of a selection scene."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from engine.topics.selection.histograms import Draws
from engine.topics.selection.result import Fits, SelectionResult, least

Values = Sequence[Fraction] | Sequence[float]


def name_of(k: int) -> str:
    return f"{k} × {k}"


@dataclass(frozen=True, eq=False)
class Moment:
    result: SelectionResult
    name: str
    # Which of the steps of that name it is.
    turn: int
    # The names of the steps so far, with this one.
    known: Sequence[str]
    # By sample size, once they are worked out.
    draws: Mapping[int, Draws]

    @property
    def fits(self) -> Fits:
        """The points that are on the planes, with each fit's errors on them."""
        if self.name == "validation":
            return self.result.validated
        return self.result.grown[self.turn + 1] if self.name == "more-data" else self.result.fits

    @property
    def knows_truth(self) -> bool:
        return self.name in ("true-error", "split", "more-data", "mean", "optimism")

    @property
    def values(self) -> Values:
        """The number for each class that the step is about."""
        result = self.result
        if self.name in ("sample-error", "validation"):
            return self.fits.sample_errors if self.fits.sample.size else []
        if self.name == "penalty":
            return result.penalised
        return self.fits.true_risks if self.name in ("true-error", "split", "more-data") else []

    @property
    def winner(self) -> int | None:
        is_chosen = self.name in ("validation", "penalty", "true-error", "more-data")
        return least(self.values) if is_chosen else None

    def best_of(self, values: Values) -> str:
        """The name of the class with the least value."""
        return name_of(self.result.blocks[least(values)])
