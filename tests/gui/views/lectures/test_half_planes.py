"""The half-planes lesson shows what its captions and notes claim."""

import math
from fractions import Fraction

import numpy as np
import pytest

from engine.online.learners.perceptron import features, margins_of
from engine.progress import no_progress
from engine.results.runs import run_online
from engine.topics.race.result import run_race
from tests.gui.views.lectures.reading import (
    played,
    says,
    studied,
    titled,
)
from tests.gui.views.scenes import lesson


def test_halving_narrows_the_lines():
    trace = played("Halving over lines")
    assert (trace.hypotheses.size, trace.bound) == (97_870, 16)
    assert 0 < trace.survivors_after[-1] < 97_870 / 50
    assert says(titled("Halving over lines").scene, "97,870", "16 mistakes")


def test_the_perceptron_plays_the_same_days_until_a_pass_is_clean():
    days = titled("The Perceptron").scene.points
    assert days == titled("Halving over lines").scene.points
    trace = played("The Perceptron")
    assert np.diff(trace.mistakes_after[:: len(days)]).tolist() == [5, 1, 0]
    for t, each in enumerate(trace.rounds):
        before, after = trace.state_after(t), trace.state_after(t + 1)
        sign = each.mistake * (1 if each.label else -1)
        z = features(before.shape, each.question.point.cell)
        assert after.w == tuple(w + sign * part for w, part in zip(before.w, z, strict=True))


def test_only_the_perceptrons_bound_grows_with_the_days():
    scene = titled("Three numbers against a version space").scene
    halving, perceptron = run_race(scene, no_progress)
    assert len(halving.rounds) == 120
    assert np.array_equal(halving.cells, perceptron.cells)
    assert {halving.bound_after(t) for t in range(121)} == {16}
    limits = [perceptron.bound_after(t) for t in range(2, 121)]
    assert limits == sorted(limits)
    assert 11_000 < limits[-1] < 12_000
    assert perceptron.mistakes_after[-1] == 23
    assert says(scene, "120 random days", "11,000", "23 mistakes")


def test_the_fourth_corner_leaves_no_line_and_every_pass_has_a_mistake():
    scene = titled("No line fits").scene
    trace = run_online(scene.revised(environment=scene.environment.revised(passes=20)))
    assert trace.survivors_after[3] > trace.survivors_after[4] == 0
    assert (trace.bound, len(trace.rounds)) == (None, 80)
    assert np.diff(trace.mistakes_after[::4]).all()


def test_the_best_line_for_a_noisy_sample_beats_the_true_line_on_it():
    study = studied("The best line for a sample")
    flipped = study.world.truth[tuple(study.sample.cells.T)] != study.sample.labels
    assert (study.erm.size, study.erm.least_risk) == (97_870, Fraction(1, 10))
    assert (flipped.sum(), study.sample.size, study.fit.chosen.errors) == (7, 40, 4)
    assert says(study.scene, "7 of the 40", "makes: 4,")
    # The guess is dragged downwards, so its left is the humid side.
    says_one = study.guessed(study.sample).says_one
    assert says_one[-1].all()
    assert not says_one[0].any()


@pytest.mark.parametrize("title", ["Penguins: Halving", "Penguins: the Perceptron"])
def test_the_birds_of_the_half_planes_are_the_penguins_and_a_line_separates_them(title):
    own, real = (
        [(point.x, point.y, point.label) for point in scene.points]
        for scene in (titled(title).scene, lesson("penguins").scene(1))
    )
    assert own == real
    assert lesson("half-planes").credit == lesson("penguins").credit
    assert played(title).survivors_after[-1] > 0


def test_the_perceptron_separates_the_penguins_by_less_than_the_widest_margin():
    trace = played("Penguins: the Perceptron")
    end = len(trace.rounds)
    state = trace.state_after(end)
    birds = zip(map(tuple, trace.cells[:342].tolist()), trace.labels.tolist(), strict=False)
    least = min(state.score(cell) * (2 * label - 1) for cell, label in birds)
    assert 0 < least / math.hypot(*state.w) < margins_of(trace).after(end).gamma / 2
