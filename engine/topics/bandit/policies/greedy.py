"""The policies that pull the best average: always, nearly always, or after they have explored."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from engine.arrays import Floats, Ints
from engine.language import message, say
from engine.model import MAX_POINTS, Count, Share
from engine.online.protocol import Decision
from engine.options import Setting
from engine.randomness import RandomStream
from engine.topics.bandit.policies.contract import BanditPolicy, IndexPolicy, Tally

_EPSILON_STOPS = 0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1
_PULL_STOPS = 1, 2, 5, 10, 20, 50, 100, 200, 500


class Greedy(IndexPolicy):
    kind: Literal["greedy"]

    name = message("Greedy")
    idea = message("Greedy tries each arm once, and then always pulls the best average so far.")
    rule_tex = r"A_t = \arg\max_j \hat\mu_j"
    shows = "mean"

    def index(self, tally: Tally) -> Floats:
        return tally.means


class EpsilonGreedy(IndexPolicy):
    kind: Literal["epsilon-greedy"]
    epsilon: Annotated[
        Share,
        Setting(
            message("Chance of exploring"),
            "ε",
            stops=_EPSILON_STOPS,
            about="How often it pulls any arm at all.",
            is_main=True,
        ),
    ] = 0.1

    name = message("ε-greedy")
    idea = message("ε-greedy pulls any arm with probability ε, and otherwise the best average.")
    shows = "mean"

    def index(self, tally: Tally) -> Floats:
        return tally.means

    def decide(self, tally: Tally, random: RandomStream) -> Decision:
        greedy = super().decide(tally, random)
        if tally.t < tally.arms:
            return greedy
        coin, any_arm = random.shares(tally.runs, 2).T
        explored = (any_arm * tally.arms).astype(int)
        return Decision(np.where(coin < self.epsilon, explored, greedy.action))


class ExploreThenCommit(BanditPolicy):
    kind: Literal["explore-then-commit"]
    pulls: Annotated[
        Count,
        Field(ge=1, le=MAX_POINTS),
        Setting(
            message("Pulls of each arm"),
            "m",
            stops=_PULL_STOPS,
            about="How often it tries each arm before it commits.",
            is_main=True,
        ),
    ] = 10

    name = message("Explore then commit")
    idea = message("Explore then commit tries each arm m times, and keeps to the best average.")
    mean_name = message("average while exploring")
    bound_tex = r"R_T \le \textstyle\sum_j \Delta_j (m + (T - mK)\, e^{-m \Delta_j^2})"

    def takes_turns(self, tally: Tally) -> bool:
        return tally.t < self.pulls * tally.arms

    def decide(self, tally: Tally, random: RandomStream) -> Decision:
        if self.takes_turns(tally):
            return Decision(tally.each_run(tally.t % tally.arms))
        return Decision(self.answer(tally))

    def answer(self, tally: Tally) -> Ints:
        return np.asarray(tally.memory.argmax(axis=1))

    def update(self, tally: Tally, decision: Decision, rewards: Floats) -> Mapping[str, Any]:
        """It remembers the means as they stood when the exploring ended."""
        return {"memory": tally.means} if tally.t <= self.pulls * tally.arms else {}

    def scores(self, tally: Tally, random: RandomStream) -> Floats:
        return tally.memory

    def bound_terms(self, gaps: Floats, rounds: int, horizon: int) -> Mapping[str, float]:
        later = max(rounds - self.pulls * len(gaps), 0)
        return {
            say("exploring"): self.pulls * gaps.sum(),
            say("a wrong choice"): later * (gaps * np.exp(-self.pulls * gaps**2)).sum(),
        }
