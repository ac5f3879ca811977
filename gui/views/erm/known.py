"""The results of an ERM scene as plain values, and the steps that reveal them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from engine.arrays import Floats, Mask
from engine.batch.erm import ScoredFit
from engine.batch.sampling import Sample
from engine.batch.trials import FailureCurve, Trials
from engine.batch.world import World
from engine.hypotheses.hypothesis import Hypothesis
from engine.lesson.schema import Scene
from engine.topics.erm.result import ErmResult
from engine.topics.erm.setup import FitSetup
from gui.frames.marks import Bins
from gui.views.common.world_picture import NO_POINTS, Population


class Truth(NamedTuple):
    """The world with its labels, and what follows from it for the class."""

    world: World
    least_risk: Fraction
    # The true error above which a trial fails.
    limit: Fraction
    needed_size: int

    @property
    def is_realizable(self) -> bool:
        return self.least_risk == 0


class TrueErrors(NamedTuple):
    guess: Fraction | None = None
    fit: Fraction | None = None
    # The least and the greatest among the tied fits.
    tied: tuple[Fraction, Fraction] | None = None
    # That of the fit without weights or costs.
    plain: Fraction | None = None
    # Where errors have costs: the subject's chances of a false alarm, and of a miss.
    by_label: tuple[Fraction, Fraction] | None = None


class Bias(NamedTuple):
    strength: float
    # The probability of the sample's focus under D, and under Q.
    shares: tuple[Fraction, Fraction]
    uncovered: Fraction


class Search(NamedTuple):
    """The sample errors of each member of a small class, and how many ERM has tried."""

    errors: Floats
    tried: int
    # Of the members, if the class is nested.
    names: Sequence[str]


class Growth(NamedTuple):
    """Rows of m, sample error and true error. `other` is as for `Repeats`."""

    own: Floats
    other: Floats | None
    # The share of the rows that the sample has passed.
    passed: float


class Repeats(NamedTuple):
    """The fits to many samples like the scene's own, and others to compare with.

    Those are fits without the scene's weights, or else to fair samples if its own is biased.
    """

    own: Trials
    other: Trials | None
    # One of them ends at the limit of failure.
    bins: Bins


@dataclass(frozen=True)
class Known:
    """Each result is None until its step."""

    scene: Scene
    class_size: int
    # Of the scene's own sample.
    sample_size: int
    population: Population
    # Whether the sample is drawn from the world, and whether it is drawn i.i.d.
    is_drawn: bool
    is_fair: bool
    has_guarantee: bool
    # The world's label noise in words, if it has any.
    noise: str

    sample: Sample | None = None
    # Its size and origin in words, and how many of its points repeat a row of a table.
    origin: str = ""
    repeated_rows: int = 0
    bias: Bias | None = None
    # [D or Q, cell or row of a table] → its probability.
    chances: Floats | None = None
    # Both come without their true risks, which are in `true_errors`.
    guess: ScoredFit | None = None
    fit: ScoredFit | None = None
    # What the fit would be without its weights or costs.
    plain_fit: Hypothesis | None = None
    # How many hypotheses fit as well, where they are counted.
    ties: int | None = None
    # The fits to earlier samples, or in the search those that are tied so far.
    other_fits: Sequence[Hypothesis] | None = None
    # The points that the fit gets wrong.
    fit_errors: Mask | None = None
    truth: Truth | None = None
    true_errors: TrueErrors | None = None

    search: Search | None = None
    growth: Growth | None = None
    repeats: Repeats | None = None
    # Rows of m and the theorem's bound on the chance to fail, and the measured chance.
    bound: Floats | None = None
    curve: FailureCurve | None = None
    # The result on the second plane, which differs in one setting.
    beside: "Known | None" = None

    @property
    def points(self) -> Sample:
        return self.sample or NO_POINTS

    @property
    def subject(self) -> ScoredFit | None:
        """The hypothesis that the stage is about."""
        return self.fit or self.guess

    @property
    def wrong_points(self) -> Mask | None:
        """The subject's errors. Those of the fit may wait for their step, a guess's never do."""
        return self.guess.wrong if self.guess and not self.fit else self.fit_errors

    @property
    def errors_by_label(self) -> tuple[int, int] | None:
        """How many of those are false alarms, and how many are misses."""
        if self.wrong_points is None:
            return None
        misses = int(self.points.labels[self.wrong_points].sum())
        return int(self.wrong_points.sum()) - misses, misses

    @property
    def sample_error(self) -> Fraction | None:
        is_marked = self.wrong_points is not None
        return self.subject.empirical_risk if self.subject and is_marked else None

    @property
    def true_error(self) -> Fraction | None:
        if self.true_errors is None:
            return None
        return self.true_errors.fit if self.fit else self.true_errors.guess


REDRAWS = 4
# The largest class whose members the search shows one by one.
MOST_SEARCHED = 200

_NEED_A_WORLD = "world", "truth", "true-error", "bound"
_NEED_A_FIT = "search", "fit", "redraw", "repeats", "worst", "bound", "failures"
_NEED_A_HYPOTHESIS = "sample-error", "true-error", "growth"
# The fields of `Known`, and the placeholders.
_REVEALS = {
    "sample": ["sample"],
    "distributions": ["bias", "chances"],
    "weights": ["effective_size"],
    "guess": ["guess"],
    "search": [
        *("fit", "plain_fit", "other_fits", "search"),
        *("forecast", "ties", "other_forecast", "other_ties"),
    ],
    "sample-error": [],
    "truth": ["truth", "best_error"],
    "true-error": [
        *("true_errors", "true_error", "tied_errors"),
        *("other_true_error", "other_tied_errors", "plain_error"),
    ],
    "uncovered": ["uncovered"],
    "repeats": ["repeats", "failures"],
    "bound": ["bound"],
    "failures": ["curve", "sufficed"],
}


def has_fit(scene: FitSetup) -> bool:
    """Whether ERM's choice comes on stage. A scene may be about a guess alone, or about neither."""
    wanting = _NEED_A_FIT if scene.guess else _NEED_A_FIT + _NEED_A_HYPOTHESIS
    return any(name in wanting for name in scene.chosen_steps)


def applies(result: ErmResult, name: str) -> bool:
    if name == "guess":
        return result.scene.guess is not None
    weights, is_biased = result.scene.erm.weights, result.sampler is not None and not result.fair
    if name == "distributions":
        return is_biased
    if name == "weights":
        return weights != "none"
    if name == "uncovered":
        return weights != "none" and bool(result.sampler and result.sampler.uncovered)
    if name == "effective-size":
        return weights == "importance" and is_biased
    if name == "search":
        return not result.scene.hypotheses.is_unrestricted and result.erm.size <= MOST_SEARCHED
    if name in result.scene.traits.slow_steps:
        return result.sampler is not None
    return result.world is not None or name not in _NEED_A_WORLD


def reveals(scene: FitSetup) -> dict[str, list[str]]:
    """The sample error comes with its hypothesis, unless it has a step to wait for."""
    step = "search" if has_fit(scene) else "guess"
    if step == "search" and {*scene.chosen_steps} & {"search", "sample-error"} == {"sample-error"}:
        step = "sample-error"
    counts = "sample_error", "misses", "false_alarms"
    errors = "fit_errors", *counts, *(f"other_{name}" for name in counts)
    return _REVEALS | {step: [*_REVEALS[step], *errors]}
