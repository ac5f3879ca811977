from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.optimize import nnls

from engine.model import LessonError
from engine.online import sources
from engine.online.trace import play
from engine.topics.online import result as online
from tests.contracts.registered import randoms, some_examples
from tests.engine.building import class_of, learner_of, points_of, scene_of, scripted

SIX = [((1, 1), 0), ((6, 6), 1), ((2, 5), 0), ((5, 3), 1), ((3, 2), 0), ((4, 6), 1)]
XOR = [((1, 1), 1), ((6, 1), 0), ((6, 6), 1), ((1, 6), 0)]


def report(examples, passes=1):
    keys = {"hypotheses": {"kind": "half-planes"}, "learner": {"kind": "perceptron"}}
    source = {"kind": "points", "passes": passes}
    return online.report(scene_of(points=points_of(examples), environment=source, **keys)).data


def z_of(shape, cell):
    return [*(Fraction(2 * i + 1, n) - 1 for i, n in zip(cell, shape, strict=True)), 1]


def test_four_mistakes_and_a_clean_second_pass():
    run = report(SIX, passes=9)
    assert [each["prediction"] for each in run["rounds"]] == [1, 0, 1, 0, 0, 1, 0, 1, 0, 1, 0, 1]
    assert (run["mistakes"], run["stopped"], run["weights"]) == (4, "finished", [2, 0.75, 0])
    assert run["bound"] == pytest.approx(23.3017, abs=1e-4)
    assert run["bound"] == pytest.approx((run["radius"] / run["margin"]) ** 2)
    assert [run["rounds"][1][key] for key in ("score", "w1", "w2", "w3")] == [
        -0.21875,
        1.25,
        1.25,
        0,
    ]
    assert run["rounds"][0]["votes"] == [1283, 1283]


def test_without_a_separator_it_has_no_bound_and_plays_every_pass():
    run = report(XOR, passes=5)
    assert (len(run["rounds"]), run["stopped"], run["conflict"]) == (20, "finished", [])
    assert (run["bound"], run["margin"], run["rounds"][-1]["survivors"]) == (None, None, 0)


@pytest.mark.parametrize("examples", [[], SIX[:1], SIX[1::2]])
def test_with_one_label_it_has_no_bound(examples):
    assert report(examples, passes=2)["bound"] is None


def test_a_first_pass_without_a_mistake_is_the_last():
    assert len(report(SIX[1::2], passes=9)["rounds"]) == 3


def test_a_run_that_would_pass_the_most_rounds_says_how_many_passes_fit(monkeypatch):
    monkeypatch.setattr(sources, "MAX_POINTS", 22)
    assert len(report(SIX, passes=9)["rounds"]) == 12
    with pytest.raises(LessonError, match="Set Passes to 5 or fewer"):
        report(XOR, passes=9)


@settings(max_examples=60)
@given(randoms)
def test_it_plays_as_the_textbook_does_and_its_margin_is_the_widest(random):
    H = class_of("half-planes", (random.randint(1, 12), random.randint(1, 12)))
    examples = some_examples(H, random, 25, random.choice([0, 0, 0.1]))
    trace, w = play(H, learner_of("perceptron"), scripted(examples)), np.zeros(3, dtype=object)
    signed = []
    for t, (cell, label) in enumerate(examples, 1):
        z = np.array(z_of(H.shape, cell), dtype=object)
        assert trace.rounds[t - 1].question.prediction.label == (w @ z >= 0)
        w = w + (2 * label - 1) * z * ((w @ z >= 0) != label)
        assert trace.state_after(t).w == tuple(w)
        # The nearest place of the convex hull, from a least-squares problem.
        signed.append([*((2 * label - 1) * z), 1])
        points = np.array(signed, dtype=float).T
        shares, _ = nnls(points, [0, 0, 0, 1])
        gamma = np.linalg.norm(points[:3] @ shares / shares.sum())
        expected = pytest.approx((points[:3] ** 2).sum(axis=0).max() / max(gamma, 1e-9) ** 2)
        has_bound = gamma > 1e-6 and len({y for _, y in examples[:t]}) == 2
        assert trace.bound_after(t) == (expected if has_bound else None)
