import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.hypotheses.box_list import BoxList
from engine.hypotheses.rectangles.counting import CountedRectangles
from engine.hypotheses.weights import ListedWeights
from engine.online.trace import play
from engine.progress import no_progress
from engine.randomness import RandomStream, Stream
from tests import brute_force as brute
from tests.engine.building import class_of, learner_of, scripted

betas = st.sampled_from([0.5, 0.1, 0.2, 0.75, 1e-200, 0.999999999999])


@settings(max_examples=60)
@given(brute.classes_with_examples(most=4), betas)
def test_weighted_majority_equals_exact_fractions(case, beta):
    H, boxes, examples = case
    trace = play(H, learner_of("weighted-majority", beta=beta), scripted(examples))
    assert len(trace.rounds) == len(examples)
    for t, played in enumerate(trace.rounds):
        share = brute.weight_share(boxes, examples[:t], beta, examples[t][0])
        assert played.question.shares == pytest.approx((1 - share, share))
        assert played.question.prediction.label == int(2 * share >= 1)
        assert played.best_mistakes == min(brute.errors(box, examples[: t + 1]) for box in boxes)


@settings(max_examples=30)
@given(brute.classes_with_examples(most=4), st.sampled_from([0.5, 0.9]))
def test_a_seek_gives_the_weights_of_playing_through(case, beta):
    H, boxes, examples = case
    trace = play(H, learner_of("weighted-majority", beta=beta), scripted(examples))
    weights = trace.state_after(len(examples)).weights
    assert weights.member_errors().tolist() == [brute.errors(box, examples) for box in boxes]
    assert weights.best() == min(boxes, key=lambda box: brute.errors(box, examples))
    shares = [brute.weight_share(boxes, examples, beta, cell) for cell in brute.all_cells(H.shape)]
    assert weights.share_map().ravel().tolist() == pytest.approx(shares)


def test_a_class_that_is_summed_in_blocks_votes_as_its_map_says():
    cells = np.array([(7 * i % 24, 11 * i % 23) for i in range(30)])
    weights = (
        CountedRectangles.all((24, 24)).listing().weights(0.5).after_all(cells, cells[:, 0] // 12)
    )
    votes = [weights.votes((i, i)).positive for i in range(24)]
    assert votes == pytest.approx(weights.share_map().diagonal())


@pytest.mark.parametrize(
    ("errors_for_0", "errors_for_1", "beta", "side"),
    [
        ([0], [1] * 10, 0.1, 1),
        ([1] * 10, [0], 0.1, 1),
        ([0, 5000], [0, 5001], 0.5, 0),
        ([0, 5001], [0, 5000], 0.5, 1),
        ([0, 5000], [0, 5001, 5001, 5002], 0.5, 1),
        ([0, 5000, 9000], [0, 5001, 5001], 0.5, 0),
        ([0, 100, 200], [0, 9000, 9000], 0.5, 0),
        ([0, 100], [0, 200, 200, 200], 0.5, 0),
    ],
)
def test_a_near_tie_is_settled_exactly(errors_for_0, errors_for_1, beta, side):
    boxes = [(0, right, 0, 0) for right in range(len(errors_for_1))]
    boxes += [(1, right + 1, 0, 0) for right in range(len(errors_for_0))]
    errors = np.array(errors_for_1 + errors_for_0, dtype=np.int32)
    weights = ListedWeights(BoxList.of((12, 1), boxes), beta, errors, rounds=int(errors.max()))
    assert weights.heavier_side((0, 0)) == side


def test_nothing_underflows_in_100_000_rounds():
    # "Always" falls 40,000 behind "never", comes level, and then the two trade mistakes.
    labels = [0] * 40_000 + [1] * 40_000 + [1, 0] * 10_000
    H = class_of("thresholds", (1, 1))
    trace = play(
        H,
        learner_of("weighted-majority", beta=0.5),
        scripted([((0, 0), label) for label in labels]),
    )
    shares = [trace.rounds[t].question.shares.positive for t in (40_000, 79_999, 80_000, 99_999)]
    assert shares == pytest.approx([0, 1 / 3, 1 / 2, 2 / 3])
    assert (trace.mistakes_after[-1], trace.best_after[-1]) == (50_001, 50_000)


def test_the_randomized_learner_says_1_as_often_as_its_share():
    learner = learner_of("randomized-weighted-majority")
    state = learner.start(class_of("thresholds", (19, 1)), no_progress)
    random = (RandomStream(0, Stream.LEARNER, turn) for turn in range(2000))
    ones = sum(state.predict((14, 0), throw).label for throw in random)
    assert ones == pytest.approx(1500, abs=65)  # 3.3 standard deviations
