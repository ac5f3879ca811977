"""The three kinds of arms, their regret, and what is refused."""

import json

import numpy as np
import pytest

from engine.edits import bandits
from engine.lesson import files
from engine.lesson.schema import Lesson
from engine.model import LessonError
from engine.online.protocol import turns
from engine.progress import no_progress
from engine.topics.bandit.arms import Pulling, arms_of
from engine.topics.bandit.experiments import sweep
from engine.topics.bandit.policies.contract import Tally
from engine.topics.bandit.result import report
from engine.topics.bandit.runs import day_of
from tests.engine.bandit.building import many_runs, on_means, on_table, one_run
from tests.engine.building import scene_of

CORNER = {"kind": "box", "x": [4, 8], "y": [0, 5]}


def forecasters(noise=0, changes=(), **keys):
    world = {"target": CORNER, "noise": noise, "changes": changes}
    keys = {"hypotheses": {"kind": "thresholds"}} | keys
    return scene_of("bandit", (8, 8), world=world, **keys)


def parsed(**keys):
    return files.parse(json.dumps({"format": 1, "scenes": [{"view": "bandit", **keys}]}))


def test_the_mean_of_a_hypothesis_is_one_minus_its_true_error():
    wrong = [abs(4 - cut) * 5 + max(4 - cut, 0) * 3 + min(8 - cut, 4) * 3 for cut in range(9)]
    means = [1 - (0.2 + 0.6 * cells / 64) for cells in wrong]
    assert report(forecasters(0.2)).data["means"] == pytest.approx(means)


def test_a_hypothesis_pays_if_it_labels_the_hidden_point_right():
    scene = forecasters(0.2, rounds=3000, policy={"kind": "epsilon-greedy", "epsilon": 1})
    arms, run = arms_of(scene), one_run(scene)
    for t in range(200):
        x, y, label = day_of(arms, 0, t)
        said = arms.members[run.pulled[t]].says(scene.space.grid.cell_of(x, y))
        assert run.rewards[t] == (said == label)
    observed = np.bincount(run.pulled, run.rewards) / np.bincount(run.pulled)
    assert observed == pytest.approx(arms.means[0], abs=0.09)


def test_drawn_boxes_are_numbered_in_the_order_of_the_file():
    boxes = [{"x": [6, 8], "y": [0, 8]}, {"x": [0, 2], "y": [0, 8]}, {"x": [4, 8], "y": [0, 5]}]
    scene = forecasters(hypotheses={"kind": "listed", "boxes": boxes})
    assert report(scene).data["means"] == [0.75, 0.4375, 1]


def test_a_truth_that_changes_changes_the_means():
    everywhere = {"kind": "box", "x": [0, 8], "y": [0, 8]}
    arms = arms_of(forecasters(changes=[{"round": 4, "target": everywhere}]))
    assert [arms.means_in(t)[0] for t in (2, 3)] == [20 / 64, 1]


def test_with_changing_means_the_regret_is_against_the_best_single_arm():
    policy = {"kind": "audience", "calls": [1, 1, 2, 2, 2]}
    scene = on_means([0.9, 0.2], policy, 5, [{"round": 3, "means": [0.1, 0.8]}])
    assert one_run(scene).regret_after.tolist() == [0, 0, 0, -0.7, -1.4, -1.4]
    assert report(scene.revised(policy={"kind": "ucb"})).data["bound"] is None


def test_the_losses_of_the_protocol_give_the_regret_of_a_run():
    scene = on_means([0.9, 0.2], "thompson", 40, [{"round": 9, "means": [0.1, 0.8]}])
    game, start = Pulling(arms_of(scene), 0, range(1)), Tally.empty(scene.policy, range(1), 2, 40)
    played = [(t, outcome) for t, _, outcome, _ in turns(start, game, 0, range(40))]
    losses = np.cumsum([outcome.loss[0] for _, outcome in played])
    assert losses - arms_of(scene).least_loss[1:] == pytest.approx(one_run(scene).regret_after[1:])


def test_policies_meet_the_same_rewards():
    first, second = (one_run(on_means([0.4, 0.6], kind, 300)) for kind in ("ucb", "exp3"))
    is_same = first.pulled == second.pulled
    assert is_same.sum() > 100
    assert (first.rewards == second.rewards)[is_same].all()


def test_typed_means_need_no_plane_and_are_saved_without_one():
    lesson = parsed(arms={"kind": "table", "rewards": [[0, 1]] * 25})
    assert lesson.scenes[0].rounds == 25
    assert "space" not in json.loads(files.serialise(lesson))["scenes"][0]
    with pytest.raises(LessonError, match="space: this is missing"):
        parsed()


@pytest.mark.parametrize(
    ("arms", "cause"),
    [
        ({"kind": "means", "means": [0.5, 1.2]}, r"means\[1\]: should be at most 1, not 1.2"),
        ({"kind": "means", "means": [0.5]}, "at least 2"),
        ({"kind": "means", "means": [0.5] * 65}, "the limit is 64"),
        ({"kind": "table", "rewards": [[0, 1], [1, 0, 1]]}, "ragged: round 2 has 3 rewards"),
        (
            {"kind": "means", "means": [0, 1], "changes": [{"round": 2, "means": [1, 0, 0]}]},
            "has 3 means",
        ),
        (
            {
                "kind": "means",
                "means": [0, 1],
                "changes": [{"round": n, "means": [1, 0]} for n in (5, 2)],
            },
            "round 2 follows round 5",
        ),
    ],
)
def test_bad_arms_are_refused_with_their_cause(arms, cause):
    with pytest.raises(LessonError, match=cause):
        parsed(arms=arms)


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        (on_table([[0, 1]] * 3, rounds=4), "too short: it has rewards for 3 rounds"),
        (on_means([0.5] * 5, "sequential-halving", 14), "budget is too small.* 15 rounds"),
        (on_means([0, 1], {"kind": "audience", "calls": [3]}), "arm 3, and there are only 2"),
        (forecasters(hypotheses={"kind": "rectangles"}), "64 arms, and this class has 1,297"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_with_its_cause(scene, cause):
    with pytest.raises(LessonError, match=cause):
        report(scene)


def test_an_experiment_past_the_limit_is_refused():
    with pytest.raises(LessonError, match="runs × rounds × arms"):
        many_runs(on_means([0.5] * 64, rounds=100_000), 10_000)


def test_a_sweep_plays_each_value_as_a_scene_with_that_value_would():
    for over, scene_with in {
        "setting": lambda m: on_means([0.3, 0.6], {"kind": "explore-then-commit", "pulls": m}),
        "rounds": lambda count: on_means([0.3, 0.6], "explore-then-commit", count),
        "arms": lambda count: on_means([0.3] * (count - 1) + [0.6], "explore-then-commit"),
    }.items():
        spec = {"sweep": {"over": over, "values": [7, 3]}}
        scene = on_means([0.3, 0.6], "explore-then-commit", bandit=spec, trials=20)
        values, (row,) = sweep(scene, no_progress)
        assert values == [3, 7]
        for value, runs in zip((3, 7), row, strict=True):
            assert (runs.regret == many_runs(scene_with(value), 20).regret).all()


@pytest.mark.parametrize(
    "text",
    [
        "1\t0.5\n0\t0.25\n",
        "Red\tBlue\r\n1\t0,5\r\n0\t0,25\r\n\r\n",
        "1;0,5\n0;0,25",
        "1, 0.5\n0, 0.25",
        "a,b\n1,0.5\n0,0.25",
        " 1   .5\n 0  25 %",
        "[1, 0.5]\n[0, 0.25]",
    ],
)
def test_a_pasted_table_reads_like_a_clean_one(text):
    scene = bandits.type_rewards(on_means([0, 1]), text)
    assert (scene.arms.rewards, scene.rounds) == (((1, 0.5), (0, 0.25)), 2)
    assert files.parse(files.serialise(Lesson(format=1, scenes=(scene,)))).scenes[0] == scene


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\t0\n1\tx", "Line 2: “x” is not a number"),
        ("1\tx\n1\t0", "Line 1: “x” is not a number"),
        ("1\t\t0", "Line 1: A cell is empty"),
        ("1 0\n1 0 1", "ragged"),
        ("1 2", "at most 1"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(LessonError, match=cause):
        bandits.type_rewards(on_means([0, 1]), text)
