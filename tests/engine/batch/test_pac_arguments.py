"""The union sum, the strips and no free lunch, against a full listing and the known values."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine import bounds
from engine.batch import union
from engine.batch.sampling import Sampler
from engine.batch.trials import FailureCurve
from engine.batch.world import World
from engine.hypotheses.box import Box
from engine.model import LessonError
from engine.progress import no_progress
from engine.space import Axis, Grid, as_typed
from engine.topics.erm import result as erm
from engine.topics.erm.union import member_risks
from engine.topics.pac import experiments, free_lunch
from engine.topics.pac import result as pac
from engine.topics.pac.result import PacResult
from engine.topics.pac.strips import four_strips, points_needed, tightest
from engine.trials import Batch
from tests.gui.views.scenes import TRUTH, scene, study

CLIMATES = {"kind": "gaussians", "climates": [{"centre": [35, 24], "spread": [30, 16]}]}
CLASSES = [{"kind": kind} for kind in ("rectangles", "stumps", "corners", "half-planes")]
SCENES = st.builds(
    lambda cells, spec, kind, distribution, noise, size, **keys: scene(
        "pac",
        cells,
        hypotheses=spec,
        world={"target": TRUTH | {"kind": kind}, "distribution": distribution, "noise": noise},
        sample={"kind": "iid", "size": size},
        trials=6,
        **keys,
    ),
    st.tuples(st.integers(2, 4), st.integers(2, 4)),
    st.sampled_from([*CLASSES, {"kind": "rectangles", "empty": False}]),
    st.sampled_from(["box", "ellipse"]),
    st.sampled_from([{"kind": "uniform"}, CLIMATES]),
    st.sampled_from([0, 0, 0.1, 0.5, 0.8]),
    st.integers(1, 9),
    epsilon=st.sampled_from([0.1, 0.25, 0.5]),
    seed=st.integers(0, 99),
)
seeded = settings(max_examples=40, deadline=None, derandomize=True)


@pytest.fixture(autouse=True, scope="module")
def small_blocks():
    """So that the seams between blocks of members are crossed."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(union, "_MEMBERS_AT_ONCE", 50)
        patch.setattr(union, "_RISKS_AT_ONCE", 50)
        yield


def listed(result):
    """Each member's mask and true risk."""
    grid = result.scene.space.grid
    masks = [member.mask(grid.shape) for member in result.scene.hypotheses.on(grid).members()]
    return [(mask, result.world.risk(mask)) for mask in masks]


def surviving(members, sample):
    return [risk for mask, risk in members if (mask[*sample.cells.T] == sample.labels).all()]


@seeded
@given(SCENES)
def test_the_risks_of_all_members_equal_a_listing(chosen):
    result, all_risks, epsilon = PacResult(chosen), member_risks(chosen), as_typed(chosen.epsilon)
    members, size = listed(result), result.sample.size
    bad = [risk for _, risk in members if risk > epsilon]
    assert all_risks.bad == len(bad)
    (total,) = all_risks.union_sums([size])
    assert total == pytest.approx(float(sum((1 - r) ** size for r in bad)))
    assert total <= bounds.union_bound(len(members), chosen.epsilon, size)
    assert result.fixed.true_risk == (min(bad) if bad else max(risk for _, risk in members))
    for sample in result.sample.first(0), result.sample:
        alive, found = surviving(members, sample), all_risks.survivors(sample)
        bins = [math.ceil((risk - epsilon) * 40) + all_risks.good_bins - 1 for risk in alive]
        assert np.repeat(range(len(found.counts)), found.counts).tolist() == sorted(bins)
        assert found.bad == sum(risk > epsilon for risk in alive)
        assert not alive or result.scored(found.worst).true_risk == max(alive)


@seeded
@given(SCENES)
def test_the_measured_chain_equals_a_listing(chosen):
    result, epsilon = PacResult(chosen), as_typed(chosen.epsilon)
    members, (failures, survivals, _) = listed(result), experiments.chain(chosen, no_progress)
    for index, size in list(enumerate(failures.sizes))[:5]:
        samples = [result.sampler.sample(chosen.seed, size, n) for n in range(chosen.trials)]
        hiding = [max(surviving(members, sample), default=0) > epsilon for sample in samples]
        failing = [result.erm.choose(sample).true_risk > epsilon for sample in samples]
        assert (failures.failures[index], survivals.failures[index]) == (sum(failing), sum(hiding))
        assert sum(failing) <= sum(hiding) or not result.realizable


@seeded
@given(st.integers(0, 10**6), st.sampled_from([0.1, 0.3]))
def test_each_strip_has_a_quarter_of_epsilon_and_hitting_all_is_enough(seed, epsilon):
    grid, truth = Grid(Axis(0, 7, 7), Axis(0, 6, 6)), Box(1, 5, 0, 4)
    mass = np.random.default_rng(seed).integers(0, 9, grid.shape)
    world = World.of_cells(grid, mass, truth.mask(grid.shape))
    assume(free_lunch.probability(world, world.truth) > epsilon)
    strips = four_strips(world, truth, epsilon)
    for left, right, bottom, top in strips:
        across = np.diff(np.clip(grid.x.edges, left, right))
        up = np.diff(np.clip(grid.y.edges, bottom, top))
        assert across @ mass @ up / mass.sum() == pytest.approx(epsilon / 4)
    failures = np.zeros(41, dtype=int)
    for number, size in product(range(3), range(41)):
        sample = Sampler(world).sample(seed, size, number)
        fails = world.risk(tightest(sample).mask(grid.shape)) > as_typed(epsilon)
        failures[size] += fails
        assert not (fails and all(strip.hits(sample) for strip in strips))
    firsts = points_needed(world, 40, epsilon, Batch(seed, range(3), no_progress))
    assert FailureCurve.of_first_successes(list(range(41)), firsts).failures == failures.tolist()


@pytest.mark.parametrize("mass", [(1, 1, 1), (1, 2, 5)])
def test_the_best_learner_meets_the_bound_of_no_free_lunch(mass):
    """It remembers what it saw, and the mean is taken over all truths and all samples of two."""
    mean = Fraction(0)
    for truth, seen in product(product((0, 1), repeat=3), product(range(3), repeat=2)):
        wrong = sum(mass[cell] * truth[cell] for cell in range(3) if cell not in seen)
        mean += Fraction(mass[seen[0]] * mass[seen[1]] * wrong, 8 * sum(mass) ** 3)
    grid = Grid(Axis(0, 3, 3), Axis(0, 1, 1))
    world = World.of_cells(grid, np.array(mass)[:, None], np.zeros((3, 1), dtype=bool))
    assert free_lunch.least_mean_risk(world, 2) == pytest.approx(float(mean))


def test_a_width_solves_hoeffdings_inequality():
    for hypotheses in 1, 1297:
        width = bounds.hoeffding_width(hypotheses, 0.05, 30)
        assert 2 * hypotheses * math.exp(-2 * 30 * width**2) == pytest.approx(0.05)


def test_the_known_union_sum():
    found = erm.report(study(sample={"kind": "iid", "size": 40}), union=True).data["union"]
    assert (found["bad"], round(found["sum"], 6), round(found["bound"], 3)) == (
        1290,
        0.084189,
        23.755,
    )


def test_a_biased_sample_has_no_sum_and_no_bound():
    dry = study(sample={"kind": "label", "label": 0})
    assert erm.report(dry, union=True).data["union"] == {"bad": 1290, "sum": None, "bound": None}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"cells": (128, 128)}, "68,161,537 hypotheses.* 11,000,000"),
        ({"hypotheses": {"kind": "memoriser"}}, "2⁶⁴ hypotheses.* 11,000,000"),
        ({"world": None, "sample": {"kind": "points"}}, "no world"),
    ],
)
def test_a_sum_that_cannot_be_made_says_why(keys, cause):
    with pytest.raises(LessonError, match=cause):
        erm.report(study(**keys), union=True)


def test_a_report_names_the_steps_that_it_leaves_out():
    noisy = study(world={"target": TRUTH, "noise": 0.1}, trials=5)
    data = pac.report(noisy.revised(view="pac", steps=["solve", "strips"])).data
    assert (data["chain"]["needed"], "strips" in data) == (None, False)
    assert "no noise" in data["left_out"]["strips"]
