"""One run of a policy, with all its rounds, and the bounds on its regret."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from engine.arrays import Floats, Ints
from engine.cache import cached
from engine.online.protocol import Decision, Outcome, turns
from engine.progress import Progress
from engine.randomness import RandomStream, Stream, uniform_tables
from engine.topics.bandit.arms import Arms, Forecasters, Pulling
from engine.topics.bandit.policies.contract import BanditPolicy, Tally
from engine.topics.bandit.policies.ucb import divergence

# A run keeps one tally in so many, and replays the rounds after it.
_KEPT_EVERY = 32
_FIRST_RUN = range(1)


def play(
    arms: Arms, policy: BanditPolicy, seed: int, runs: range, progress: Progress
) -> Iterator[tuple[Decision, Outcome, Tally]]:
    """Each round of some runs, with the tally after it."""
    start, game = Tally.empty(policy, runs, arms.count, arms.horizon), Pulling(arms, seed, runs)
    for t, decision, outcome, tally in turns(start, game, seed, range(arms.horizon)):
        if t % 16 == 0:
            progress(t / arms.horizon)
        if decision and outcome:
            yield decision, outcome, tally


@dataclass(frozen=True, eq=False)
class Run:
    arms: Arms
    policy: BanditPolicy
    seed: int
    # For each round: the arm, from 0, its reward, and the probability that it had.
    pulled: Ints
    rewards: Floats
    probabilities: Floats
    # [rounds] → the regret after so many.
    regret_after: Floats
    _kept: Sequence[Tally]

    @property
    def nbytes(self) -> int:
        return len(self._kept) * (40 * self.arms.count + 700)

    @property
    def rounds(self) -> int:
        return len(self.pulled)

    def tally_after(self, rounds: int) -> Tally:
        tally = self._kept[rounds // _KEPT_EVERY]
        for t in range(tally.t, rounds):
            chances = np.full((1, self.arms.count), self.probabilities[t])
            tally = tally.learn(t, Decision(self.pulled[t : t + 1], chances), self.rewards[t])
        return tally

    def scores(self, tally: Tally) -> Floats:
        """What the next choice goes by, with the random numbers that it used."""
        random = RandomStream(self.seed, Stream.LEARNER, tally.t)
        return np.asarray(self.policy.scores(tally, random)[0])


@cached
def run_of(arms: Arms, policy: BanditPolicy, seed: int, most: int, progress: Progress) -> Run:
    """The first of the runs that an experiment plays, up to so many rounds."""
    policy.check(arms.count, arms.horizon)
    kept, rows = [Tally.empty(policy, _FIRST_RUN, arms.count, arms.horizon)], []
    for decision, outcome, tally in islice(play(arms, policy, seed, _FIRST_RUN, progress), most):
        arm = decision.action[0]
        chance = np.take(decision.probabilities, arm) if len(decision.probabilities) else 1
        rows.append((arm, outcome.feedback[0], chance, outcome.loss[0]))
        if tally.t % _KEPT_EVERY == 0:
            kept.append(tally)
    pulled, rewards, chances, losses = np.array(rows, dtype=float).reshape(-1, 4).T
    regret = np.append(0, losses.cumsum()) - arms.least_loss[: len(rows) + 1]
    return Run(arms, policy, seed, pulled.astype(np.int64), rewards, chances, regret.round(6), kept)


def day_of(arms: Forecasters, seed: int, t: int) -> tuple[float, float, int]:
    """The place and the label of a round's point, which the policy never sees."""
    (chances,) = uniform_tables(seed, Stream.ARMS, range(t, t + 1), 1, arms.draws)
    (atom,), (label,) = arms.days(t, chances)
    world, grid = arms.world, arms.world.grid
    if world.places is not None:
        return world.places[atom, 0], world.places[atom, 1], int(label)
    across, up = RandomStream(seed, Stream.ILLUSTRATION, t).shares(_FIRST_RUN, 2).T
    column, row = world.cells[atom : atom + 1].T
    return float(grid.x.within(column, across)[0]), float(grid.y.within(row, up)[0]), int(label)


def bound_terms(arms: Arms, policy: BanditPolicy, rounds: int) -> Mapping[str, float]:
    """The parts of the bound on the expected regret. Empty where its assumptions fail."""
    if not rounds or (policy.needs_fixed_means and not arms.is_fixed):
        return {}
    return policy.bound_terms(arms.gaps[arms.periods[0]], rounds, arms.horizon)


def bound(arms: Arms, policy: BanditPolicy, rounds: int) -> float | None:
    terms = bound_terms(arms, policy, rounds)
    return float(sum(terms.values())) if terms else None


def lai_robbins(arms: Arms) -> float | None:
    """Σ Δ/d(μ, μ*). As T grows, no sound policy's regret stays below this times ln T."""
    means = arms.means_in(0)
    if not arms.is_fixed or not 0 < means.max() < 1:
        return None
    worse = means[means < means.max()]
    return math.fsum((means.max() - worse) / divergence(worse, means.max()))
