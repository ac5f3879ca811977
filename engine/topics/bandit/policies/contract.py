"""What a bandit policy provides, and the tally that it plays from.

A policy plays many runs at once, so each array has a row for each run. The run on stage is a
batch of one.
"""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self

import numpy as np

from engine import words
from engine.arrays import Floats, Ints, Mask
from engine.language import message, say
from engine.online.protocol import Decision, Policy
from engine.options import Option
from engine.randomness import RandomStream

# Means are kept to this many parts of 1, so that rewards of 0.1 and 0.2 tie with 0.3 and 0.
_PARTS = 1e12
Score = Literal["mean", "index", "interval", "posterior", "probability"]


@dataclass(slots=True)
class Tally(Policy[int]):
    """What a policy knows after t rounds. Nothing changes it: `learn` gives a new one."""

    policy: "BanditPolicy"
    runs: range
    horizon: int
    t: int
    # [run, arm] → how often it was pulled, and the sum and the mean of its rewards.
    pulls: Floats
    totals: Floats
    means: Floats
    # For a policy that drops arms: [run, arm] → whether it is left.
    survivors: Mask
    # [run, arm] → a number of the policy's own, such as an estimated loss.
    memory: Floats

    @classmethod
    def empty(cls, policy: "BanditPolicy", runs: range, arms: int, horizon: int) -> Self:
        zeros = np.zeros((len(runs), arms))
        return cls(policy, runs, horizon, 0, zeros, zeros, zeros, zeros == 0, zeros)

    @property
    def arms(self) -> int:
        return int(self.pulls.shape[1])

    @property
    def is_playing(self) -> Mask:
        """[run] → whether more than one arm is left."""
        return np.asarray(self.survivors.sum(axis=1) > 1)

    def each_run(self, arm: int) -> Ints:
        return np.full(len(self.runs), arm)

    def places(self, arms: Ints) -> Ints:
        """Where each run's arm is in an array that has been flattened."""
        return np.arange(0, self.pulls.size, self.arms) + arms

    def decide(self, context: int, random: RandomStream) -> Decision | None:
        return self.policy.decide(self, random)

    def learn(self, context: int, decision: Decision, feedback: Any) -> Self:
        at = self.places(decision.action)
        pulls, totals, means = self.pulls.copy(), self.totals.copy(), self.means.copy()
        pulls.ravel()[at] = count = pulls.take(at) + 1
        totals.ravel()[at] = total = totals.take(at) + feedback
        means.ravel()[at] = np.rint(total / count * _PARTS) / _PARTS
        counted = replace(self, t=self.t + 1, pulls=pulls, totals=totals, means=means)
        own = self.policy.update(counted, decision, feedback)
        return replace(counted, **own) if own else counted

    def flipped(self) -> Self:
        """The tally that the opposite rewards would have given."""
        return replace(self, totals=self.pulls - self.totals, means=1 - self.means)


class BanditPolicy(Option):
    # One sentence that says how it chooses, marked with `message`, and the same as a formula.
    idea: ClassVar[str]
    rule_tex: ClassVar[str] = ""
    # What the stage shows of each arm before a choice.
    shows: ClassVar[Score] = "mean"
    mean_name: ClassVar[str] = message("average")
    # The formula of its bound on the expected regret, and whether that needs fixed means.
    bound_tex: ClassVar[str] = ""
    needs_fixed_means: ClassVar[bool] = True
    # Whether it stops and recommends an arm, and does not care about regret.
    seeks_best_arm: ClassVar[bool] = False
    is_played_live: ClassVar[bool] = False

    @abstractmethod
    def decide(self, tally: Tally, random: RandomStream) -> Decision | None:
        """An arm for each run, or None while the audience has yet to choose."""

    def update(self, tally: Tally, decision: Decision, rewards: Floats) -> Mapping[str, Any]:
        """The new `survivors` or `memory`, given the tally that has counted the round."""
        return {}

    def takes_turns(self, tally: Tally) -> bool:
        """Whether its next pull goes by the order of the arms, and not by their scores."""
        return self.seeks_best_arm

    def scores(self, tally: Tally, random: RandomStream) -> Floats:
        """The number of each arm that the choice goes by."""
        return tally.means

    def interval(self, tally: Tally) -> tuple[Floats, Floats] | None:
        """The means that it thinks possible for each arm, once all have been pulled."""
        return None

    def answer(self, tally: Tally) -> Ints:
        """[run] → the arm that it would name as the best, or −1 if it cannot say yet."""
        return np.asarray(tally.means.argmax(axis=1))

    def bound_terms(self, gaps: Floats, rounds: int, horizon: int) -> Mapping[str, float]:
        """The parts of its bound on the expected regret after some rounds, each by its name."""
        return {}

    def least_rounds(self, arms: int) -> int:
        return 1

    def check(self, arms: int, horizon: int) -> None:
        """Raises a LessonError if it cannot play that game."""

    def label(self) -> str:
        """Its name, with any setting that is not its default."""
        defaults, parts = type(self)(kind=self.kind), [say(self.name)]
        for key, setting in self.settings().items():
            if (value := getattr(self, key)) != getattr(defaults, key):
                parts.append(f"{setting.label} = {words.number(value)}")
        return words.series(parts)


class IndexPolicy(BanditPolicy):
    """It pulls each arm once, in order, and then always the first with the largest index."""

    shows: ClassVar[Score] = "index"

    @abstractmethod
    def index(self, tally: Tally) -> Floats: ...

    def best(self, tally: Tally) -> Ints:
        """A fast path: the arm with the largest index, if that is known without every index."""
        return self.index(tally).argmax(axis=1)

    def takes_turns(self, tally: Tally) -> bool:
        return tally.t < tally.arms

    def decide(self, tally: Tally, random: RandomStream) -> Decision:
        return Decision(tally.each_run(tally.t) if self.takes_turns(tally) else self.best(tally))

    def scores(self, tally: Tally, random: RandomStream) -> Floats:
        return self.index(tally) if tally.t >= tally.arms else tally.means

    def interval(self, tally: Tally) -> tuple[Floats, Floats] | None:
        """An index is optimistic, so that of the opposite rewards gives the lower end."""
        if self.shows != "index" or tally.t < tally.arms:
            return None
        return 1 - self.index(tally.flipped()), self.index(tally)
