"""Each scene of `lecture-experts` shows its point, and each number in its notes is true."""

import pytest

from engine.lesson import reports
from engine.results.runs import trace_of
from engine.setups.plane import Point
from engine.topics.online import result as online
from gui.frames.expert_parts import AdviceTable, Coin
from gui.frames.parts import Formula, Text
from gui.views.shows import show_of, what_ifs_of
from tests.gui.views.languages import stretched_faults, unreadable
from tests.gui.views.lectures.reading import says
from tests.gui.views.scenes import lesson

NAME = "lecture-experts"


def titled(title):
    return next(scene for scene in lesson(NAME).scenes if scene.title == title)


def told(title):
    return titled(title), online.report(titled(title)).data


def test_the_leader_wins_on_easy_days_and_is_ruined_on_others():
    _, leader = told("Follow the Leader on easy days")
    _, hedge = told("On easy days, greed pays")
    assert leader["mistakes"] == leader["best_mistakes"] + 2 < hedge["expected_mistakes"]
    assert hedge["rate_regrets"][-1] < hedge["expected_mistakes"] - hedge["best_mistakes"]
    for title in "Rain, dry, rain, dry", "No deterministic learner escapes":
        _, data = told(title)
        assert (data["mistakes"], data["best_mistakes"]) == (100, 50)


def test_the_audience_may_call_any_label_and_then_hedge_promises_nothing():
    scene = titled("Your turn: ruin the leader")
    called = scene.revised(points=titled("Rain, dry, rain, dry").points[:8])
    assert show_of(called).slides.refusal(1, Point(x=2, y=1, label=0)) is None
    assert online.report(called).data["mistakes"] == scene.goal
    assert online.report(called.revised(learner={"kind": "hedge"})).data["bound"] is None


def test_the_bars_the_coin_and_the_prediction_agree():
    show = show_of(titled("Five experts, five weights"))
    frame = show.frame([step.name for step in show.steps].index("Predict"))
    (table,), (coin,) = frame.parts(AdviceTable), frame.parts(Coin)
    assert sum(row.weight * row.advice[-1][0] for row in table.experts) == pytest.approx(
        coin.chance
    )
    assert [row.advice[-1] for row in table.others] == [
        (coin.toss < coin.chance, False),
        (None, False),
    ]


def test_runs_exceed_the_bound_on_their_mean():
    scene, data = told("One run is not the expectation")
    assert (round(data["bound"], 1), round(data["expected_mistakes"], 1)) == (55.9, 52.9)
    assert data["mean_mistakes"] == pytest.approx(52.93, abs=0.5)
    show = show_of(scene)
    assert show.results_so_far(0)["above_bound"] == "?"
    assert int(show.results(len(show.steps) - 1)["above_bound"]) > 250
    assert says(scene, "55.9", "52.9", "Over a quarter")


def test_the_slider_runs_from_timid_to_greedy():
    scene, data = told("From timid to greedy")
    assert data["rate_regrets"] == sorted(data["rate_regrets"])
    assert round(data["rate_regrets"][-1]) == 25
    slider = next(each for each in what_ifs_of(scene) if each.key == "J")
    assert slider.is_slider
    assert show_of(slider.write(scene, "tuned")).results(0)["eta"] == "0.235"
    assert says(scene, "0.235", "regret 25")


def test_doubling_costs_a_little_and_can_beat_every_expert():
    scene, data = told("If T is unknown: doubling")
    assert round(data["expected_mistakes"], 1) == 55.8
    assert round((data["bound"] - 50) / 5.887, 2) == 3.41
    assert says(scene, "55.8", "3.41")
    _, data = told("Regret can be negative")
    assert data["expected_mistakes"] < data["best_mistakes"] == 37


def test_the_bound_is_withdrawn_with_its_reason():
    scene, data = told("When the labels see the coin")
    assert (data["mistakes"], data["bound"]) == (100, None)
    frame = show_of(scene).frame(0)
    assert any(formula.struck for formula in frame.parts(Formula))
    reason = "No bound: the adversary sees the prediction before it picks the label."
    assert reason in [text.text for text in frame.parts(Text)]


def test_new_york():
    scene = titled("A year of New York weather")
    run = trace_of(scene)
    assert (run.hypotheses.size, len(run.rounds), run.best_after[-1]) == (216_451, 1092, 221)
    assert run.expected_after[-1] < run.bound
    assert says(scene, "216,451", "1,092", "221")


@pytest.mark.parametrize("kind", ["follow-the-leader", "hedge"])
def test_it_reads_in_other_languages(qapp, kind):
    steps = "vote", "predict", "eliminate", "spread", "regret", "rates"
    scene = titled("Five experts, five weights").revised(learner={"kind": kind}, steps=steps)
    assert stretched_faults(scene) == ([], [])
    for code in "de", "es", "fr":
        assert unreadable(scene, code, [(1024, 768)]) == []


def test_a_report_says_why_it_leaves_out_a_step():
    scene = titled("One run is not the expectation")
    assert "left_out" not in online.report(scene).data
    report = online.report(scene.revised(learner={"kind": "weighted-majority"}))
    assert "Hedge" in report.data["left_out"]["spread"]
    assert report.data["left_out"]["spread"] in report.text
    clicked = {"environment": {"kind": "points"}, "steps": ["rounds", "spread"]}
    report = reports.of_scene(scene.revised(view="race", questions=(), **clicked))
    assert "i.i.d." in report.data["left_out"]["spread"]
    assert report.data["left_out"]["spread"] in report.text
