"""The results of a selection scene as plain values. Each is None until its step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from engine.arrays import Mask
from engine.batch.sampling import Sample
from engine.hypotheses.histograms import Tiling
from engine.topics.selection.result import Draws

# One for each class, from the smallest to the largest.
Errors = Sequence[Fraction] | Sequence[float]


def name_of(k: int) -> str:
    return f"{k} × {k}"


@dataclass(frozen=True, eq=False)
class Known:
    tilings: Sequence[Tiling]
    is_nested: bool
    is_fair: bool
    # The points on the planes: the sample, the validation set, or a larger sample.
    points: Sample
    # The sample's size and origin in words, how many of its points repeat a row of a table, and
    # the world's label noise in words.
    origin: str
    repeated_rows: int
    noise: str
    # The placeholders that have been revealed, for the captions.
    numbers: Mapping[str, str]

    # The cells in which each class's fit says 1.
    fits: Sequence[Mask] | None
    sample_errors: Errors | None
    # These two stay None if the scene leaves out their step.
    validation_errors: Errors | None
    penalised: Errors | None
    # These need a world.
    true_errors: Errors | None
    truth: Mask | None
    best_errors: Errors | None
    # By sample size: the true errors of this sample as it has grown, and their means over many.
    grown: Mapping[int, Errors] | None = None
    means: Mapping[int, Errors] | None = None
    draws: Draws | None = None
    # What the planes fade from.
    before: "Known | None" = None

    def errors_of(self, step: str) -> Errors:
        """The number for each class that a step is about, if there is one."""
        if step == "more-data" and self.grown:
            return self.grown[self.points.size]
        errors = {
            "sample-error": self.sample_errors if self.points.size else None,
            "validation": self.validation_errors,
            "penalty": self.penalised,
            "true-error": self.true_errors,
            "split": self.true_errors,
        }
        return errors.get(step) or ()
