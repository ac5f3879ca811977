"""The arms of a scene, and the environment in which they are pulled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.batch.world import World
from engine.cache import cached
from engine.hypotheses.hypothesis import Hypothesis
from engine.model import LessonError
from engine.online.protocol import Environment, Outcome
from engine.randomness import Stream, uniform_tables
from engine.results.worlds import world_of
from engine.topics.bandit.policies.contract import Tally
from engine.topics.bandit.setup import MOST_ARMS, ArmsSetup

# The random numbers that are drawn at once, for all runs of a batch.
_DRAWN_AT_ONCE = 60_000


@dataclass(frozen=True, eq=False)
class Arms:
    """Arms that pay 1 with the chance of their mean, and otherwise 0."""

    # [period, arm] → the expected reward, and [round] → its period.
    means: Floats
    periods: Ints

    # The random numbers that one round needs.
    draws = 1

    @property
    def count(self) -> int:
        return int(self.means.shape[1])

    @property
    def horizon(self) -> int:
        return len(self.periods)

    @property
    def is_fixed(self) -> bool:
        """Whether the rewards are drawn from the same means in every round."""
        return bool(self.periods[0] == self.periods[-1])

    def means_in(self, t: int) -> Floats:
        return np.asarray(self.means[self.periods[t]])

    def overall(self, rounds: int) -> Floats:
        """Each arm's mean over the first rounds."""
        if self.is_fixed:
            return self.means_in(0)
        shares = np.bincount(self.periods[: rounds or 1], minlength=len(self.means))
        return np.asarray((shares @ self.means / shares.sum()).round(12))

    @cached_property
    def gaps(self) -> Floats:
        """[period, arm] → how far its mean is below the best."""
        return np.asarray((self.means.max(axis=1, keepdims=True) - self.means).round(14))

    @cached_property
    def least_loss(self) -> Floats:
        """[rounds] → the least sum of gaps that a single arm has. With fixed means it is 0."""
        least = np.full(self.horizon, np.inf)
        for gaps in self.gaps.T:
            np.minimum(least, gaps[self.periods].cumsum(), out=least)
        return np.append(0, least)

    def rewards(self, t: int, arms: Ints, chances: Floats) -> Floats | Mask:
        """[run] → the reward of its arm, given its random numbers of that round."""
        return np.asarray(chances[:, 0] < self.means[self.periods[t]][arms])


class RewardTable(Arms):
    """Each round is a period of its own, and pays exactly its means."""

    draws = 0

    @property
    def is_fixed(self) -> bool:
        return False

    def rewards(self, t: int, arms: Ints, chances: Floats) -> Floats:
        return np.asarray(self.means[t][arms])


@dataclass(frozen=True, eq=False)
class Forecasters(Arms):
    """Hypotheses as arms. One pays 1 if it labels the round's day right."""

    world: World
    members: Sequence[Hypothesis]
    # [arm, atom] → its label.
    says: Mask

    draws = 2

    @cached_property
    def _ends(self) -> Floats:
        return self.world.mass.astype(float).cumsum()

    def days(self, t: int, chances: Floats) -> tuple[Ints, Ints]:
        """[run] → the atom of the round's day, and its label."""
        atoms = np.searchsorted(self._ends, chances[:, 0] * self._ends[-1], "right")
        return atoms, self.world.labels_at(np.array(t), atoms) ^ (chances[:, 1] < self.world.noise)

    def rewards(self, t: int, arms: Ints, chances: Floats) -> Mask:
        atoms, labels = self.days(t, chances)
        return np.asarray(self.says[arms, atoms] == labels)


class Pulling(Environment[int, Tally]):
    """The game, for a batch of runs. The context is only the round's number.

    A round's random numbers do not depend on the arm, so all policies meet the same rewards. The
    loss of a pull is the arm's gap, which leaves the luck of the draw out of the regret.
    """

    def __init__(self, arms: Arms, seed: int, runs: range) -> None:
        self._arms, self._seed, self._runs = arms, seed, runs
        self._drawn, self._chances = range(0), np.empty((0, 0, 0))

    def _chances_in(self, t: int) -> Floats:
        """[run, draw] → the random numbers of a round."""
        if not self._arms.draws:
            return self._chances
        if t not in self._drawn:
            count = min(_DRAWN_AT_ONCE // len(self._runs), 256, self._arms.horizon - t)
            self._drawn = range(t, t + max(count, 1))
            shape = len(self._runs), self._arms.draws
            self._chances = uniform_tables(
                self._seed, Stream.ARMS, self._drawn, *shape, self._runs.start
            )
        return np.asarray(self._chances[t - self._drawn.start])

    def context(self, t: int, policy: Tally) -> int | None:
        return None if policy.policy.seeks_best_arm and not policy.is_playing.any() else t

    def respond(self, t: int, context: int, action: Ints) -> Outcome:
        arms = self._arms
        rewards = arms.rewards(t, action, self._chances_in(t))
        return Outcome(rewards, arms.gaps[arms.periods[t]][action], None)


def arms_of(setup: ArmsSetup) -> Arms:
    unused = {"seed": 0, "trials": 1, "steps": None}
    return _arms(ArmsSetup.for_trials(setup).model_copy(update=unused))


@cached
def _arms(setup: ArmsSetup) -> Arms:
    spec, rounds = setup.arms, np.arange(setup.rounds)
    if spec.kind == "hypotheses":
        return _forecasters(setup)
    if spec.kind == "means":
        means = [spec.means, *(change.means for change in spec.changes)]
        firsts = [change.round - 1 for change in spec.changes]
        return Arms(np.array(means), np.searchsorted(firsts, rounds, side="right"))
    if len(spec.rewards) < setup.rounds:
        raise LessonError(
            f"The table is too short: it has rewards for {len(spec.rewards):,} rounds, "
            f"and the scene plays {setup.rounds:,}."
        )
    return RewardTable(np.array(spec.rewards[: setup.rounds]), rounds)


def _forecasters(setup: ArmsSetup) -> Forecasters:
    grid, spec, world = setup.space.grid, setup.hypotheses, world_of(setup)
    if world is None:
        raise LessonError("Hypotheses as arms need a “world”, from which the days are drawn.")
    if not 2 <= (size := spec.size(grid)) <= MOST_ARMS:
        raise LessonError(
            f"A bandit has from 2 to {MOST_ARMS} arms, and this class has {spec.counted(size)}.",
            "arms",
        )
    members = spec.numbered(grid)
    masks = [member.mask(grid.shape) for member in members]
    worlds = [world, *(replace(world, labels=labels) for _, labels in world.changes)]
    means = [[float(1 - each.risk(mask)) for mask in masks] for each in worlds]
    periods = np.searchsorted([first for first, _ in world.changes], range(setup.rounds), "right")
    says = np.array([mask[tuple(world.cells.T)] for mask in masks])
    return Forecasters(np.array(means), periods, world, members, says)
