"""Every experiment resumes where it stopped, and no change of its scene finds stale trials."""

import numpy as np
import pytest

from engine import cache, trials
from engine.progress import no_progress
from engine.results.runs import run_online
from engine.topics.erm import experiments as erm_experiments
from engine.topics.erm.result import ErmResult
from engine.topics.online import regret
from engine.topics.pac import experiments as pac_experiments
from engine.topics.race import result as race
from engine.topics.selection import result as selection
from tests.gui.views.scenes import TRUTH, scene

SAMPLED = {"world": {"target": TRUTH}, "sample": {"kind": "iid", "size": 12}}
NOISY = {"world": {"target": TRUTH, "noise": 0.2}}
DRAWN = {"world": {"target": TRUTH}, "environment": {"kind": "world", "rounds": 15}}
HEDGE = DRAWN | {"learner": {"kind": "hedge"}, "steps": ["spread"]}


def _on_result(experiment):
    return lambda scene, progress: experiment(ErmResult(scene), progress)


def _hedge_spread(scene, progress):
    return regret.studies(scene, run_online(scene), progress).spread


EXPERIMENTS = {
    "repeats": ("erm", SAMPLED, _on_result(erm_experiments.repeated)),
    "curve": ("erm", SAMPLED, _on_result(erm_experiments.failures)),
    "chain": ("pac", SAMPLED, pac_experiments.chain),
    "noisy chain": ("pac", SAMPLED | NOISY, pac_experiments.chain),
    "gaps": ("pac", SAMPLED, lambda scene, progress: pac_experiments.gaps(scene, None, progress)),
    "grids": ("pac", SAMPLED, pac_experiments.grids),
    "averages": ("pac", SAMPLED, pac_experiments.averages),
    "selection": (
        "selection",
        SAMPLED,
        lambda scene, progress: selection.draws(scene, 9, progress),
    ),
    "race": ("race", DRAWN, race.mistake_spread),
    "hedge": ("online", HEDGE, _hedge_spread),
}
each_experiment = pytest.mark.parametrize(
    ("view", "keys", "experiment"), EXPERIMENTS.values(), ids=EXPERIMENTS
)


@each_experiment
def test_more_trials_run_only_the_new_ones_and_give_the_same(view, keys, experiment, monkeypatch):
    few = scene(view, (4, 4), trials=5, **keys)
    many, numbers = few.revised(trials=13), set()
    cache.clear()
    whole = experiment(many, no_progress)
    cache.clear()
    experiment(few, no_progress)

    def noted(seed, batch, progress, make=trials.Batch):
        numbers.update(batch)
        return make(seed, batch, progress)

    monkeypatch.setattr(trials, "Batch", noted)
    monkeypatch.setattr(trials, "_NUMBERS_AT_ONCE", 50)
    np.testing.assert_equal(experiment(many, no_progress), whole)
    assert numbers == set(range(5, 13))


@each_experiment
def test_a_changed_scene_gives_what_it_gives_with_an_empty_cache(view, keys, experiment):
    first = scene(view, (4, 4), trials=5, **keys)
    changes = [{"seed": 1}, {"epsilon": 0.3}, {"delta": 0.4}, {"erm": {"pick": "largest"}}]
    changes += [{"sample": {"kind": "iid", "size": 3}}, {"space": first.space.square(8)}]
    scenes = [first, *(first.revised(**change) for change in changes)]
    cache.clear()
    in_turn = [experiment(each, no_progress) for each in scenes]
    for each, found in zip(scenes, in_turn, strict=True):
        cache.clear()
        np.testing.assert_equal(found, experiment(each, no_progress))
