"""Games that differ from the usual one in one part each, on the same loop."""

import math
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
import pytest

from engine.batch.sampling import true_labels
from engine.batch.world import World
from engine.hypotheses.box import Box
from engine.online.classification import Classification
from engine.online.protocol import Decision, Environment, Outcome, Policy, turns
from engine.online.trace import play
from engine.progress import no_progress
from engine.results.scripts import drawn_script
from tests.engine.building import class_of, learner_of, scripted, uniform_world


class RewardTable(Environment):
    """Four arms. The policy sees nothing, and is told only the reward of its own arm."""

    def context(self, t, policy):
        return ()

    def respond(self, t, context, action):
        n, limits = t + 1, enumerate([40, 50, 80, 60])
        rewards = [int((n * n * (2 * a + 3) + 17 * n + 29 * a) % 101 < b) for a, b in limits]
        return Outcome(rewards[action], 1 - rewards[action], rewards)

    def comparator(self, played):
        losses = (1 - np.array(outcome.event) for _, outcome in played)
        return (totals.min() for totals in accumulate(losses))


@dataclass(frozen=True)
class Ucb(Policy):
    pulls: tuple = (0,) * 4
    wins: tuple = (0,) * 4

    def decide(self, context, random):
        return Decision(max(range(4), key=self.index))

    def index(self, arm):
        n = self.pulls[arm]
        return self.wins[arm] / n + math.sqrt(2 * math.log(sum(self.pulls)) / n) if n else math.inf

    def learn(self, context, decision, feedback):
        arm = decision.action
        return Ucb(added(self.pulls, arm, 1), added(self.wins, arm, feedback))


@dataclass(frozen=True)
class Estimator(Policy):
    """It pulls at random, and estimates each arm's total reward by importance weights."""

    totals: tuple = (0,) * 4

    def decide(self, context, random):
        return Decision([0, 0, 0, 0, 1, 1, 2, 3][random.below(8)], (1 / 2, 1 / 4, 1 / 8, 1 / 8))

    def learn(self, context, decision, feedback):
        return Estimator(added(self.totals, decision.action, feedback / decision.probability))


def added(counts, arm, more):
    return tuple(count + more if each == arm else count for each, count in enumerate(counts))


def test_a_bandit_policy_plays_and_has_a_regret():
    table = RewardTable()
    contexts, _, outcomes, policies = zip(*turns(Ucb(), table, 0, range(1000)), strict=True)
    loss = sum(outcome.loss for outcome in outcomes)
    *_, least = table.comparator(zip(contexts, outcomes, strict=True))
    assert (policies[-1].pulls, 1000 - loss, 1000 - least) == ((27, 32, 856, 85), 754, 821)


def test_a_policy_learns_from_the_probability_of_its_action():
    ends = ([*turns(Estimator(), RewardTable(), seed, range(1000))][-1] for seed in range(10))
    means = np.mean([policy.totals for *_, policy in ends], axis=0)
    assert means == pytest.approx([367, 473, 821, 534], rel=0.1)


H = class_of("rectangles", (8, 8))
CORNER, OTHER_CORNER = Box(4, 7, 0, 4), Box(0, 3, 3, 7)
CELLS = [(5 * t % 8, (3 * t + t // 8) % 8) for t in range(64)]


class OneSided(Classification):
    """The label is told only after a prediction of 1."""

    def respond(self, t, context, action):
        outcome = super().respond(t, context, action)
        return outcome if action else outcome._replace(feedback=None)


@pytest.mark.parametrize(
    ("rules", "mistakes", "survivors"), [(Classification, 3, 1), (OneSided, 20, 1297)]
)
def test_with_one_sided_feedback_halving_never_learns(rules, mistakes, survivors):
    game = rules(H, scripted([(cell, CORNER.says(cell)) for cell in CELLS]))
    start = learner_of("halving").start(H, no_progress)
    points, _, outcomes, states = zip(*turns(start, game, 0, range(64)), strict=True)
    assert (sum(outcome.loss for outcome in outcomes), states[-1].V.size) == (mistakes, survivors)
    assert set(game.comparator(zip(points, outcomes, strict=True))) == {0}


class ChangingWorld(World):
    """From round 64 on, the other corner is the truth."""

    def labels_at(self, rounds, atoms):
        later = OTHER_CORNER.mask((8, 8)).ravel()[atoms]
        return np.where(rounds < 64, super().labels_at(rounds, atoms), later)


def changing_world():
    fixed = uniform_world((8, 8), CORNER)
    return ChangingWorld.of_cells(fixed.grid, fixed.mass, fixed.truth)


def test_the_survivors_run_out_after_the_truth_changes():
    labels = true_labels(changing_world(), np.array(CELLS * 2), seed=0).tolist()
    trace = play(H, learner_of("halving"), scripted(list(zip(CELLS * 2, labels, strict=True))))
    assert (trace.stopped, len(trace.rounds)) == ("contradiction", 66)


def test_drawn_points_get_the_truth_of_their_round():
    script = drawn_script(changing_world(), seed=1, rounds=128)
    truths = [CORNER] * 64 + [OTHER_CORNER] * 64
    assert script.labels == [h.says(x.cell) for h, x in zip(truths, script.instances, strict=True)]
