"""EXP4: exponential weights for one-sided feedback, with losses divided by their chance."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from engine import bounds
from engine.arrays import Floats, Ints
from engine.hypotheses.version_space import Listing, VersionSpace
from engine.hypotheses.weights import Shares
from engine.language import message
from engine.model import LessonError
from engine.online.learners.contract import Guarantee
from engine.online.learners.weighted_majority import (
    ErrorCountingLearner,
    RandomizedLearner,
    predict_by_coin,
)
from engine.online.protocol import Decision
from engine.online.rates import TunedRate
from engine.online.record import Record
from engine.online.state import Instance, Prediction, RebuiltState
from engine.progress import Progress
from engine.randomness import RandomStream
from engine.space import Cell
from engine.words import CLASS_SIZE

_MOST_LISTED = 300_000
# A class sums whole numbers over its members' cells. Up to here, a float holds them all.
_WHOLE = 2.0**52
# Lighter weights than e^(−600) change no sum, and subnormal numbers are slow.
_LOWEST_EXPONENT = -600


def loss_of(action: int, label: int | None) -> float:
    """Saying 0 has the same loss whatever the label, which is why the label need not be seen."""
    return 1 - (label or 0) if action else 0.5


@dataclass
class Exp4State(RebuiltState):
    H: Listing
    eta: float | Literal["tuned"]
    # For each cell, the estimated loss of saying 1 there, less that of saying 0.
    excess: Floats
    horizon: int | None = None

    is_deterministic = False
    learns_from_decisions = True

    @property
    def rate(self) -> float:
        if self.eta != "tuned":
            return self.eta
        return math.sqrt(math.log(self.H.size) / (self.horizon or 1))

    def for_horizon(self, rounds: int) -> Self:
        return replace(self, horizon=rounds) if self.eta == "tuned" else self

    @cached_property
    def member_weights(self) -> Floats:
        """Each as a share of the heaviest."""
        scale = _WHOLE / max(float(np.abs(self.excess).sum()), 1)
        losses = self.H.sums(np.rint(self.excess * scale).astype(np.int64))
        exponents = (losses - losses.min()) * (-self.rate / scale)
        return np.asarray(np.exp(np.maximum(exponents, _LOWEST_EXPONENT)))

    def shares(self, x: Cell) -> Shares:
        for_0, for_1 = (float(self.member_weights.dot(side)) for side in self.H.sides(x))
        return Shares.of(for_1, for_0 + for_1)

    def share_map(self) -> Floats:
        return np.clip(self.H.coverage(self.member_weights) / self.member_weights.sum(), 0, 1)

    def predict(self, x: Cell, random: RandomStream) -> Prediction:
        return predict_by_coin(self.shares(x), random)

    def learn(self, context: Instance, decision: Decision, feedback: int | None) -> Self:
        if not (loss := loss_of(decision.action, feedback)):
            return self
        excess = self.excess.copy()
        excess[context.cell] += (loss if decision.action else -loss) / decision.probability
        return replace(self, excess=excess)

    def update(self, x: Cell, y: int) -> Self:
        """A label that it is told follows a prediction of 1."""
        return self.learn(Instance(0, 0, x), Decision(1, self.shares(x)), y)

    def update_all(self, cells: Ints, labels: Ints) -> Self:
        state = self
        for (column, row), label in zip(cells.tolist(), labels.tolist(), strict=True):
            state = state.update((column, row), label)
        return state


class Exp4(RandomizedLearner):
    kind: Literal["exp4"]
    eta: TunedRate = "tuned"

    name = message("EXP4")
    idea = message("EXP4 follows a hypothesis at random, in proportion to the weights.")
    guarantee = Guarantee(
        rf"\mathbb{{E}}[M] \le k + \frac{{2 \ln {CLASS_SIZE}}}{{\eta}} + 2 \eta T",
        realizable=False,
        in_expectation=True,
        allows_hidden_labels=True,
    )
    display = "exp4"
    feedbacks = ("positive",)

    def start(self, H: VersionSpace, progress: Progress) -> Exp4State:
        if H.size > _MOST_LISTED:
            raise LessonError(
                f"EXP4 keeps a weight for each hypothesis, and {H.size:,} are too many. "
                "Use a coarser grid, such as 20 × 20.",
                remedy="coarsen",
            )
        return Exp4State(H.listing(), self.eta, np.zeros(H.shape))

    def mistake_bound(self, run: Record, t: int) -> float:
        assert isinstance(run.start, Exp4State)
        return int(run.best_after[t]) + bounds.exp4_regret(run.hypotheses.size, t, run.start.rate)

    def rule_tex(self) -> str:
        return r"w_t(h) \propto e^{-\eta \hat{L}_{t-1}(h)}"

    def report(self, run: Record) -> dict[str, Any]:
        """Its chances follow its earlier coins, so their sum is not the expected mistakes."""
        return ErrorCountingLearner.report(self, run)
