"""New words restart no computation."""

import pytest

from engine.lesson import files
from gui.frames.parts import Text
from gui.state import drafts
from gui.views.shows import show_of
from tests.gui.driving import drought, lecture, lesson_of, online, press, settle, until
from tests.gui.lecturer import Lecturer
from tests.gui.state.test_drafts import slow_trials  # noqa: F401

WORDS = {
    "title": "New",
    "notes": "Slowly",
    "macros": r"\def\H{H}",
    "captions": [{"step": "start", "text": "Look"}],
    "annotations": [{"at": [1, 1], "text": "Here"}],
}


def on_stage(session):
    return [part.text for part in session.frame().parts(Text)]


@pytest.mark.parametrize("name", files.built_ins())
def test_a_show_with_new_words_equals_a_fresh_one(name):
    for scene in files.load(files.find(name)).scenes:
        scene = scene.revised(trials=5)
        told = scene.revised(**WORDS, text="" if scene.text else "Some text")
        assert scene.differs_only_in_words(told)
        show, fresh = show_of(scene, brief=True).with_words_of(told), show_of(told, brief=True)
        assert (show.scene, show.steps) == (told, fresh.steps)
        for index in range(0, len(show.steps), len(show.steps) // 5 + 1):
            assert show.frame(index) == fresh.frame(index)


def test_a_finished_scene_shows_its_new_words_in_place(window, gate, qtbot):
    user = Lecturer(qtbot, window(lecture()))
    session = user.session
    until(lambda: not session.scene_cache.jobs.busy)
    session.playback.seek(4)
    begun = list(gate.begun)
    for name in "Title", "Notes", "Text on stage", "Macros":
        user.type(name, "Rain")
        assert "Rain" in on_stage(session)
        assert session.playback.index == 4
    user.press(*["Ctrl+Z"] * 4)
    assert ("One" in on_stage(session), gate.begun) == (True, begun)


def test_a_running_job_goes_on(window, gate):
    gate.closed_to = {"Slow"}
    session = window(lesson_of(online("A"), online("B"), online("Slow", (5, 5, 0)))).session
    session.select_scene(2)
    until(lambda: session.show.scene is session.scene and "Slow" in gate.begun)
    session.edit("retitle", lambda scene: scene.revised(**WORDS))
    assert (session.jobs.busy, "New" in on_stage(session)) == (True, True)
    gate.closed_to.clear()
    settle(session)
    assert (session.show.scene, len(session.show.steps)) == (session.scene, 6)
    assert (gate.begun.count("Slow"), gate.begun.count("New")) == (1, 0)


def test_the_job_for_the_next_scene_outlasts_new_macros(window, gate, qtbot):
    gate.closed_to = {"Two"}
    user = Lecturer(qtbot, window(lecture()))
    until(lambda: "Two" in gate.begun)
    user.type("Macros", "x")
    gate.closed_to.clear()
    user.press("Ctrl+PgDown")
    assert (user.session.show.scene.macros, gate.begun.count("Two")) == ("x", 1)


def test_drafts_go_on_under_a_new_title(window, gate, slow_trials, monkeypatch):  # noqa: F811
    monkeypatch.setattr(drafts, "show_of", lambda s, p, brief=False: gate.show_of(s, p, brief))
    slow = drought() | {"trials": 160, "steps": ["sample", "fit", "repeats"]}
    session = window(lesson_of(online("First"), slow)).session
    press("Ctrl+PgDown")
    until(lambda: not session.loader.is_waiting)
    session.playback.seek(1)
    session.edit("retitle", lambda scene: scene.revised(title="New"))
    for count in 0, 10, 160:
        slow_trials.allowed = count
        until(lambda count=count: session.show.scene.trials == count or not count)
        until(lambda count=count: session.show.slides.abridged == (not count))
        assert ("New" in on_stage(session), session.playback.index) == (True, 1)
    assert "New" not in gate.begun


def test_a_scene_that_failed_is_not_tried_again(window, gate):
    session = window(lesson_of(online("Wrong", learner={"kind": "perceptron"}))).session
    cause = session.frame().caption
    session.edit("retitle", lambda scene: scene.revised(title="New"))
    assert ("New" in on_stage(session), session.frame().caption) == (True, cause)
    assert gate.begun == ["Wrong"]
