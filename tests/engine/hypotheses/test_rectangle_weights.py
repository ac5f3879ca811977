"""The factored weights of rectangles, against a weight for each rectangle."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.hypotheses.box import Box
from engine.hypotheses.rectangles.counting import CountedRectangles
from engine.hypotheses.rectangles.gains import Gains
from engine.hypotheses.rectangles.weights import RectangleWeights
from engine.online.trace import play
from engine.progress import no_progress
from engine.topics.online.regret import RoundByRound, replays_of
from tests import brute_force as brute
from tests.engine.building import learner_of, sample_of, scripted

betas = st.sampled_from([0.5, 0.1, 0.75, 1e-9, 1e-200, 0.999999999999])


@st.composite
def runs(draw, most=6, repeats=(1,)):
    shape = draw(st.integers(1, most)), draw(st.integers(1, most))
    example = st.tuples(st.sampled_from(brute.all_cells(shape)), st.integers(0, 1))
    bursts = draw(st.lists(st.tuples(example, st.sampled_from(repeats)), max_size=14))
    return shape, draw(st.booleans()), [each for each, count in bursts for _ in range(count)]


def both(shape, empty, beta):
    H = CountedRectangles.all(shape, empty)
    return RectangleWeights(H, beta, empty, Gains.none(shape)), H.listing().weights(beta)


def after(weights, examples):
    return weights.after_all(*sample_of(examples)[1:3])


def leaders(weights):
    picks = weights.best(), weights.best_by_area(False), weights.best_by_area(True)
    return weights.fewest_errors, weights.has_errors, *picks


def close(value):
    return pytest.approx(value, rel=1e-11, abs=1e-12)


@settings(max_examples=60)
@given(runs(repeats=(1, 1, 1, 12)), betas | st.sampled_from([0, 1]))
def test_round_by_round_they_equal_the_listing(run, beta):
    shape, empty, examples = run
    own, listed = both(shape, empty, beta)
    for cell, label in examples:
        assert own.votes(cell) == close(listed.votes(cell))
        own, listed = own.after(cell, label), listed.after(cell, label)
        assert leaders(own) == leaders(listed)
    assert own.total == close(listed.total)
    assert own.member_errors().tolist() == listed.member_errors().tolist()


@settings(max_examples=60)
@given(runs(repeats=(1, 1, 2, 40, 700)), betas)
def test_after_many_labels_every_cell_has_the_vote_of_the_listing(run, beta):
    shape, empty, examples = run
    own, listed = (after(each, examples) for each in both(shape, empty, beta))
    assert leaders(own) == leaders(listed)
    assert own.share_map() == close(listed.share_map())
    for cell in brute.all_cells(shape):
        assert own.votes(cell) == close(listed.votes(cell))
        assert own.heavier_side(cell) == listed.heavier_side(cell)


@settings(max_examples=60)
@given(runs(repeats=(1, 1, 5)), st.data())
def test_the_leads_that_settle_a_tie_are_those_of_the_listing(run, data):
    shape, empty, examples = run
    cell = data.draw(st.sampled_from(brute.all_cells(shape)))
    own, listed = (after(each, examples)._leads(cell) for each in both(shape, empty, 0.5))
    assert [(level, lead) for level, lead in own if lead] == list(listed)


def test_on_a_middling_grid_a_noisy_run_equals_the_listing():
    random = np.random.default_rng(0)
    own, listed = both((23, 19), True, 0.2)
    for t, cell in enumerate(map(tuple, random.integers(0, (23, 19), (400, 2)).tolist())):
        assert own.votes(cell) == close(listed.votes(cell))
        label = int(random.random() < 0.5)
        own, listed = own.after(cell, label), listed.after(cell, label)
        assert own.fewest_errors == listed.fewest_errors
        if t % 100 == 3:
            assert leaders(own) == leaders(listed)
            assert own.share_map() == close(listed.share_map())


def test_a_billion_weights_decide_a_tie_that_no_float_can_see():
    # Of the boxes around the cell (0, 0), exactly half reach the column 128. Of the others, which
    # are 2,000 errors behind, far fewer than half do.
    weights = after(CountedRectangles.all((256, 256)).weights(0.5), [((0, 0), 1)] * 2000)
    assert weights.votes((128, 0)).positive == close(0.5)
    assert (weights.heavier_side((128, 0)), weights.heavier_side((127, 0))) == (0, 1)


def test_a_billion_weights_neither_overflow_nor_vanish_in_100_000_labels():
    # Two far corners gain 30,000 each, with 40,000 negatives between them.
    low, high, middle = (3, 4), (250, 240), (100, 100)
    examples = [(low, 1), (high, 1)] * 30_000 + [(middle, 0)] * 40_000
    weights = after(CountedRectangles.all((256, 256)).weights(0.5), examples)
    assert (weights.fewest_errors, weights.best()) == (30_000, Box(0, 3, 0, 4))
    # Each survivor of these labels has just the errors of the other corner.
    H = weights.hypotheses
    sides = [H.after(corner, 1).after(middle, 0) for corner in (low, high)]
    total = sum(side.size for side in sides)
    assert weights.share_map() == close(sum(side.vote_map() for side in sides) / total)
    for cell in low, high, middle, (99, 101):
        share = Fraction(sum(side.votes(cell).positive for side in sides), total)
        assert weights.votes(cell).positive == close(float(share))


def test_replays_without_a_listing_equal_those_of_the_standings():
    examples = [((7 * t % 9, 5 * t % 8), t * t % 3 % 2) for t in range(40)]
    trace = play(CountedRectangles.all((9, 8)), learner_of("hedge"), scripted(examples))
    table = replays_of(trace, no_progress)
    replays = RoundByRound(trace.hypotheses, tuple(examples), trace.best_after)
    assert replays.chances(0.7, 30) == close(table.chances(0.7, 30))
    assert replays.best_after.tolist() == table.best_after.tolist()
