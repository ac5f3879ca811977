"""Follow the Leader and Hedge, against a listing, the known values and their bounds."""

import math

import numpy as np
import pytest
from hypothesis import given, settings

from engine import bounds
from engine.model import LessonError
from engine.online.sources import Passes
from engine.online.trace import play
from engine.topics.online import result as online
from tests.contracts.registered import randoms, some_class, some_examples
from tests.engine.building import class_of, learner_of, scene_of, scripted

TWO = class_of("thresholds", (1, 1))
ALTERNATING = [((0, 0), 1 - t % 2) for t in range(100)]


def errors(members, examples):
    return np.array([sum(h.says(x) != y for x, y in examples) for h in members])


def test_the_known_values():
    leader = play(TWO, learner_of("follow-the-leader"), scripted(ALTERNATING))
    assert (leader.mistakes_after[-1], leader.best_after[-1], leader.bound) == (100, 50, None)
    for eta, expected in ("tuned", 52.929998), ("doubling", 55.758587):
        run = play(TWO, learner_of("hedge", eta=eta), scripted(ALTERNATING))
        assert online.numbers(run)["expected_mistakes"] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("pick", ["smallest", "largest"])
@settings(max_examples=20)
@given(random=randoms)
def test_the_leader_is_that_of_a_listing(pick, random):
    learner = learner_of("follow-the-leader", pick=pick)
    H = some_class(learner, random, most=3)
    examples, members = some_examples(H, random, 10, 0.3), H.members()
    areas = [h.mask(H.shape).sum() * (1 if pick == "smallest" else -1) for h in members]
    for t, played in enumerate(play(H, learner, scripted(examples)).rounds):
        _, _, rank = min(zip(errors(members, examples[:t]), areas, range(H.size), strict=True))
        assert played.question.prediction.label == members[rank].says(examples[t][0])


@pytest.mark.parametrize("eta", [0.7, 1e6, "tuned", "doubling"])
@settings(max_examples=15)
@given(random=randoms)
def test_both_paths_of_hedge_have_the_chances_of_a_listing_and_keep_the_bound(eta, random):
    learner = learner_of("hedge", eta=eta)
    H = some_class(learner, random, most=3)
    examples, members = some_examples(H, random, 17, 0.4), H.members()
    script = scripted(examples)
    runs = [play(H, learner, e) for e in (script, Passes(script, 1, script.labels))]
    for t, (x, _) in enumerate(examples):
        period = 2 ** int(math.log2(t + 1))
        first, length = (period - 1, period) if eta == "doubling" else (0, 17)
        rate = math.sqrt(8 * math.log(H.size) / length) if isinstance(eta, str) else eta
        lost = errors(members, examples[first:t])
        weights = np.exp(-rate * (lost - lost.min()))
        chance = weights @ [h.says(x) for h in members] / weights.sum()
        for run in runs:
            assert run.question(t).shares.positive == pytest.approx(chance)
            assert run.state_after(t).weights.votes(x).positive == pytest.approx(chance)
            assert run.best_after[t] == errors(members, examples[:t]).min()
            assert run.expected_after[t + 1] <= run.bound_after(t + 1) + 1e-9


def test_a_longer_sequence_is_tuned_anew():
    hedge = learner_of("hedge")
    run = play(
        TWO, hedge, scripted(ALTERNATING), earlier=play(TWO, hedge, scripted(ALTERNATING[:9]))
    )
    assert run.bound == pytest.approx(50 + bounds.tuned_regret(2, 100))
    assert run.expected_after[-1] == pytest.approx(52.929998)


def test_a_weight_comes_back_after_50_000_mistakes():
    examples = [((0, 0), int(t < 49_990)) for t in range(100_000)]
    run = play(TWO, learner_of("hedge", eta=5), scripted(examples))
    chances = [run.question(t).shares.positive for t in (49_990, 99_980, 99_999)]
    assert chances == pytest.approx([1, 0.5, 0])
    assert run.state_after(99_980).weights.member_weights().tolist() == [1, 1]


@pytest.mark.parametrize(
    ("eta", "cause"),
    [(0, "must be positive"), (-1.5, "must be positive"), ("fast", "“tuned”"), (1e-300, "between")],
)
def test_a_bad_rate_is_refused_with_its_cause(eta, cause):
    with pytest.raises(LessonError, match=f"eta: η .*{cause}"):
        scene_of().revised(learner={"kind": "hedge", "eta": eta})
