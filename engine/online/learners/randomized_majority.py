"""Randomized Weighted Majority: predict 1 with the probability that is its share of the weight."""

from functools import lru_cache
from typing import Any, Literal

from engine import bounds, words
from engine.axes import Names, Space
from engine.hypotheses.version_space import VersionSpace
from engine.hypotheses.weights import Shares
from engine.language import message, say
from engine.online.learners.contract import Guarantee
from engine.online.learners.weighted_majority import (
    LOG_WEIGHT,
    ErrorCountingLearner,
    WeightedLearner,
    WeightedState,
)
from engine.online.record import Question, Record
from engine.online.state import Prediction
from engine.progress import Progress
from engine.randomness import RandomStream
from engine.space import Cell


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
        rf"\mathbb{{E}}[M] \le \frac{{{LOG_WEIGHT}}}{{1-\beta}}",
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
