"""A scene's text and its hidden parts tell the audience only what they should."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor

from engine.lesson.schema import Lesson
from engine.topics.erm import experiments as erm_experiments
from gui.export.options import Options
from gui.export.sequence import FrameSequence
from gui.frames.parts import Cards, Ink, Prose, Text, VoteBar
from gui.frames.plane_parts import NO_VOTE, Shading
from gui.stage.stage import Stage
from gui.theme import LIGHT
from gui.views.shows import show_of
from tests.gui.views.scenes import at, points, scene, study

THRESHOLDS = {"cells": (19, 8), "hypotheses": {"kind": "thresholds"}}
CONTRADICTING = points((75, 10, 1), (90, 30, 0))


def texts(show):
    return [" ".join(p.text for p in show.frame(i).parts(Prose)) for i in range(len(show.steps))]


def test_text_gives_the_numbers_of_the_step_on_stage():
    text = "{survivors} {bound} {mistakes} {label}"
    told = texts(show_of(scene(**THRESHOLDS, points=CONTRADICTING, text=text)))
    assert told[:4] == ["20 4 0 ?"] * 4
    assert told[4:7] == ["20 4 0 rain", "15 4 0 rain", "15 4 0 ?"]
    assert told[-1] == "0 ∞ 1 dry"


def test_an_answer_gives_the_bound_and_the_survivors_of_its_step_and_the_mistakes_of_the_run():
    question = {"ask": "So?", "answer": "{survivors} {bound} {mistakes}", "before": "vote"}
    show = show_of(scene(**THRESHOLDS, points=CONTRADICTING, questions=[question]))
    assert show.answer(2) == "20 4 1"


def test_text_holds_back_a_result_until_its_step():
    told = texts(show_of(study(text="{sample_error} {true_error}")))
    assert [text.count("?") for text in told] == [2, 2, 2, 1, 1, 0, 0]
    told = texts(show_of(scene("shatter", points=CONTRADICTING, text="{verdict} {vc}")))
    assert told == ["? ?", "shattered ?", "shattered 4"]
    told = texts(show_of(scene("race", points=CONTRADICTING, text="{rounds}")))
    assert told == ["0", "1", "2"]


@pytest.mark.parametrize("steps", [["sample", "true-error"], ["sample", "true-error", "repeats"]])
def test_text_beside_two_planes_comes_after_them(steps):
    show = show_of(study(text="It errs on {true_error}.", beside={"kind": "size"}, steps=steps))
    assert [step.name for step in show.steps][:3] == ["sample", "true-error", "Text"]
    assert [bool(text) for text in texts(show)][:3] == [False, False, True]
    assert "?" not in texts(show)[2]


@pytest.mark.parametrize(
    ("hide", "has_bar", "has_map"),
    [(["vote-bar"], False, True), (["version-space"], True, False), (["vote"], False, False)],
)
def test_the_bar_and_the_version_space_hide_apart(hide, has_bar, has_map):
    frame = at(show_of(scene(points=CONTRADICTING[:1], hide=hide)), "Vote")
    assert bool(frame.parts(VoteBar)) == has_bar
    assert (frame.parts(Shading)[-1].levels != NO_VOTE) == has_map


def test_unticking_the_bar_leaves_the_version_space(lecturer):
    she = lecturer(scene())
    (tick,) = (
        box
        for box in she.field("Parts of the stage").children()
        if getattr(box, "text", str)() == "Vote bar"
    )
    she.qtbot.mouseClick(tick, Qt.MouseButton.LeftButton, pos=QPoint(8, tick.height() // 2))
    she.settle()
    assert (she.scene.hide, she.frame.parts(VoteBar)) == (("vote-bar",), [])
    assert she.frame.parts(Shading)[-1].levels != NO_VOTE


def test_the_lengths_of_a_lopsided_vote_are_all_in_sight(qapp):
    frame = at(
        show_of(scene(**THRESHOLDS | {"cells": (99, 2)}, points=points((76.5, 9, 1)))), "Vote"
    )
    (bar,), picture = frame.parts(VoteBar), Stage(LIGHT).picture(frame, 1280, 720)
    assert bar.counts == ("24", "76")
    row = [QColor(picture.pixel(x, round(bar.area.bottom) - 10)) for x in range(748, 1244)]
    lengths = [row.count(LIGHT[ink]) / len(row) for ink in (Ink.NEGATIVE, Ink.POSITIVE)]
    assert lengths == pytest.approx([0.24, 0.76], abs=0.015)


def test_the_worst_sample_is_excused_only_if_it_failed():
    large, small = (study(sample={"kind": "iid", "size": m}, steps=["worst"]) for m in (900, 5))
    assert show_of(large).frame(0).caption.endswith("of 0%. Even that is within ε = 10%.")
    assert show_of(small).frame(0).caption.endswith("so no bias is to blame.")


def test_cards_on_a_narrow_axis_far_from_zero_differ():
    space = scene().space
    space = space.revised(x=space.x.revised(min=1e9, max=1e9 + 2, cells=4))
    (cards,) = show_of(scene(hypotheses={"kind": "thresholds"}, space=space)).frame(0).parts(Cards)
    assert [card.name for card in cards.cards][1:3] == ["≥ 1000000000.5", "≥ 1000000001"]


def test_an_export_of_one_step_runs_no_experiment_of_another(monkeypatch):
    monkeypatch.delattr(erm_experiments, "failures")
    lesson = Lesson(format=1, scenes=(study(steps=["sample", "failures"], text="Look."),))
    sequence = FrameSequence.of(lesson, Options(step=1))
    assert sequence.shots[0].caption.startswith("The sample")
    with pytest.raises(AttributeError):
        FrameSequence.of(lesson, Options(step=2))


@pytest.mark.parametrize("is_asked", [False, True])
def test_a_race_keeps_its_rules_back_from_a_question_before_the_rounds(is_asked):
    questions = [{"ask": "How would you predict?", "before": "rounds"}] * is_asked
    race = show_of(scene("race", points=points((50, 20, 1)), questions=questions))
    assert any("predicts" in text.text for text in race.frame(0).parts(Text)) != is_asked
