"""What-ifs that were never kept are asked about, and outlast a crash."""

import pytest

from engine.lesson import files
from gui.state.recovery import Recovery
from tests.gui.driving import leave, lecture, present, press, settle, titles, until
from tests.gui.export import dialogs
from tests.gui.export.dialogs import Button, answering

KEPT = ["One", "One (what if)", "Two", "Three"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "talk.vslab"


@pytest.fixture
def talk(window, path):
    """A saved lecture that is being presented, with another learner in its first scene."""
    opened = window(lecture())
    opened.session.document.save(path)
    opened.recovery = Recovery(opened.session, path.with_name("recovery"))
    live = present(opened).session
    press("M", "2")
    settle(live)
    return opened


def saved_titles(path):
    return [scene.title for scene in files.load(path).scenes]


@pytest.mark.parametrize("answer", [Button.Save, Button.Discard, Button.Cancel])
def test_quitting_asks_about_the_what_if_on_stage(talk, path, answer):
    (question,) = answering(talk.close, answer)
    assert "1 what-if " in question
    assert talk.isVisible() == (answer == Button.Cancel)
    assert (saved_titles(path) == KEPT) == (answer == Button.Save)


def test_a_new_lesson_asks_and_a_cancel_at_any_question_loses_nothing(talk):
    leave(talk)
    dialogs.retitle(talk, "Changed")
    dialogs.press(talk, "Ctrl+N", Button.Cancel)
    dialogs.press(talk, "Ctrl+N", Button.Discard, Button.Cancel)
    assert len(talk.session.live_changes.unkept) == 1
    dialogs.press(talk, "Ctrl+N", Button.Discard, Button.Discard)
    assert (titles(talk.session), talk.session.live_changes.unkept) == ([""], [])


def test_opening_a_lesson_asks(talk, path):
    leave(talk)
    answering(lambda: talk.file_commands.open(files.find("twenty-thresholds")), Button.Save)
    assert saved_titles(path) == KEPT


@pytest.mark.parametrize("keys", [["Ctrl+Z"], ["M", "1"]], ids=["undone", "changed back"])
def test_a_change_that_was_taken_back_is_not_asked_about(talk, keys):
    press(*keys)
    assert answering(talk.close) == []


def test_a_live_change_can_be_redone(talk):
    press("Ctrl+Z", "Ctrl+Y")
    assert talk.presenter.session.scene.learner.kind == "consistent"


def test_undoing_what_was_brought_back_does_not_drop_it(talk):
    press("R", "Shift+R", "Ctrl+Z", "Shift+R")
    assert talk.presenter.session.scene.learner.kind == "consistent"
    leave(talk)
    assert len(talk.session.live_changes.unkept) == 1


def test_bringing_back_goes_round_all_what_ifs(talk):
    live, kinds = talk.presenter.session, []
    press("R", "M", "3")
    third = live.scene.learner.kind
    for _ in range(3):
        press("Shift+R")
        kinds.append(live.scene.learner.kind)
    assert kinds == ["consistent", third, "consistent"]


@pytest.mark.parametrize("is_kept_live", [True, False])
def test_undoing_the_keeping_sets_the_what_if_aside_again(talk, is_kept_live):
    if is_kept_live:
        press("Ctrl+D")
    leave(talk)
    press("Ctrl+Shift+D")
    changes = talk.session.live_changes
    assert (titles(talk.session), changes.unkept) == (KEPT, [])
    press("Ctrl+Z")
    assert len(changes.unkept) == 1
    press("Ctrl+Y")
    assert (titles(talk.session), changes.unkept) == (KEPT, [])


@pytest.mark.parametrize("saves", [False, True], ids=["on stage", "after saving the lesson"])
def test_the_recovery_copy_holds_the_what_ifs(talk, window, path, saves):
    home = path.with_name("recovery")
    if saves:
        leave(talk)
        press("Ctrl+S")
    until(lambda: list(home.glob("*/what-ifs.json")))
    talk.recovery._folder.lock.unlock()  # as the end of its process would
    later = window("twenty-thresholds")
    recovery = Recovery(later.session, home)
    answering(lambda: later.file_commands.offer_recovery(recovery), Button.Open)
    assert (later.session.lesson, later.session.document.path) == (lecture(), path)
    assert "set aside" in later.hint.text.text()
    later.commands.scene.keep.trigger()
    assert titles(later.session) == KEPT
    assert later.session.lesson.scenes[1].learner.kind == "consistent"
