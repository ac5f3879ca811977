"""The Perceptron: predict 1 if w·z ≥ 0, and after a mistake add z to w or subtract it."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from threading import Lock
from typing import Any, Literal, NamedTuple, Self
from weakref import WeakKeyDictionary

import cachetools
import numpy as np

from engine.arrays import Ints, Mask
from engine.axes import Names, Space
from engine.hypotheses.half_plane import HalfPlane
from engine.hypotheses.version_space import VersionSpace
from engine.language import message, say
from engine.online.learners.contract import Guarantee, Learner
from engine.online.margins import Separator, widest_separators
from engine.online.record import Question, Record
from engine.online.state import LearnerState, Prediction
from engine.progress import Progress
from engine.randomness import RandomStream
from engine.space import Cell, Shape


def whole_features(shape: Shape, column: Any, row: Any) -> tuple[Any, Any, int]:
    """A cell's z = ((2i + 1)/nx − 1, (2j + 1)/ny − 1, 1), times nx·ny so that it is whole."""
    columns, rows = shape
    return (2 * column + 1 - columns) * rows, (2 * row + 1 - rows) * columns, columns * rows


def feature_rows(shape: Shape, cells: Ints) -> Ints:
    return np.column_stack(np.broadcast_arrays(*whole_features(shape, *cells.T)))


def features(shape: Shape, cell: Cell) -> tuple[Fraction, ...]:
    return tuple(Fraction(part, shape[0] * shape[1]) for part in whole_features(shape, *cell))


@dataclass(frozen=True)
class WeightVector(LearnerState):
    shape: Shape
    # w times nx·ny, so that all arithmetic is exact.
    whole: tuple[int, int, int] = (0, 0, 0)

    def predict(self, x: Cell, random: RandomStream) -> Prediction:
        return Prediction(self._says(x))

    def update(self, x: Cell, y: int) -> Self:
        if self._says(x) == y:
            return self
        w, z, sign = self.whole, whole_features(self.shape, *x), 1 if y else -1
        return type(self)(self.shape, (w[0] + sign * z[0], w[1] + sign * z[1], w[2] + sign * z[2]))

    def _says(self, x: Cell) -> int:
        return 1 if self._product(x) >= 0 else 0

    def _product(self, x: Cell) -> int:
        w, z = self.whole, whole_features(self.shape, *x)
        return w[0] * z[0] + w[1] * z[1] + w[2] * z[2]

    @property
    def w(self) -> tuple[Fraction, ...]:
        return tuple(Fraction(part, self.shape[0] * self.shape[1]) for part in self.whole)

    def score(self, x: Cell) -> Fraction:
        """w·z."""
        return Fraction(self._product(x), (self.shape[0] * self.shape[1]) ** 2)

    def prediction_map(self) -> Mask:
        origin = self._product((0, 0))
        across, up = self._product((1, 0)) - origin, self._product((0, 1)) - origin
        return HalfPlane(across, up, origin).mask(self.shape)


class Margin(NamedTuple):
    """The numbers of the guarantee for some points."""

    # The unit vector w* with the largest margin γ, and the length R of the longest z.
    separator: tuple[float, ...]
    gamma: float
    radius: float
    # (R/γ)², rounded only once.
    bound: float

    @classmethod
    def of(cls, shape: Shape, widest: Separator, squared_radius: int) -> Self:
        """From the separator and the longest of the whole features."""
        length, scale = math.hypot(*widest.direction), shape[0] * shape[1]
        unit, gamma = tuple(part / length for part in widest.direction), widest.least / length
        bound = float(squared_radius / widest.squared_margin)
        return cls(unit, gamma / scale, math.sqrt(squared_radius) / scale, bound)


class Margins(NamedTuple):
    # The first round of each distinct example, for as long as a line separates them, and the
    # margin from that round on.
    rounds: list[int]
    margins: list[Margin]
    # The numbers of rounds for which there is a guarantee: both labels are in, and separable.
    valid: range

    def after(self, t: int) -> Margin | None:
        return self.margins[bisect_left(self.rounds, t) - 1] if t in self.valid else None


@cachetools.cached(WeakKeyDictionary(), key=lambda run: run, lock=Lock())
def margins_of(run: Record) -> Margins:
    """The margins of a run. They are kept for as long as the run is."""
    # A line separates the points exactly as long as a half-plane survives.
    separable, shape = int(np.count_nonzero(run.survivors_after[1:])), run.hypotheses.shape
    cells, labels = run.cells[:separable], run.labels[:separable]
    rounds = np.sort(np.unique(np.ravel_multi_index(cells.T, shape), return_index=True)[1])
    z = feature_rows(shape, cells[rounds])
    longest = np.maximum.accumulate((z * z).sum(axis=1)).tolist()
    separators = widest_separators(z * (2 * labels[rounds, None] - 1))
    margins = [Margin.of(shape, *each) for each in zip(separators, longest, strict=True)]
    both = np.flatnonzero(labels != labels[:1])
    return Margins(
        rounds.tolist(),
        margins,
        range(both[0] + 1 if len(both) else separable + 1, separable + 1),
    )


class Perceptron(Learner):
    kind: Literal["perceptron"]

    name = message("Perceptron")
    idea = message("Perceptron keeps three weights, and changes them only after a mistake.")
    # It needs a separator too, and `mistake_bound` has no value without one.
    guarantee = Guarantee(r"M \le (R/\gamma)^2", realizable=False)
    display = "perceptron"
    needs_class = "half-planes"

    def start(self, H: VersionSpace, progress: Progress) -> WeightVector:
        return WeightVector(H.shape)

    def mistake_bound(self, run: Record, t: int) -> float | None:
        margin = margins_of(run).after(t)
        return margin.bound if margin else None

    def rule_tex(self) -> str:
        return r"\hat{y}_t = 1 \;\Leftrightarrow\; w \cdot z_t \ge 0"

    def explain(self, question: Question, names: Names, space: Space) -> str:
        label = question.prediction.label
        name = names.of(label)
        if label:
            return say(
                "The score w·z is not negative, so the Perceptron predicts {label}.", label=name
            )
        return say("The score w·z is negative, so the Perceptron predicts {label}.", label=name)

    def report_round(self, run: Record, t: int) -> dict[str, float]:
        before, after = run.state_after(t), run.state_after(t + 1)
        assert isinstance(before, WeightVector)
        assert isinstance(after, WeightVector)
        weights = {f"w{number}": float(weight) for number, weight in enumerate(after.w, 1)}
        return {"score": float(before.score(run.rounds[t].question.point.cell))} | weights

    def report(self, run: Record) -> dict[str, Any]:
        state, margin = run.state_after(len(run.rounds)), margins_of(run).after(len(run.rounds))
        assert isinstance(state, WeightVector)
        return {
            "weights": [float(weight) for weight in state.w],
            "margin": margin and margin.gamma,
            "radius": margin and margin.radius,
        }
