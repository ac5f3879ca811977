import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.hypotheses.box import Box
from engine.hypotheses.hypothesis import CellSet
from engine.hypotheses.rectangles.counting import CountedRectangles
from engine.online.learners.oracle import Oracle
from engine.online.trace import play
from engine.progress import Cancelled, no_progress
from engine.topics.race.counting import MistakeCounter
from tests import brute_force as brute
from tests.engine.building import DETERMINISTIC, class_of, learner_of, scripted

THRESHOLDS = class_of("thresholds", (19, 1))


@pytest.mark.parametrize("rule", DETERMINISTIC)
@settings(max_examples=50)
@given(data=st.data())
def test_each_round_is_as_the_definition_says(rule, data):
    H, boxes, examples = data.draw(brute.classes_with_examples(most=3 if rule == "soa" else 6))
    trace = play(H, DETERMINISTIC[rule], scripted(examples))
    mistakes = 0
    for t, played in enumerate(trace.rounds):
        cell, label = examples[t]
        prediction = brute.predict(rule, boxes, cell, H.shape)
        assert trace.version_space_after(t).members() == list(boxes)
        sides = brute.sides(boxes, cell)
        boxes, mistakes = sides[label], mistakes + (prediction != label)
        assert played.question.votes == tuple(map(len, sides))
        assert played.question.prediction.label == prediction
        assert trace.survivors_after[t + 1] == len(boxes)
        assert trace.mistakes_after[t + 1] == mistakes
        if rule == "soa":
            dimensions = tuple(brute.littlestone(side, H.shape) for side in sides)
            assert played.question.prediction.dimensions == dimensions
    assert trace.stopped == ("finished" if boxes else "contradiction")
    assert len(trace.rounds) == len(examples) or not boxes


@settings(max_examples=50)
@given(brute.classes_with_examples(realizable=True), st.integers(0, 9))
def test_the_random_pick_follows_a_survivor_and_later_points_change_nothing(case, seed):
    H, boxes, examples = case
    trace = play(H, learner_of("consistent", pick="random"), scripted(examples), seed)
    for t, played in enumerate(trace.rounds):
        label, chosen = played.question.prediction.label, played.question.prediction.chosen
        assert chosen in brute.survivors(boxes, examples[:t])
        assert label == brute.says(chosen, examples[t][0])
    assert (
        play(H, learner_of("consistent", pick="random"), scripted(examples[:-1]), seed).rounds
        == trace.rounds[:-1]
    )


@settings(max_examples=120)
@given(brute.classes(), st.randoms(use_true_random=True))
def test_a_conflict_fits_nobody_and_has_no_spare_round(case, random):
    H, boxes = case
    truth, cells = random.choice(boxes), random.choices(brute.all_cells(H.shape), k=25)
    examples = [(cell, brute.says(truth, cell) ^ (random.random() < 0.15)) for cell in cells]
    examples += [(cells[0], 1 - examples[0][1])]
    trace = play(H, learner_of("halving"), scripted(examples))
    blamed = [examples[t] for t in trace.conflict]
    assert (trace.stopped, trace.bound) == ("contradiction", None)
    assert trace.conflict[-1] == len(trace.rounds) - 1
    assert list(trace.conflict) == sorted(set(trace.conflict))
    assert not brute.survivors(boxes, blamed)
    for dropped in range(len(blamed)):
        assert brute.survivors(boxes, blamed[:dropped] + blamed[dropped + 1 :])


def test_a_conflict_may_need_every_round():
    examples = [(cell, 0) for cell in brute.all_cells((4, 4))]
    trace = play(
        CountedRectangles.all((4, 4), empty=False), learner_of("halving"), scripted(examples)
    )
    assert trace.conflict == tuple(range(16))


def test_the_bound_stands_until_the_contradiction():
    trace = play(
        THRESHOLDS, learner_of("halving"), scripted([((3, 0), 1), ((9, 0), 0), ((1, 0), 0)])
    )
    assert [trace.bound_after(t) for t in range(3)] == [4, 4, None]
    assert (len(trace.rounds), trace.planned_rounds) == (2, 3)


def test_an_unlabelled_point_waits_after_the_vote():
    trace = play(
        THRESHOLDS, learner_of("halving"), scripted([((14, 0), 1), ((2, 0), None), ((0, 0), 0)])
    )
    assert (trace.stopped, len(trace.rounds)) == ("waiting", 1)
    assert trace.question(1).votes == (12, 3)
    assert trace.question(1).prediction.label == 0


def test_the_audience_is_scored_on_its_calls_and_then_waited_for():
    trace = play(
        THRESHOLDS,
        learner_of("audience", predictions=[0, 0]),
        scripted([((14, 0), 1), ((2, 0), 0), ((8, 0), 0)]),
    )
    assert trace.mistakes_after.tolist() == [0, 1, 1]
    assert (trace.stopped, trace.waiting.guess, trace.bound) == ("waiting", None, None)


def test_the_oracle_errs_only_where_a_label_is_flipped():
    oracle = Oracle(truth=CellSet.of(Box(5, 18, 0, 0).mask((19, 1))))
    trace = play(THRESHOLDS, oracle, scripted([((5, 0), 1), ((9, 0), 0), ((4, 0), 0)]))
    assert [played.mistake for played in trace.rounds] == [False, True, False]


def test_a_run_can_be_cancelled():
    def progress(share):
        if share >= 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        play(THRESHOLDS, learner_of("halving"), scripted([((14, 0), 1)] * 4), progress=progress)


def test_mistakes_are_counted_on_a_class_too_large_to_list():
    H, learners = (
        CountedRectangles.all((200, 200)),
        [learner_of("halving"), learner_of("consistent", pick="random")],
    )
    cells = [(37 * i % 200, 101 * i % 200) for i in range(40)]
    examples = [(cell, brute.says((20, 150, 60, 170), cell)) for cell in cells]
    played = [play(H, learner, scripted(examples)).mistakes_after[-1] for learner in learners]
    assert MistakeCounter(H, learners, no_progress).mistakes(examples, 0, no_progress) == played
