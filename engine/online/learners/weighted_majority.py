"""Weighted Majority: predict the heavier side, and multiply each wrong weight by β.

Its randomized form predicts 1 with the probability that is that label's share of the weight.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from engine import bounds, words
from engine.arrays import Ints, Mask
from engine.axes import Names, Space
from engine.hypotheses.version_space import VersionSpace
from engine.hypotheses.weights import Shares, Weights, says_one
from engine.language import message, say, say_in
from engine.model import OpenShare
from engine.online.learners.contract import Guarantee, Learner
from engine.online.record import Question, Record
from engine.online.state import Prediction, RebuiltState
from engine.options import Setting
from engine.progress import Progress
from engine.randomness import RandomStream
from engine.space import Cell

_LOG_WEIGHT = rf"\ln {words.CLASS_SIZE} + k \ln(1/\beta)"
Beta = Annotated[
    OpenShare,
    Setting(
        message("Beta"),
        "β",
        stops=(0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99),
        about="A wrong hypothesis keeps this share of its weight.",
        is_main=True,
    ),
]


@dataclass
class WeightedState(RebuiltState):
    weights: Weights

    def __post_init__(self) -> None:
        self.best_mistakes = self.since_first_round.fewest_errors

    @property
    def since_first_round(self) -> Weights:
        """The weights with all errors, for a learner whose own may be restarted."""
        return self.weights

    def predict(self, x: Cell, random: RandomStream) -> Prediction:
        return Prediction(self.weights.heavier_side(x), shares=self.weights.votes(x))

    def update(self, x: Cell, y: int) -> Self:
        return type(self)(self.weights.after(x, y))

    def update_all(self, cells: Ints, labels: Ints) -> Self:
        return type(self)(self.weights.after_all(cells, labels))

    def prediction_map(self) -> Mask | None:
        return says_one(self.weights.share_map())


class ErrorCountingLearner(Learner):
    """What the learners share that count the errors of each hypothesis."""

    def report(self, run: Record) -> dict[str, Any]:
        return {"best_mistakes": int(run.best_after[-1])}


class WeightedLearner(ErrorCountingLearner):
    """One whose weights fall by a factor β."""

    beta: Beta = 0.5

    display = "weights"


class WeightedMajority(WeightedLearner):
    kind: Literal["weighted-majority"]

    name = message("Weighted Majority")
    short_name = message("WM")
    idea = message("Weighted Majority predicts what most of the weight says.")
    guarantee = Guarantee(rf"M \le \frac{{{_LOG_WEIGHT}}}{{\ln(2/(1+\beta))}}", realizable=False)

    def start(self, H: VersionSpace, progress: Progress) -> WeightedState:
        return WeightedState(H.weights(self.beta))

    def mistake_bound(self, run: Record, t: int) -> float:
        return bounds.weighted_mistakes(run.hypotheses.size, int(run.best_after[t]), self.beta)

    def rule_tex(self) -> str:
        # Translators: a function's name in a formula, so unaccented Latin letters only.
        mistakes = say_in("formula", "mistakes")
        beta = words.tex_decimal(self.beta)
        return rf"w(h) = \beta^{{\,\mathrm{{{mistakes}}}(h)}}, \quad \beta = {beta}"

    def explain(self, question: Question, names: Names, space: Space) -> str:
        label = question.prediction.label
        assert question.shares
        if math.isclose(question.shares[1], 0.5, rel_tol=2e-11):
            return say(
                "The weight splits evenly. By its rule for ties, the learner predicts {label}.",
                label=names.of(label),
            )
        return say(
            "The learner follows the heavier side, with {share} of the weight: {label}.",
            share=words.percent(question.shares[label]),
            label=names.of(label),
        )


@lru_cache(maxsize=4096)
def toss(random: RandomStream) -> float:
    """A round's coin, in [0, 1). It is kept, since a slider replays the same rounds."""
    return random.share()


def predict_by_coin(shares: Shares, random: RandomStream) -> Prediction:
    return Prediction(1 if toss(random) < shares.positive else 0, shares, shares=shares)


class RandomizedState(WeightedState):
    is_deterministic = False

    def predict(self, x: Cell, random: RandomStream) -> Prediction:
        return predict_by_coin(self.weights.votes(x), random)


class RandomizedLearner(ErrorCountingLearner):
    """What Randomized Weighted Majority shares with Hedge."""

    def explain(self, question: Question, names: Names, space: Space) -> str:
        prediction = question.prediction
        return say(
            "The learner tosses a coin that gives {label} with chance {chance}. It says {label}.",
            label=names.of(prediction.label),
            chance=words.percent(prediction.probability),
        )

    def report(self, run: Record) -> dict[str, Any]:
        return super().report(run) | {"expected_mistakes": float(run.expected_after[-1])}


class RandomizedWeightedMajority(RandomizedLearner, WeightedLearner):
    kind: Literal["randomized-weighted-majority"]

    name = message("Randomized Weighted Majority")
    menu_name = message("Randomized WM")
    short_name = message("RWM")
    idea = message("Randomized Weighted Majority predicts at random, in proportion to the weights.")
    guarantee = Guarantee(
        rf"\mathbb{{E}}[M] \le \frac{{{_LOG_WEIGHT}}}{{1-\beta}}",
        realizable=False,
        in_expectation=True,
    )

    def start(self, H: VersionSpace, progress: Progress) -> RandomizedState:
        return RandomizedState(H.weights(self.beta))

    def mistake_bound(self, run: Record, t: int) -> float:
        return bounds.randomized_mistakes(run.hypotheses.size, int(run.best_after[t]), self.beta)

    def rule_tex(self) -> str:
        beta = words.tex_decimal(self.beta)
        return rf"\Pr(\hat{{y}}_t = 1) = W_1 \,/\, (W_0 + W_1), \quad \beta = {beta}"
