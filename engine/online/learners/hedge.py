"""Hedge: Randomized Weighted Majority with β = e^(−η), for a fixed, tuned or doubling η."""

import math
from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BeforeValidator

from engine import bounds
from engine.arrays import Ints
from engine.hypotheses.version_space import VersionSpace
from engine.hypotheses.weights import ListedWeights, Shares, Weights
from engine.language import message, say
from engine.online.learners.contract import Guarantee
from engine.online.learners.weighted_majority import (
    RandomizedLearner,
    RandomizedState,
    predict_by_coin,
)
from engine.online.rates import rate_check
from engine.online.record import Record
from engine.online.sources import Scripted
from engine.online.standings import restarts_after, standings_of
from engine.online.state import LearnerState, Prediction
from engine.options import Setting
from engine.progress import Progress
from engine.randomness import RandomStream
from engine.space import Cell
from engine.words import CLASS_SIZE

Rate = float | Literal["tuned", "doubling"]
_FIRST_FIXED = 0.5
# With the two words, they fill the ten number keys of the presenter.
_STOPS = 0.01, 0.03, 0.1, 0.3, 0.5, 1.0, 3.0, 10.0


def _rates(hedge: "Hedge", *_: object) -> dict[Rate, str]:
    fixed = _FIRST_FIXED if isinstance(hedge.eta, str) else hedge.eta
    return {"doubling": say("doubling"), "tuned": say("tuned"), fixed: say("fixed")}


def _period(played: int) -> int:
    """The length of the doubling period of the next round, which is also its first round."""
    return 1 << (played + 1).bit_length() - 1


@dataclass
class HedgeState(RandomizedState):
    H: VersionSpace
    # The errors since round 1. Those in `weights` count from the last restart.
    overall: Weights
    eta: Rate
    played: int = 0
    horizon: int | None = None

    @property
    def since_first_round(self) -> Weights:
        return self.overall

    def rate_after(self, played: int) -> float:
        """The η of the next round."""
        if not isinstance(self.eta, str):
            return self.eta
        rounds = _period(played) if self.eta == "doubling" else self.horizon
        return bounds.tuned_rate(self.H.size, rounds or 1)

    def _fresh(self, played: int) -> Weights:
        return self.H.weights(math.exp(-self.rate_after(played)))

    def for_horizon(self, rounds: int) -> Self:
        told = replace(self, horizon=rounds) if self.eta == "tuned" else self
        return replace(told, weights=(fresh := told._fresh(0)), overall=fresh)

    def update(self, x: Cell, y: int) -> Self:
        played, weights = self.played + 1, self.weights.after(x, y)
        overall = self.overall.after(x, y) if self.eta == "doubling" else weights
        if self.eta == "doubling" and restarts_after(played):
            weights = self._fresh(played)
        return replace(self, weights=weights, overall=overall, played=played)

    def update_all(self, cells: Ints, labels: Ints) -> Self:
        played = self.played + len(labels)
        weights = overall = self.overall.after_all(cells, labels)
        if self.eta == "doubling":
            forgotten = max(_period(played) - 1 - self.played, 0)
            kept = self._fresh(played) if forgotten else self.weights
            weights = kept.after_all(cells[forgotten:], labels[forgotten:])
        return replace(self, weights=weights, overall=overall, played=played)


class _PrecomputedHedge(LearnerState):
    """Hedge on one fixed sequence, with its chances worked out beforehand."""

    is_deterministic = False

    def __init__(self, chances: list[float], best_after: list[int], played: int = 0) -> None:
        self._chances, self._best_after, self._played = chances, best_after, played
        self.best_mistakes = best_after[played]

    def predict(self, x: Cell, random: RandomStream) -> Prediction:
        chance = self._chances[self._played]
        return predict_by_coin(Shares(1 - chance, chance), random)

    def update(self, x: Cell, y: int) -> Self:
        return type(self)(self._chances, self._best_after, self._played + 1)


_RATE = Setting(
    message("Learning rate"),
    "η",
    _rates,
    _STOPS,
    about="The learning rate: how fast mistakes cost weight.",
    is_main=True,
)


class Hedge(RandomizedLearner):
    kind: Literal["hedge"]
    eta: Annotated[Rate, BeforeValidator(rate_check("tuned", "doubling")), _RATE] = "tuned"

    name = message("Hedge")
    idea = message("Hedge follows an expert at random, in proportion to the weights.")
    guarantee = Guarantee(
        rf"\mathbb{{E}}[M] \le k + \frac{{\ln {CLASS_SIZE}}}{{\eta}} + \frac{{\eta T}}{{8}}",
        realizable=False,
        in_expectation=True,
    )
    display = "hedge"
    studies = "spread", "regret", "rates"
    allows_any_label = True

    def start(self, H: VersionSpace, progress: Progress) -> HedgeState:
        even = H.weights(1)
        return HedgeState(even, H, even, self.eta).for_horizon(1)

    def start_on_script(
        self, start: LearnerState, H: VersionSpace, script: Scripted, progress: Progress
    ) -> LearnerState | None:
        assert isinstance(start, HedgeState)
        if not isinstance(start.weights, ListedWeights):
            return None  # Its own rounds are quicker than a table of all members.
        cells, restarting = [x.cell for x in script.instances], self.eta == "doubling"
        if not (table := standings_of(H, cells, script.labels, restarting, progress)):
            return None
        rounds = range(len(table.starts) - 1)
        eta = np.array([*map(start.rate_after, rounds)]) if restarting else start.rate_after(0)
        return _PrecomputedHedge(table.chances(eta).tolist(), table.best_after.tolist())

    def regret_bound(self, run: Record, t: int) -> float:
        if self.eta == "doubling":
            return bounds.doubling_regret(run.hypotheses.size, t)
        return sum(bounds.hedge_terms(run.hypotheses.size, t, rate_of(run, 0)))

    def mistake_bound(self, run: Record, t: int) -> float:
        return int(run.best_after[t]) + self.regret_bound(run, t)

    def rule_tex(self) -> str:
        return r"\Pr[h] \propto e^{-\eta L(h)}"


def rate_of(run: Record, t: int) -> float:
    """The η of round t of a run of Hedge, counted from 0."""
    assert isinstance(run.start, HedgeState)
    return run.start.rate_after(t)
