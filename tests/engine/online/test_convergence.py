"""The Perceptron's passes and the numbers of its proof, against the general loop."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.online.learners.perceptron import feature_rows
from engine.results.runs import run_online
from engine.topics.perceptron.convergence import converge, margin_of
from engine.topics.perceptron.result import PerceptronResult
from tests.engine.building import scene_of

EXAMPLES = st.lists(st.tuples(st.integers(0, 7), st.integers(0, 5), st.integers(0, 1)), max_size=7)


def scene_with(examples, view="perceptron", cells=(8, 6), **keys):
    plain = scene_of(view, cells, hypotheses={"kind": "half-planes"}, **keys)
    x, y = plain.space.grid.x, plain.space.grid.y
    places = [(float(x.exact_centre(i)), float(y.exact_centre(j)), k) for i, j, k in examples]
    return plain.revised(points=[{"x": x, "y": y, "label": label} for x, y, label in places])


@given(EXAMPLES.filter(bool))
def test_it_plays_as_the_general_loop_does(examples):
    run = PerceptronResult(scene_with(examples)).played.run
    passes = {"kind": "points", "passes": 10_000 if run.margin else 20}
    keys = {"learner": {"kind": "perceptron"}, "environment": passes}
    trace = run_online(scene_with(examples, "online", **keys))
    mistaken = [t for t, played in enumerate(trace.rounds, 1) if played.mistake]
    assert (run.rounds, run.mistaken_rounds.tolist()) == (len(trace.rounds), [0, *mistaken])
    assert run.weights[-1].tolist() == [float(w) for w in trace.state_after(run.rounds).w]
    assert (run.margin and run.margin.bound) == trace.bound


@given(EXAMPLES, st.sampled_from([0, 0.1, 0.3, 1]))
def test_each_step_of_the_proof_holds_at_every_margin_and_in_every_order(examples, margin):
    result = PerceptronResult(scene_with(examples, perceptron={"margin": margin}))
    narrowing, orders = result.narrowing(), result.orders()
    assert {tuple(sorted(each.points)) for each in orders} == {tuple(result.played.points)}
    gammas = [run.margin.gamma for _, run in narrowing if run.margin]
    assert np.all(np.diff(gammas) <= 1e-12)
    for _, run in *narrowing, *orders:
        made = np.arange(run.mistakes + 1)
        assert np.all(run.lengths <= run.radius * np.sqrt(made) + 1e-9)
        if run.margin:
            assert np.all(run.margin.gamma * made <= run.along + 1e-9)
            assert np.all(run.along <= run.lengths + 1e-9)
            assert run.settled
            assert run.mistakes <= run.margin.bound


def test_the_known_example():
    examples = (1, 1, 0), (6, 6, 1), (2, 5, 0), (5, 3, 1), (3, 2, 0), (4, 6, 1)
    run = PerceptronResult(scene_with(examples, cells=(8, 8))).played.run
    assert (run.mistakes, run.passes, round(run.margin.bound, 4)) == (4, 2, 23.3017)


def test_the_finest_grid_has_an_exact_margin_and_a_long_run_is_cut_off():
    shape, labels = (512, 511), np.array([0, 0, 1])
    cells = np.array([(0, 0), (511, 510), (256, 255)])
    margin = margin_of(shape, cells, labels)
    signed = feature_rows(shape, cells) * (2 * labels[:, None] - 1) / (512 * 511)
    assert signed @ margin.separator == pytest.approx([margin.gamma] * 3)
    run = converge(shape, cells, labels, margin)
    assert (run.settled, run.rounds) == (False, 99_999)
