"""Every bandit policy keeps the contract: in any batch, rewound, and on stage."""

import numpy as np
import pytest

from engine import cache
from engine.online.protocol import Policy
from engine.progress import no_progress
from engine.topics.bandit.arms import arms_of
from engine.topics.bandit.experiments import readings
from engine.topics.bandit.policies.contract import IndexPolicy
from engine.topics.bandit.policies.table import AUTOMATIC, POLICIES
from engine.topics.bandit.runs import play
from engine.topics.bandit.setup import EXPERIMENTS, PHASES
from gui.frames.layout import Layout
from gui.frames.parts import Formula
from gui.stage import typeset
from gui.views.shows import show_of
from tests.contracts.registered import variants
from tests.engine.bandit.building import many_runs, on_means, one_run
from tests.gui.views.legibility import faults

MEANS = 0.05, 0.95, 0.5, 0.2, 0.1
each_policy = pytest.mark.parametrize(
    "policy",
    [v for kind, each in AUTOMATIC.items() for v in variants(each(kind=kind))],
    ids=lambda p: p.label(),
)


@each_policy
def test_a_run_is_the_same_on_stage_and_in_any_batch(policy):
    scene = on_means(MEANS, policy, 400, seed=3)
    run, few = one_run(scene), many_runs(scene, 2)
    resumed = many_runs(scene, 120)
    cache.clear()
    at_once = many_runs(scene, 120)
    for ours, theirs in zip(resumed[2:], at_once[2:], strict=True):
        assert np.array_equal(ours, theirs)
    assert few.pulls[0].tolist() == np.bincount(run.pulled, minlength=5).tolist()
    assert few.regret[0] == pytest.approx(run.regret_after.take(readings(400), mode="clip"))
    assert run.regret_after[-1] == pytest.approx(few.pulls[0] @ (0.95 - np.array(MEANS)))
    assert (
        len(np.unique(at_once.regret, axis=0)) > 1
        or policy.seeks_best_arm
        or policy.kind == "explore-then-commit"
    )


@each_policy
def test_a_rewound_tally_is_the_one_that_the_loop_had(policy):
    scene = on_means(MEANS, policy, 80)
    run = one_run(scene)
    for _, _, tally in play(arms_of(scene), policy, 0, range(1), no_progress):
        again = run.tally_after(tally.t)
        assert isinstance(again, Policy)
        for name in "pulls", "totals", "means", "survivors", "memory":
            assert (getattr(again, name) == getattr(tally, name)).all()


@pytest.mark.parametrize(
    "kind",
    [
        k
        for k, each in POLICIES.items()
        if getattr(each, "best", IndexPolicy.best) is not IndexPolicy.best
    ],
)
def test_a_fast_way_to_the_best_index_changes_nothing(kind, monkeypatch):
    scene = on_means((1, 0.9, 0.9, 0.5, 0.85, 0), kind, 300)
    scenes = scene, on_means((0.1, 0.12, 0, 0.1, 0.3, 0.3), kind, 300)
    fast = [many_runs(each, 150).pulls for each in scenes]
    cache.clear()
    monkeypatch.setattr(POLICIES[kind], "best", IndexPolicy.best)
    assert np.array_equal(fast, [many_runs(each, 150).pulls for each in scenes])


@pytest.mark.parametrize("kind", POLICIES)
def test_every_step_of_a_policy_is_legible(qapp, kind):
    policy = {"kind": kind} | ({"calls": [1, 2] * 4} if kind == "audience" else {})
    show = show_of(
        on_means(MEANS, policy, 60, steps=PHASES + EXPERIMENTS, trials=5, start=7, in_full=[7])
    )
    for index in range(len(show.steps)):
        frame = show.frame(index, layout=Layout.filling(1024, 768))
        assert frame.caption
        assert show.frame(index, 0.5).layers
        assert faults(frame) == []
        assert not any(typeset.fault(formula.tex) for formula in frame.parts(Formula))


@pytest.mark.parametrize("kind", POLICIES)
def test_the_inspector_offers_a_policy_and_its_settings(lecturer, kind):
    she = lecturer(on_means(MEANS, "greedy"))
    she.choose("Policy", POLICIES[kind].name)
    assert she.scene.policy.kind == kind
    for name, setting in POLICIES[kind].settings().items():
        assert she.field(setting.name).value() == getattr(she.scene.policy, name)
