"""AdaBoost, against its known values and a plain version in fractions."""

import json
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.lesson import reports
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.progress import Cancelled
from engine.topics.boosting.result import run_of
from engine.topics.erm.result import ErmResult

TEN = [
    *((0, 3, 1), (1, 0, 1), (2, 2, 0), (3, 1, 0), (4, 9, 1)),
    *((5, 4, 0), (6, 6, 1), (7, 7, 1), (8, 8, 0), (9, 5, 0)),
]
XOR = [(0, 0, 0), (3, 3, 0), (0, 3, 1), (3, 0, 1)]
KINDS = "stumps", "thresholds", "intervals", "corners", "rectangles", "half-planes"


def boosted(rows, cells=10, kind="stumps", **keys):
    axis = {"min": 0, "max": cells, "cells": cells}
    plain = {
        "view": "boosting",
        "space": {"x": {"name": "u", **axis}, "y": {"name": "v", **axis}},
        "hypotheses": {"kind": kind},
        "points": [{"x": x + 0.5, "y": y + 0.5, "label": label} for x, y, label in rows],
    }
    return Scene.model_validate(plain | keys)


@pytest.mark.parametrize("turn", range(10))
def test_the_ten_points_give_the_known_values_however_ties_fall(turn):
    rounds = reports.of_scene(boosted(TEN[turn:] + TEN[:turn], rounds=3)).data["rounds"]
    assert [r["error"] for r in rounds] == pytest.approx([3 / 10, 3 / 14, 3 / 22])
    assert [r["alpha"] for r in rounds] == pytest.approx(np.log([7 / 3, 11 / 3, 19 / 3]) / 2)
    assert [r["training_errors"] for r in rounds] == [3, 3, 0]
    assert [round(r["bound"], 4) for r in rounds] == [0.9165, 0.7521, 0.5162]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.sampled_from(KINDS),
    st.lists(st.tuples(*[st.integers(0, 3)] * 2, st.integers(0, 1)), min_size=1, max_size=12),
)
def test_each_round_equals_that_of_a_listing_in_fractions(kind, rows):
    world = {"target": {"kind": "box", "x": [1, 3], "y": [0, 3]}, "noise": 0.1}
    scene = boosted(rows, 4, kind, rounds=6, world=world)
    run, truth = run_of(scene), ErmResult(scene).world
    masks = [h.mask((4, 4)) for h in scene.hypotheses.on(scene.space.grid).members()]
    weights = [Fraction(1, len(rows))] * len(rows)
    # e^(2·vote) is a fraction, so even a tied vote is exact.
    odds, bound = np.full((4, 4), Fraction(1)), 1.0

    def wrong(mask):
        return [mask[x, y] != label for x, y, label in rows]

    def error(mask):
        return sum(w for w, is_wrong in zip(weights, wrong(mask), strict=True) if is_wrong)

    for t, played in enumerate(run.rounds):
        mask = played.weak.hypothesis.mask((4, 4))
        least = error(mask)
        assert least == min(map(error, masks)) < Fraction(1, 2)
        assert mask.sum() == min(other.sum() for other in masks if wrong(other) == wrong(mask))
        assert played.weak.error == pytest.approx(float(least))
        assert np.exp(run.log_weights(run.vote(t))) == pytest.approx(np.array(weights, float))
        if least == 0:
            assert (run.stop, len(run.rounds), played.training_errors) == ("perfect", 1, 0)
            return
        odds = odds * np.where(mask, (1 - least) / least, least / (1 - least))
        says_one, bound = (odds >= 1).astype(bool), bound * 2 * math.sqrt(least * (1 - least))
        assert np.array_equal(run.signs(run.vote(t + 1), t + 1) == 0, odds == 1)
        assert played.training_errors == sum(wrong(says_one)) <= played.bound * len(rows)
        assert (played.bound, played.true_risk) == (pytest.approx(bound), truth.risk(says_one))
        pairs = zip(weights, wrong(mask), strict=True)
        weights = [w / (2 * (least if is_wrong else 1 - least)) for w, is_wrong in pairs]
    assert (run.stop is None) == (len(run.rounds) == 6)
    if run.stop:
        assert min(map(error, masks)) >= Fraction(1, 2)


def test_a_tie_falls_the_same_way_under_rounding_noise(monkeypatch):
    def chosen(seed):
        scene = boosted([(x, y, int((x * y + x) % 3 == 0)) for x in range(6) for y in (1, 4)])
        return [r.weak.hypothesis for r in run_of(scene.revised(seed=seed, rounds=12)).rounds]

    exact, exp, random = chosen(0), np.exp, np.random.default_rng(0)
    monkeypatch.setattr(np, "exp", lambda x: exp(x) * (1 + 4e-16 * random.normal(size=x.shape)))
    assert len(exact) == 12
    assert all(chosen(seed) == exact for seed in range(1, 20))


def test_a_vote_of_equal_alphas_ties_and_says_one():
    # The errors are 1/4 and then 1/4 again: two points of eight, and then three of weight 1/12.
    rows = [(0, 0, 0)] * 3 + [(1, 0, 1)] * 3 + [(2, 0, 0)] * 2
    run = run_of(boosted(rows, 3, rounds=2))
    assert [r.weak.error for r in run.rounds] == pytest.approx([1 / 4, 1 / 4])
    # The second stump may be "u < 2" or "never", and either contradicts the first in two columns.
    outcome = run.signs(run.vote(2), 2)[:, 0].tolist(), run.rounds[1].training_errors
    assert outcome in (([0, 1, 0], 5), ([-1, 0, 0], 2))


def test_it_stops_at_a_perfect_hypothesis_and_reports_plain_json():
    data = reports.of_scene(boosted([(1, 1, 0), (8, 8, 1)])).data
    (only,) = json.loads(json.dumps(data, allow_nan=False))["rounds"]
    assert (data["stopped"], only["error"], only["alpha"], only["bound"]) == ("perfect", 0, None, 0)


def test_it_stops_without_an_edge():
    assert run_of(boosted(XOR, 4)).rejected.error == 0.5
    assert run_of(boosted(XOR, 4, "rectangles")).rounds[-1].training_errors == 0
    # After one round the two labels of the cell weigh the same.
    clash = run_of(boosted([(1, 1, 1)] * 6 + [(1, 1, 0)], 4))
    assert (len(clash.rounds), clash.stop) == (1, "no-edge")


def test_the_memoriser_takes_the_heavier_label_in_each_cell():
    run = run_of(boosted([*XOR, (0, 0, 0), (0, 0, 1)], 4, "memoriser"))
    assert np.argwhere(run.rounds[0].weak.hypothesis.mask((4, 4))).tolist() == [[0, 3], [3, 0]]


def test_an_empty_sample_has_no_rounds():
    assert reports.of_scene(boosted([])).data["rounds"] == []


def test_weights_neither_overflow_nor_vanish_in_100_000_rounds():
    run = run_of(boosted(TEN, rounds=100_000))
    logs = run.log_weights(run.vote(99_999))
    assert len(run.rounds) == 100_000
    assert np.isfinite(logs).all()
    assert np.exp(logs).sum() == pytest.approx(1)
    # Three stumps take turns, and ε settles where the golden ratio puts it.
    assert run.rounds[-1].weak.error == pytest.approx((3 - math.sqrt(5)) / 4, abs=1e-9)
    assert run.rounds[-1].training_errors == 0
    assert -math.inf < run.rounds[-1].log_bound < -20_000


def test_too_much_work_is_refused_with_the_limit_and_a_run_can_be_cancelled():
    with pytest.raises(LessonError, match="512 × 512 cells, boosting plays up to 7,629 rounds"):
        run_of(boosted(TEN, 512, rounds=8000))
    with pytest.raises(ValueError, match="rounds"):
        boosted(TEN, rounds=0)

    def cancel(share):
        if share > 0.01:
            raise Cancelled

    with pytest.raises(Cancelled):
        run_of(boosted(TEN, rounds=999), cancel)
