import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.hypotheses.box_list import BoxList
from engine.hypotheses.rectangles.counting import CountedRectangles
from engine.online import adversaries
from engine.online.adversaries import FreeAdversary
from engine.online.learners.contract import Learner
from engine.online.state import LearnerState, Prediction
from engine.online.trace import play
from tests import brute_force as brute
from tests.engine.building import (
    DETERMINISTIC,
    class_of,
    examples_of,
    grid_of,
    learner_of,
    scripted,
)


def duel(H, learner, rounds=100):
    return play(H, learner, adversaries.realizable_adversary(grid_of(H.shape), H, learner, rounds))


def outcome(trace):
    return trace.mistakes_after[-1], trace.strategy


@pytest.mark.parametrize("rule", DETERMINISTIC)
@settings(max_examples=30)
@given(case=brute.classes(most=3), rounds=st.sampled_from([40, 0, 2, 3, 4]))
def test_the_exact_adversary_equals_a_plain_minimax(rule, case, rounds):
    H, boxes = case
    trace = duel(H, DETERMINISTIC[rule], rounds)
    assert outcome(trace) == (brute.worst_case(rule, tuple(boxes), H.shape, rounds), "exact")
    assert len(trace.rounds) <= rounds
    assert brute.survivors(boxes, examples_of(trace))
    for x, y, cell in (played.question.point for played in trace.rounds):
        assert (int(x), int(y)) == cell


@pytest.mark.parametrize("rule", ["smallest", "largest", "halving", "halving, a tie gives 0"])
@settings(max_examples=40)
@given(
    boxes=st.sets(st.sampled_from(brute.all_rectangles((5, 4))), min_size=6, max_size=12),
    rounds=st.integers(2, 8),
)
def test_it_does_so_on_irregular_classes_where_greed_falls_short(rule, boxes, rounds):
    H = BoxList.of((5, 4), list(boxes))
    most = brute.worst_case(rule, tuple(sorted(boxes)), H.shape, rounds)
    assert outcome(duel(H, DETERMINISTIC[rule], rounds)) == (most, "exact")


def test_nineteen_against_four_on_twenty_thresholds():
    H = class_of("thresholds", (19, 8))
    forced = [outcome(duel(H, DETERMINISTIC[rule])) for rule in ("smallest", "halving", "soa")]
    assert forced == [(19, "exact"), (4, "exact"), (4, "exact")]


@pytest.mark.parametrize(("n", "most"), list(enumerate([3, 5, 6, 7, 8, 9, 9, 10], 2)))
def test_the_worst_case_of_halving_on_rectangles(n, most):
    assert outcome(duel(CountedRectangles.all((n, n), empty=False), learner_of("halving"))) == (
        most,
        "exact",
    )


class _AlwaysZero(LearnerState):
    def predict(self, x, random):
        return Prediction(0)

    def update(self, x, y):
        return self


class _NeverLearns(Learner):
    def start(self, H, progress):
        return _AlwaysZero()


def test_a_learner_that_never_learns_errs_in_every_round_although_it_has_no_prediction_map():
    trace = duel(class_of("thresholds", (19, 8)), _NeverLearns(kind="none"), rounds=53)
    assert outcome(trace) == (53, "greedy")


def test_soa_beats_halving_on_three_by_three():
    H = CountedRectangles.all((3, 3), empty=False)
    assert outcome(duel(H, DETERMINISTIC["soa"])) == (4, "exact")


def test_past_its_budget_the_adversary_says_that_it_is_greedy(monkeypatch):
    monkeypatch.setattr(adversaries, "WORK", 1000)
    trace = duel(CountedRectangles.all((8, 8), empty=False), learner_of("halving"))
    assert (trace.strategy, trace.stopped) == ("greedy", "finished")
    assert trace.mistakes_after[-1] == len(trace.rounds) > 0


def test_greed_plays_a_billion_rectangles_down_to_one():
    trace = duel(CountedRectangles.all((256, 256)), learner_of("halving"))
    assert trace.strategy == "greedy"
    assert trace.survivors_after[-1] == 1
    assert 25 <= trace.mistakes_after[-1] == len(trace.rounds) <= trace.bound == 30


@settings(max_examples=30)
@given(brute.classes(most=3), st.lists(st.integers(0, 1), min_size=6, max_size=6))
def test_the_audience_is_forced_to_the_littlestone_dimension(case, calls):
    H, boxes = case
    trace = duel(H, learner_of("audience", predictions=calls))
    assert trace.mistakes_after[-1] == brute.littlestone(tuple(boxes), H.shape)
    assert brute.survivors(boxes, examples_of(trace))


def test_a_learner_with_nobody_left_guesses_0():
    offers = scripted([((0, 0), None)] * 4).instances
    trace = play(
        class_of("thresholds", (1, 1)),
        learner_of("consistent", pick="largest"),
        FreeAdversary(offers),
    )
    assert [played.question.votes for played in trace.rounds] == [(1, 1), (1, 0), (0, 0), (0, 0)]
    assert [played.question.prediction.label for played in trace.rounds] == [1, 0, 0, 0]
