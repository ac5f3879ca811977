"""Every learner keeps what it says about itself, and its fast paths equal the one loop."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.online.adversaries import FreeAdversary, GreedyAdversary, realizable_adversary
from engine.online.games import Game, splits
from engine.online.learners.survivors import SurvivorLearner
from engine.online.state import predictions_of
from engine.online.trace import play
from engine.progress import no_progress
from engine.randomness import RandomStream, Stream
from engine.topics.race.counting import MistakeCounter, NoSurvivors
from tests import brute_force as brute
from tests.contracts.registered import (
    PLAYERS,
    each_learner,
    name_of,
    randoms,
    some_class,
    some_examples,
)
from tests.engine.building import grid_of, scripted

ROUNDS = 30
RANDOM = RandomStream(0, Stream.LEARNER, 0)


def those(condition):
    return pytest.mark.parametrize("learner", list(filter(condition, PLAYERS)), ids=name_of)


def environments(H, learner, random):
    clean, noisy = (scripted(some_examples(H, random, ROUNDS, noise)) for noise in (0, 0.3))
    grid = grid_of(H.shape)
    adversaries = GreedyAdversary(grid, H, ROUNDS), realizable_adversary(grid, H, learner, ROUNDS)
    return clean, noisy, FreeAdversary(clean.instances), *adversaries


def answers(state, shape):
    return [state.predict(cell, RANDOM) for cell in brute.all_cells(shape)]


@each_learner
@settings(max_examples=15)
@given(random=randoms)
def test_a_guarantee_holds_wherever_it_is_shown_and_is_shown_only_if_stated(learner, random):
    H, guarantee = some_class(learner, random), learner.guarantee
    for environment in environments(H, learner, random):
        trace, loss = play(H, learner, environment), 0
        if trace.strategy not in (None, "free"):
            assert trace.survivors_after[-1]
        for t, played in enumerate(trace.rounds, 1):
            in_expectation = guarantee and guarantee.in_expectation
            loss += played.mistake_probability if in_expectation else played.mistake
            if (bound := trace.bound_after(t)) is not None:
                assert guarantee
                assert loss <= bound + 1e-9


@those(lambda learner: isinstance(learner, SurvivorLearner))
@settings(max_examples=15)
@given(random=randoms)
def test_each_mistake_shrinks_the_survivors_at_least_as_the_envelope_says(learner, random):
    H = some_class(learner, random)
    for environment in environments(H, learner, random):
        trace = play(H, learner, environment)
        by_label = [0, 0]
        for played in trace.rounds:
            by_label[played.label] += played.mistake
            if played.restarts:
                by_label = [0, 0]
            if survivors := played.survivors:
                assert survivors <= H.size - sum(by_label)
                assert sum(by_label) <= learner.most_mistakes(H.size)
                if (envelope := learner.envelope(H.size, *by_label)) is not None:
                    assert survivors <= envelope
                else:
                    assert not learner.envelope_tex("H", "M")


@those(lambda learner: not learner.is_played_live)
@settings(max_examples=5, derandomize=True)
@given(seed=st.integers(0, 999))
def test_a_prediction_is_as_probable_as_it_says(learner, seed):
    random = Random(seed)
    H = some_class(learner, random)
    *examples, (cell, _) = some_examples(H, random, 2, 0)
    state = play(H, learner, scripted(examples)).state_after(1)
    tosses = [state.predict(cell, RandomStream(0, Stream.LEARNER, t)) for t in range(400)]
    share = sum(each.label == tosses[0].label for each in tosses) / len(tosses)
    assert share == pytest.approx(tosses[0].probability, abs=0 if state.is_deterministic else 0.1)


@those(lambda learner: learner.guarantee)
def test_a_stated_guarantee_has_a_value_where_its_assumptions_hold(learner):
    chance = Random(0)
    classes = (some_class(learner, chance) for _ in range(20))
    runs = (play(H, learner, scripted(some_examples(H, chance, ROUNDS, 0))) for H in classes)
    assert all(run.bound is not None for run in runs if 0 < run.labels.sum() < ROUNDS)


@each_learner
@settings(max_examples=15)
@given(random=randoms)
def test_a_rewound_state_is_the_one_that_the_loop_had(learner, random):
    H = some_class(learner, random, most=3)
    trace = play(H, learner, scripted(some_examples(H, random, 8, random.choice([0, 0.3]))))
    states = [learner.start(H, no_progress).for_horizon(8)]
    then = [answers(states[0], H.shape)]
    for played in trace.rounds:
        states.append(states[-1].learn(played.question.point, played.question.guess, played.label))
        then.append(answers(states[-1], H.shape))
    for t, state in enumerate(states):
        assert answers(state, H.shape) == answers(trace.state_after(t), H.shape) == then[t]
        if (says_one := predictions_of(state, H.shape)) is not None:
            assert says_one.ravel().tolist() == [answer.label for answer in then[t]]


@those(lambda learner: not learner.is_played_live)
@settings(max_examples=25)
@given(random=randoms)
def test_a_histogram_counts_the_mistakes_that_the_loop_makes(learner, random):
    H, seed = some_class(learner, random), random.randrange(9)
    examples = some_examples(H, random, ROUNDS, random.choice([0, 0, 0.2]))
    trace = play(H, learner, scripted(examples), seed)
    counter = MistakeCounter(H, [learner, learner], no_progress)
    if trace.conflict:
        with pytest.raises(NoSurvivors):
            counter.mistakes(examples, seed, no_progress)
    else:
        assert counter.mistakes(examples, seed, no_progress) == [trace.mistakes_after[-1]] * 2


@those(lambda learner: isinstance(learner, SurvivorLearner) and learner.is_deterministic)
@settings(max_examples=25)
@given(random=randoms)
def test_the_rule_for_the_game_search_predicts_as_the_learner_does(learner, random):
    H = some_class(learner, random)
    trace, game = play(H, learner, scripted(some_examples(H, random, 2, 0))), Game(H)
    survivors, state = game.bits(trace.last_survivors), trace.state_after(2)
    predict = learner.bit_predictor(game)(survivors)
    for split in splits(survivors, game.questions):
        assert predict(split) == state.predict(split.question.cell, RANDOM).label
    assert learner.most_mistakes(H.size) >= trace.bound


@each_learner
@settings(max_examples=15)
@given(random=randoms)
def test_reusing_the_rounds_of_an_earlier_run_changes_nothing(learner, random):
    H = some_class(learner, random)
    shared, old, new = (some_examples(H, random, random.randint(0, 4), 0.1) for _ in range(3))
    earlier = play(H, learner, scripted(shared + old))
    resumed, fresh = (play(H, learner, scripted(shared + new), earlier=e) for e in (earlier, None))
    assert (resumed.rounds, resumed.conflict) == (fresh.rounds, fresh.conflict)
    assert resumed.bound == fresh.bound


@each_learner
@settings(max_examples=3)
@given(random=randoms)
def test_the_free_adversary_forces_a_mistake_in_every_round(learner, random):
    H = some_class(learner, random)
    trace = play(H, learner, FreeAdversary(scripted(some_examples(H, random, ROUNDS, 0)).instances))
    assert (trace.mistakes_after[-1], trace.stopped) == (ROUNDS, "finished")
