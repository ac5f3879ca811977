"""AdaBoost. A run keeps the weighted vote, and each point's weight follows from it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.batch.sampling import Sample
from engine.batch.world import World
from engine.hypotheses.hypothesis import CellSet, Hypothesis
from engine.hypotheses.search import Search
from engine.progress import Progress, no_progress
from engine.randomness import Stream, uniforms
from engine.space import Shape

# A search takes whole numbers, so the weights become shares of this one.
_WHOLE = 2.0**58
# Each weight is raised by a fixed random share of this. That is far more than rounding can change
# it, so it settles ties the same way on every machine.
TIE_SHARE = 2.0**-32
# A weighted error this close to ½ counts as ½.
LEAST_EDGE = 1e-9
# A vote that is closer than this share of all α is a tie.
_TIED = 1e-12
# How many numbers the kept votes may hold together, and the fewest rounds between two of them.
_MOST_KEPT, _LEAST_GAP = 8_000_000, 8

Stop = Literal["perfect", "no-edge"]


class WeakLearner:
    """ERM on a sample with real weights. Without a search, the class is all functions.

    Ties between labellings of the sample go by a fixed lot, and those between members with the
    same labelling go to the smallest.
    """

    def __init__(self, search: Search | None, shape: Shape, sample: Sample) -> None:
        self._search, self._shape = search, shape
        self._cells = np.ravel_multi_index(tuple(sample.cells.T), shape)
        self._signs = 2 * sample.labels - 1
        self._units = _WHOLE * (1 + TIE_SHARE * uniforms(0, Stream.LEARNER, sample.size, 1)[:, 0])
        self._no_tie_break = np.zeros(shape, dtype=np.int64)
        self._smallest: dict[bytes, Hypothesis] = {}

    def best(self, weights: Floats) -> Hypothesis:
        """The weights sum to 1. Even the lightest point counts for one unit."""
        scores = self._by_cell(self._signs * ((weights * self._units).astype(np.int64) + 1))
        if self._search is None:
            return CellSet.of(scores[0] > 0)
        member = self._search.best(scores, self._no_tie_break).member(0)
        said = member.mask(self._shape).ravel()[self._cells]
        if (labelling := np.packbits(said).tobytes()) not in self._smallest:
            alike = self._search.best_by_area(self._by_cell(np.where(said, 1, -1)), largest=False)
            self._smallest[labelling] = alike.member(0)
        return self._smallest[labelling]

    def _by_cell(self, values: Ints) -> Ints:
        sums = np.zeros(self._shape[0] * self._shape[1], dtype=np.int64)
        np.add.at(sums, self._cells, values)
        return sums.reshape(1, *self._shape)


class Weak(NamedTuple):
    """A round's best hypothesis, with its weighted error ε."""

    hypothesis: Hypothesis
    error: float

    @property
    def factor(self) -> float:
        """2√(ε(1 − ε)), by which the round multiplies the bound."""
        return 2 * math.sqrt(self.error * (1 - self.error))


class Round(NamedTuple):
    weak: Weak
    # Infinite where ε is 0.
    alpha: float
    # The largest weight of a point, when the round began.
    heaviest: float
    # These three are of the vote after the round. The bound is on the share of errors.
    training_errors: int
    true_risk: Fraction | None
    log_bound: float

    @property
    def bound(self) -> float:
        return math.exp(self.log_bound)


@dataclass(frozen=True, eq=False)
class Run:
    shape: Shape
    sample: Sample
    rounds: Sequence[Round]
    # The hypothesis that ended the run, since it was no better than a coin.
    rejected: Weak | None
    # The vote after 0, gap, 2·gap, … rounds.
    kept_votes: Sequence[Floats]
    gap: int

    @property
    def stop(self) -> Stop | None:
        if self.rounds and self.rounds[-1].weak.error == 0:
            return "perfect"
        return "no-edge" if self.rejected else None

    @property
    def nbytes(self) -> int:
        return sum(vote.nbytes for vote in self.kept_votes) + 400 * len(self.rounds)

    def weak(self, t: int) -> Weak:
        """The hypothesis of round t, from 0, even if it was rejected."""
        return self.rejected if self.rejected and t == len(self.rounds) else self.rounds[t].weak

    def training_error(self, played: Round) -> float:
        """The share of the sample on which the vote after that round is wrong."""
        return played.training_errors / self.sample.size

    def wrong_of(self, weak: Weak) -> Mask:
        """The points on which a round's hypothesis is wrong."""
        return self.sample.wrong_by(weak.hypothesis.mask(self.shape))

    def vote(self, played: int) -> Floats:
        """Σ α·h in each cell after so many rounds, with h = ±1."""
        vote = self.kept_votes[played // self.gap]
        for past in self.rounds[played - played % self.gap : played]:
            vote = _joined(vote, past.weak.hypothesis.mask(self.shape), past.alpha)
        return vote

    def signs(self, vote: Floats, played: int) -> Floats:
        """For each cell 1 or −1, or 0 where the vote is tied. A tie gives label 1."""
        return np.sign(vote) * (np.abs(vote) > _TIED * self._alpha_sums[played])

    def log_weights(self, vote: Floats) -> Floats:
        """The logarithm of each point's weight in the round that follows a vote."""
        return _log_weights(vote[tuple(self.sample.cells.T)], self.sample)

    @cached_property
    def _alpha_sums(self) -> Floats:
        return np.cumsum([0, *(_finite(past.alpha) for past in self.rounds)])


def _finite(alpha: float) -> float:
    """A perfect hypothesis comes only in the first round, and votes alone: any α will do."""
    return alpha if math.isfinite(alpha) else 1.0


def _joined(vote: Floats, says_one: Mask, alpha: float) -> Floats:
    return vote + np.where(says_one, _finite(alpha), -_finite(alpha))


def _log_sum(logs: Floats) -> float:
    if not len(logs):
        return -math.inf
    most = logs.max()
    return float(most + math.log(np.exp(logs - most).sum()))


def _log_weights(votes: Floats, sample: Sample) -> Floats:
    logs = np.where(sample.labels, -votes, votes)
    logs -= logs.max(initial=-math.inf)
    return logs - _log_sum(logs)


def boost(
    search: Search | None,
    shape: Shape,
    sample: Sample,
    count: int,
    world: World | None = None,
    progress: Progress = no_progress,
) -> Run:
    """Up to `count` rounds. It stops early at ε = 0 or ε ≥ ½."""
    learner, cells = WeakLearner(search, shape, sample), tuple(sample.cells.T)
    gap = max(math.ceil(count * shape[0] * shape[1] / _MOST_KEPT), _LEAST_GAP)
    vote, rounds, rejected = np.zeros(shape), list[Round](), None
    kept, alpha_sum, log_bound = [vote], 0.0, 0.0
    for t in range(count if sample.size else 0):
        progress(t / count)
        logs = _log_weights(vote[cells], sample)
        weights = np.exp(logs)
        hypothesis = learner.best(weights)
        mask = hypothesis.mask(shape)
        wrong = mask[cells] != sample.labels
        log_wrong, log_right = _log_sum(logs[wrong]), _log_sum(logs[~wrong])
        weak = Weak(hypothesis, math.exp(log_wrong) if t else float(wrong.mean()))
        if weak.error > 0.5 - LEAST_EDGE:
            rejected = weak
            break
        alpha = (log_right - log_wrong) / 2
        # ln 2√(ε(1 − ε)), in the form that is precise at each end.
        if weak.error < 0.25:
            log_bound += math.log(2) + (log_right + log_wrong) / 2
        else:
            log_bound += math.log1p(-((1 - 2 * weak.error) ** 2)) / 2
        vote, alpha_sum = _joined(vote, mask, alpha), alpha_sum + _finite(alpha)
        says_one = vote >= -_TIED * alpha_sum
        errors = int(np.count_nonzero(says_one[cells] != sample.labels))
        risk = world.risk(says_one) if world else None
        rounds.append(Round(weak, alpha, float(weights.max()), errors, risk, log_bound))
        if len(rounds) % gap == 0:
            kept.append(vote)
        if not wrong.any():
            break
    return Run(shape, sample, rounds, rejected, kept, gap)
