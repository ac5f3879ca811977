"""EXP3 and EXP3-IX: Hedge on losses that are estimated with importance weights."""

import math
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np

from engine.arrays import Floats
from engine.language import message, say
from engine.online.protocol import Decision
from engine.online.rates import TunedRate
from engine.randomness import RandomStream
from engine.topics.bandit.policies.contract import BanditPolicy, Tally


class _ExponentialWeights(BanditPolicy):
    """Its memory is the estimated total loss of each arm."""

    eta: TunedRate = "tuned"

    shows = "probability"
    needs_fixed_means = False

    def rate(self, arms: int, horizon: int) -> float:
        return math.sqrt(2 * math.log(arms) / (horizon * arms)) if self.eta == "tuned" else self.eta

    def added_to_probability(self, rate: float) -> float:
        return 0

    def scores(self, tally: Tally, random: RandomStream) -> Floats:
        behind = tally.memory - tally.memory.min(axis=1, keepdims=True)
        weights = np.exp(-self.rate(tally.arms, tally.horizon) * behind)
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def decide(self, tally: Tally, random: RandomStream) -> Decision:
        chances = self.scores(tally, random)
        ends = chances.cumsum(axis=1)
        drawn = random.shares(tally.runs, 1) * ends[:, -1:]
        return Decision((ends > drawn).argmax(axis=1), chances)

    def update(self, tally: Tally, decision: Decision, rewards: Floats) -> Mapping[str, Any]:
        at, losses = tally.places(decision.action), tally.memory.copy()
        added = self.added_to_probability(self.rate(tally.arms, tally.horizon))
        losses.ravel()[at] += (1 - rewards) / (np.take(decision.probabilities, at) + added)
        return {"memory": losses}


class Exp3(_ExponentialWeights):
    kind: Literal["exp3"]

    name = message("EXP3")
    idea = message("EXP3 pulls at random, and makes an arm less likely each time it loses.")
    rule_tex = r"P_j \propto e^{-\eta \hat S_j}, \quad \hat S_A \gets \hat S_A + (1 - r) / P_A"
    bound_tex = r"R_T \le \ln K / \eta + \eta T K / 2"

    def bound_terms(self, gaps: Floats, rounds: int, horizon: int) -> Mapping[str, float]:
        arms = len(gaps)
        eta = self.rate(arms, horizon)
        return {
            say("learning slowly"): math.log(arms) / eta,
            say("noisy estimates"): eta * rounds * arms / 2,
        }


class Exp3Ix(_ExponentialWeights):
    kind: Literal["exp3-ix"]

    name = message("EXP3-IX")
    idea = message("EXP3-IX is EXP3 with estimates that are a little too low, and far steadier.")
    rule_tex = r"\hat S_A \gets \hat S_A + (1 - r) / (P_A + \eta/2)"

    def added_to_probability(self, rate: float) -> float:
        return rate / 2
