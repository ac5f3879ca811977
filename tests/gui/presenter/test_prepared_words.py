"""Words that were written for the prepared example never stand beside another."""

import pytest

from engine.edits import bandits
from engine.lesson import files
from gui.frames.plane_parts import Remark
from tests.gui.driving import lesson_of, online
from tests.gui.presenter.lecture import DAYS, Lecture

_WORDS = {
    "captions": [{"step": "end", "text": "Halving is done."}, {"step": "vote", "text": ""}],
    "questions": [{"ask": "Will Halving err?", "answer": "Never.", "before": "predict"}],
    "annotations": [{"text": "The dry day", "at": [50, 10]}],
}


def _from_lecture(window, name, number):
    lesson = files.load(files.find(name))
    return Lecture(window, lesson.revised(scenes=(lesson.scenes[number - 1],)))


def _captions(talk):
    show = talk.live.show
    return " ".join(show.frame(index).caption for index in range(len(show.steps)))


def _words_shown(talk):
    said = _captions(talk)
    return "is done" in said, "Will Halving" in said, bool(talk.frame.parts(Remark))


@pytest.mark.parametrize("back", [("R",), ("Ctrl+Z",), ("M", "1")])
def test_another_learner_takes_them_away_until_the_example_is_back(window, back):
    talk = Lecture(window, online("", *DAYS, **_WORDS))
    talk.press("M", "2")
    assert _words_shown(talk) == (False, False, False)
    assert talk.frame.caption == talk.live.slide.caption
    assert [caption.step for caption in talk.live.scene.captions] == ["vote"]
    talk.press(*back)
    assert (_words_shown(talk), talk.mark) == ((True, True, True), "")


def test_a_new_point_leaves_the_questions_and_a_flip_does_not(window):
    talk = Lecture(window, online("", *DAYS, **_WORDS))
    talk.click(85, 5)
    assert _words_shown(talk) == (False, True, False)
    assert "Never." not in _captions(talk)
    talk.press("R", "Shift+R")
    assert _words_shown(talk) == (False, True, False)
    talk.press("F")
    talk.click(50, 10)
    assert _words_shown(talk) == (False, False, False)


def test_a_kept_scene_has_none_and_the_prepared_one_has_all(window):
    lesson = lesson_of(online("", *DAYS, **_WORDS))
    talk = Lecture(window, lesson)
    talk.press("M", "2", "Ctrl+D")
    prepared, kept = talk.window.session.lesson.scenes
    assert (prepared, kept.questions, kept.annotations) == (lesson.scenes[0], (), ())


def test_the_calls_that_a_scene_leaves_to_the_audience_leave_its_words(window):
    talk = _from_lecture(window, "lecture-bandits", 3)
    prepared = talk.live.scene
    talk.press("J", "2")
    assert bandits.calls_of(talk.live.scene) == bandits.calls_of(prepared) + 1
    assert "Each forecaster says rain" in _captions(talk)
    assert talk.live.scene.questions == prepared.questions


def test_the_label_of_a_waiting_point_leaves_them(window):
    talk = Lecture(window, online("", *DAYS, (85, 5, None), **_WORDS))
    talk.press("Y")
    assert talk.live.scene.points[-1].label == 1
    assert "Never." in _captions(talk)
    assert "is done" in _captions(talk)


def test_nothing_is_said_of_greedy_once_another_policy_plays(window):
    talk = _from_lecture(window, "lecture-bandits", 4)
    assert "Greedy" in _captions(talk)
    talk.press("M", "6")
    assert talk.live.scene.policy.kind == "thompson"
    assert "Greedy" not in _captions(talk)


def test_no_line_is_said_to_separate_points_that_none_can(window):
    talk = _from_lecture(window, "lecture-perceptron", 7)
    assert "separating line" in _captions(talk)
    talk.live.playback.seek(0)
    talk.press("F")
    talk.click(87.5, 13)
    assert "separating line" not in _captions(talk)
    assert "No line separates these points" in _captions(talk)
