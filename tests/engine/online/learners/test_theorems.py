"""The value of each bound is the one that its theorem gives."""

import math

import pytest
from hypothesis import given, settings

from engine.online.adversaries import FreeAdversary
from engine.online.trace import play
from tests import brute_force as brute
from tests.engine.building import learner_of, scripted


@settings(max_examples=40)
@given(brute.classes_with_examples(most=3))
def test_the_bounds_and_their_assumptions(case):
    H, boxes, examples = case
    best = min(brute.errors(box, examples) for box in boxes)
    logs = math.log(len(boxes)) + best * math.log(2)
    realizable = {
        "consistent": len(boxes) - 1,
        "halving": int(math.log2(len(boxes))),
        "soa": brute.littlestone(tuple(boxes), H.shape),
    }
    promised = {kind: None if best else bound for kind, bound in realizable.items()} | {
        "weighted-majority": pytest.approx(logs / math.log(4 / 3)),
        "randomized-weighted-majority": pytest.approx(2 * logs),
    }
    for kind, bound in promised.items():
        assert play(H, learner_of(kind), scripted(examples)).bound == bound
        against_anyone = play(H, learner_of(kind), FreeAdversary(scripted(examples).instances))
        assert (against_anyone.bound is not None) == (kind == "weighted-majority")
