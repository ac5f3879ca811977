"""A fast path changes only speed: every result is the same with its default in its place."""

from contextlib import contextmanager
from random import Random

import pytest

from engine import cache, edits
from engine.hypotheses.contract import HypothesisClass
from engine.hypotheses.member_list import MemberList
from engine.hypotheses.search import Search
from engine.hypotheses.version_space import Listing, VersionSpace
from engine.lesson import reports
from engine.online.adversaries import realizable_adversary
from engine.online.learners.contract import Learner
from engine.online.learners.survivors import SurvivorLearner
from engine.online.state import LearnerState, predictions_of
from engine.online.trace import play
from engine.progress import no_progress
from engine.topics.online import result as online
from engine.topics.race.counting import MistakeCounter
from engine.topics.shatter import result as shatter
from tests.contracts.registered import (
    DEFAULT_CLASSES,
    each_learner,
    name_of,
    scene_for,
    some_class,
    some_examples,
)
from tests.engine.building import grid_of, scripted

OF_LEARNERS = {
    LearnerState: ["prediction_map", "best_mistakes"],
    Learner: ["start_for_counting", "start_on_script"],
    SurvivorLearner: ["prediction_map", "bit_predictor"],
}
OF_CLASSES = {
    HypothesisClass: ["known_vc_dimension", "tree_depth", "most_shattered"],
    VersionSpace: ["weights", "member_sums", "extremes"],
    Listing: ["agreeing_with", "smallest", "largest", "search", "extremes"],
    MemberList: ["areas", "distinct_cells"],
    Search: ["best_by_area", "smallest_at_once"],
}


def overriders(contract, name):
    """Its descendants, but for those under a narrower contract with a default of its own."""
    for child in contract.__subclasses__():
        if name not in (OF_LEARNERS | OF_CLASSES).get(child, ()):
            yield child
            yield from overriders(child, name)


@contextmanager
def without(contract, name):
    """Puts the contract's default in the place of every override."""
    default = vars(contract)[name]
    if default is None:  # A state sets such a value on itself.
        default = property(lambda self: None, lambda self, value: None)
    with pytest.MonkeyPatch.context() as patch:
        for owner in contract, *overriders(contract, name):
            if name in vars(owner):
                patch.setattr(owner, name, default)
        cache.clear()
        yield
    cache.clear()


def assert_same_without_each(fast_paths, results):
    expected = results()
    for contract, names in fast_paths.items():
        for name in names:
            with without(contract, name):
                assert results() == expected, f"{contract.__name__}.{name} changes a result"


def numbers_of(trace):
    rounds = [(played.question.point, played.mistake) for played in trace.rounds]
    says_one = predictions_of(trace.state_after(len(rounds)), trace.hypotheses.shape)
    picture = None if says_one is None else says_one.tolist()
    regrets = trace.regret_after.round(9).tolist()
    return rounds, trace.strategy, trace.bound, trace.best_after.tolist(), regrets, picture


@each_learner
@pytest.mark.parametrize("seed", range(4))
def test_a_learner_plays_the_same_without_each_of_its_fast_paths(learner, seed):
    def results():
        random = Random(seed)
        H = some_class(learner, random)
        clean, noisy = (some_examples(H, random, 15, noise) for noise in (0, 0.3))
        adversary = realizable_adversary(grid_of(H.shape), H, learner, 15)
        sources = scripted(clean), scripted(noisy), adversary
        counted = MistakeCounter(H, [learner], no_progress).mistakes(clean, seed, no_progress)
        return counted, [numbers_of(play(H, learner, source, seed)) for source in sources]

    assert_same_without_each(OF_LEARNERS, results)


@pytest.mark.parametrize(
    "spec", [spec for spec in DEFAULT_CLASSES if not spec.is_unrestricted], ids=name_of
)
def test_a_class_gives_the_same_reports_without_each_of_its_fast_paths(spec):
    fitted = edits.change_sample(scene_for(spec, "erm", (4, 4)), "iid")
    noisy = fitted.revised(world=fitted.world.revised(noise=0.2))
    drawn = {"view": "online", "environment": {"kind": "world", "rounds": 3}}
    scenes = (
        fitted,
        noisy,
        noisy.revised(view="pac", steps=["union"], trials=5),
        noisy.revised(learner={"kind": "follow-the-leader"}, **drawn),
        fitted.revised(learner={"kind": "consistent"}, **drawn),
    )

    def results():
        duel = fitted.revised(view="online", environment={"kind": "adversary"})
        return (
            [reports.of_scene(scene).data for scene in (*scenes, duel)],
            online.report(fitted.revised(**drawn), with_boundaries=True).data,
            shatter.measure(fitted),
        )

    assert_same_without_each(OF_CLASSES, results)


@pytest.mark.parametrize(("contract", "names"), (OF_LEARNERS | OF_CLASSES).items())
def test_every_method_that_calls_itself_a_fast_path_is_tried(contract, names):
    methods = {name: each for name, each in vars(contract).items() if callable(each)}
    assert {name for name in methods if "fast path" in (methods[name].__doc__ or "")} <= set(names)
