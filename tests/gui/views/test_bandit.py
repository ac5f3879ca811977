"""The bandit view: what it shows and hides, the mouse on its arms, and its tables."""

import csv
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from engine.edits.bandits import use_few_arms
from engine.hypotheses.box import Box
from engine.lesson.schema import Lesson
from engine.progress import no_progress
from engine.topics.bandit.arms import arms_of
from gui.export.formats import export
from gui.export.options import Options
from gui.frames.chart_data import charts_of, numbers_of
from gui.frames.parts import Cards, Text
from gui.frames.plane_parts import Callout, Spot
from gui.panels.widgets.thumbnails import pictured_show
from gui.views.controls.items import placed
from gui.views.new_scenes import new_scenes
from gui.views.shows import controls_of, show_of
from tests.engine.bandit.building import KNOWN_TABLE, many_runs, on_means, on_table
from tests.engine.bandit.test_arms import forecasters
from tests.gui.driving import named, press, until
from tests.gui.views.scenes import figures

MEANS, LEFT = (0.4, 0.7, 0.5), Qt.MouseButton.LeftButton


def marks(frame):
    return {mark.name: numbers_of(mark) for mark in charts_of(frame)[0].marks}


def texts(frame):
    return " ".join(part.text for part in frame.parts(Text))


def pixel_of(she, arm, value):
    (chart,) = (each for each in charts_of(she.frame) if each.title == "Mean reward")
    x = chart.plot.left + chart.x.share(arm) * chart.plot.width
    return she.on_stage(x, chart.plot.bottom - chart.y.share(value) * chart.plot.height)


def test_a_round_of_ucb_shows_its_scores_choice_reward_and_update():
    show = show_of(on_table([[1, 0], [1, 0], [0, 1], [0, 1]], start=3))
    scores, choice, reward, update = (show.frame(index) for index in range(1, 5))
    assert marks(scores)["interval"]["high"] == pytest.approx([2.1774, 1.1774], abs=1e-4)
    assert [len(charts_of(frame)[0].marks) for frame in (scores, choice)] == [3, 4]
    assert choice.caption == "Arm 1 is pulled, because no interval reaches above its 2.18."
    assert (figures(choice)["total reward"], reward.caption[:13]) == ("1", "Arm 1 pays 0.")
    assert update.caption == "Arm 1 has now paid 1 in 2 pulls, an average of 0.50."
    assert [figures(frame)["regret"] for frame in (reward, update)] == ["1", "1"]


def test_a_later_reward_does_not_show_before_its_step():
    shows = [
        show_of(on_table([[1, 0], [1, 0], [r, 1]], bandit={"beside": "rewards"})) for r in (0, 1)
    ]
    for index in range(11):
        assert shows[0].frame(index) == shows[1].frame(index)
    assert shows[0].frame(11) != shows[1].frame(11)


def test_hidden_means_and_the_regret_come_at_the_end():
    show = show_of(on_means(MEANS, rounds=3, bandit={"hides_means": True}))
    *before, last = range(len(show.steps))
    for index in before:
        assert "true mean" not in marks(show.frame(index))
        assert show.results_so_far(index)["regret"] == "?"
    assert list(marks(show.frame(last))["true mean"]["y"]) == list(MEANS)
    assert figures(show.frame(last))["regret"] == show.results_so_far(last)["regret"] == "0.5"


@pytest.mark.parametrize("steps", [["update"], ["spread"], ["update", "sweep"]], ids=str)
@pytest.mark.parametrize("policy", ["audience", "ucb"])
@pytest.mark.parametrize("arms", ["table", "means", "hypotheses"])
def test_every_step_of_a_hidden_game_has_a_caption_even_before_any_pull(arms, policy, steps):
    scenes = on_table(KNOWN_TABLE), on_means([0.2, 0.7]), forecasters(0)
    scene = scenes[["table", "means", "hypotheses"].index(arms)]
    hidden = {"hides_means": True}
    show = show_of(scene.revised(policy={"kind": policy}, steps=steps, bandit=hidden, trials=2))
    assert all(show.frame(index).caption for index in range(len(show.steps)))


def test_the_plane_shows_the_point_only_with_its_reward():
    show = show_of(forecasters(rounds=1))
    assert [len(show.frame(index).parts(Spot)) for index in range(5)] == [0, 0, 0, 1, 1]


def test_a_dropped_hypothesis_leaves_the_plane_and_its_card_is_struck_out():
    show = show_of(forecasters(policy={"kind": "sequential-halving"}, rounds=60))
    first, last = show.frame(1), show.frame(len(show.steps) - 1)
    count = len(first.parts(Cards)[0].cards)
    assert not any(card.struck for card in first.parts(Cards)[0].cards)
    assert sum(card.struck for card in last.parts(Cards)[0].cards) == count - 1
    assert len(last.parts(Callout)) == 1 < len(first.parts(Callout))


def test_the_survivors_of_a_phase_keep_the_averages_that_saved_them():
    rewards = [[1, 0, 0.75, 0.5]] * 4 + [[0.25] * 4] * 4
    show = show_of(on_table(rewards, {"kind": "sequential-halving"}, steps=["update"]))
    assert list(marks(show.frame(4))["average in its phase"]["y"]) == [1, 0.75]
    assert list(marks(show.frame(4))["dropped"]["y"]) == [0, 0.5]
    assert list(marks(show.frame(5))["average in its phase"]["y"]) == [0.25, 0.75]


def test_experiments_open_on_their_arms_and_policies_unless_the_means_are_hidden():
    others = {"others": [{"kind": "greedy"}]}
    scene = on_means(MEANS, steps=["regret"], trials=5, bandit=others)
    opening = show_of(scene).frame(0)
    assert list(marks(opening)["true mean"]["y"]) == list(MEANS)
    assert all(policy.idea in texts(opening) for policy in scene.policies)
    assert "true mean" not in marks(show_of(scene.revised(bandit={"hides_means": True})).frame(0))


@pytest.mark.parametrize(
    ("scene", "said"),
    [
        (on_means(MEANS, rounds=100), "is vacuous: no run of this length can lose more than 30"),
        (on_table(KNOWN_TABLE[:50]), "does not hold here"),
        (on_means(MEANS, {"kind": "ucb", "alpha": 1}), "not proved for this setting"),
    ],
)
def test_a_bound_that_says_nothing_is_called_so(scene, said):
    assert said in texts(show_of(scene.revised(steps=["regret"], trials=5)).frame(1))


def test_a_ring_is_dragged_to_another_mean_in_one_undoable_step(lecturer):
    she = lecturer(on_means(MEANS))
    view, start, end = she.window.view.viewport(), pixel_of(she, 0, 0.4), pixel_of(she, 0, 0.9)
    she.qtbot.mousePress(view, LEFT, pos=start)
    she.qtbot.mouseMove(view, end)
    she.qtbot.mouseRelease(view, LEFT, pos=end)
    she.settle()
    assert she.scene.arms.means == pytest.approx((0.9, 0.7, 0.5), abs=0.011)
    she.press("Ctrl+Z")
    assert she.scene.arms.means == MEANS


def test_the_audience_pulls_by_clicks_even_quick_ones(lecturer):
    she = lecturer(on_means(MEANS, "audience", 2))
    she.click_pixel(pixel_of(she, 2, 0.5))
    she.click_pixel(place := pixel_of(she, 1, 0.1))
    she.qtbot.mouseDClick(she.window.view.viewport(), LEFT, pos=place)
    she.qtbot.mouseRelease(she.window.view.viewport(), LEFT, pos=place)
    she.settle()
    assert she.scene.policy.calls[:3] == (3, 2, 2)
    assert she.window.charts.explorer is None
    assert "true mean" not in marks(she.frame)


def test_means_are_typed_and_a_bad_one_changes_nothing(lecturer):
    she = lecturer(on_means(MEANS))
    she.type("Means", "0,9; 60%")
    assert she.scene.arms.means == (0.9, 0.6)
    she.type("Means", "0.9, 6")
    assert she.scene.arms.means == (0.9, 0.6)


def table_of(scene, path):
    export(Lesson(format=1, scenes=(scene,)), path, Options())
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_the_rounds_and_the_experiments_export_as_csv(qapp, tmp_path):
    rounds = table_of(on_table([[1, 0], [1, 0.5]]), tmp_path / "rounds.csv")
    assert [(row["arm"], row["reward"]) for row in rounds] == [("1", "1"), ("2", "0.5")]
    scene = on_means(MEANS, steps=["regret"], trials=20, bandit={"others": [{"kind": "greedy"}]})
    rows = [
        r
        for r in table_of(scene, tmp_path / "runs.csv")
        if (r["series"], r["x"]) == ("Greedy", "30")
    ]
    mean = many_runs(on_means(MEANS, "greedy"), 20).regret[:, -1].mean()
    assert float(rows[0]["y"]) == pytest.approx(mean)
    assert float(rows[1]["low"]) < mean < float(rows[1]["high"])


def test_only_a_policy_with_the_setting_is_lowest_somewhere():
    others = {"others": [{"kind": "greedy"}]}
    frame = show_of(on_means(MEANS, steps=["sweep"], trials=5, bandit=others)).frame(1)
    said = [part.text for part in frame.parts(Text)]
    assert {"Lowest at α", "UCB"} <= set(said)
    assert "Greedy" not in said


def test_a_refused_table_stays_in_its_field_to_be_mended(lecturer):
    she = lecturer(on_table([[1, 0], [0, 1]]))
    field = she.field("Rewards")
    field.setFocus()
    QApplication.clipboard().setText("1\t0\t0.5\n0\t1\t1.2")
    press("Ctrl+A", "Ctrl+V")
    until(lambda: "Line 2: A reward is" in named(she.window, "Hint").text())
    assert field.value().endswith("1.2")
    press("Backspace")
    until(lambda: she.scene.arms.rewards == ((1, 0, 0.5), (0, 1, 1)))
    assert field.value().endswith("1.")
    press("Ctrl+Z")
    assert field.value() == "1\t0\n0\t1"


def test_a_table_pasted_on_typed_means_is_their_rewards_and_does_not_limit_later_arms(lecturer):
    she = lecturer(on_means(MEANS))
    QApplication.clipboard().setText("A\tB\n1\t0\n0\t0,5")
    she.press("Ctrl+V")
    assert (she.scene.arms.rewards, she.scene.rounds) == (((1, 0), (0, 0.5)), 2)
    she.choose("Kind of arms", "The hypotheses")
    assert (she.scene.hypotheses.kind, she.scene.rounds) == ("thresholds", 100)


def test_too_many_rectangles_give_way_to_a_few():
    scene = use_few_arms(forecasters().revised(hypotheses={"kind": "rectangles"}))
    assert all(isinstance(member, Box) for member in arms_of(scene).members)
    assert scene.hypotheses.kind == "listed"


def test_the_gallerys_comparison_is_pictured_with_its_curves():
    scene = new_scenes(on_means(MEANS))["Bandit policies compared over many runs"]
    show = pictured_show(scene, no_progress)
    assert charts_of(show.frame(show.poster))[0].title == "Regret"


def test_the_frames_of_the_experiments_do_not_wait_for_scipy_to_load(monkeypatch):
    show = show_of(on_means(MEANS, rounds=20, trials=5, steps=("regret", "sweep")))
    monkeypatch.setitem(sys.modules, "scipy.special", None)
    assert all("95% interval" in show.frame(index).caption for index in (1, 2))


@pytest.mark.parametrize("reward", [0.1, 0.3, 0.7])
def test_runs_that_all_have_the_same_regret_have_an_interval_of_no_width(reward):
    show = show_of(on_table([[reward, 1]] * 3, trials=100, steps=("regret",)))
    assert "± 0.0" in texts(show.frame(1))


def test_the_inspector_adds_replaces_and_drops_a_compared_policy_and_resets_a_sweep():
    scene = on_means(MEANS, steps=("sweep",), bandit={"sweep": {"values": (1, 2)}})
    items = (each.item for each in placed(controls_of(scene.traits).groups))
    write = {c.name: c.write for item in items for c in getattr(item, "controls", ())}
    for name, chosen, expected in [
        ("Policy 2", "greedy", ["greedy"]),
        ("Policy 3", "exp3", ["greedy", "exp3"]),
        ("Policy 2", "thompson", ["thompson", "exp3"]),
        ("Policy 2", None, ["exp3"]),
    ]:
        scene = write[name](scene, chosen)
        assert [each.kind for each in scene.bandit.others] == expected
    varied = write["What varies"](scene, "arms").bandit.sweep
    assert (varied.over, varied.values) == ("arms", ())
