"""A recording's file, new takes of a scene, and the dialog that reviews them."""

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from engine.lesson.schema import Scene
from engine.recording import microphone, writing
from engine.recording.reading import Recording
from engine.setups.ink import InkStroke, written_points
from gui.panels.recording.review_dialog import ReviewDialog
from gui.panels.widgets.notes import Note
from tests.engine.recording.talks import Talk
from tests.gui.driving import (
    click,
    leave,
    lecture,
    press,
    until,
)
from tests.gui.export.dialogs import Button, answering, confirm
from tests.gui.export.readers import probe
from tests.gui.recording.starting import start
from tests.sound_server import pitch


def test_a_file_that_has_appeared_meanwhile_is_not_replaced(window, path):
    path.write_text("mine")
    editor = window(lecture())

    def answer(dialog):
        dialog.path = path
        return confirm(dialog)

    (said,) = answering(lambda: press("F9"), answer, Button.Ok)
    assert ("exists already" in said, path.read_text(), editor.presenter) == (True, "mine", None)


@pytest.mark.parametrize(
    ("agrees", "records"), [(True, True), (True, False), (False, True)], ids=str
)
def test_a_recording_is_replaced_only_after_a_yes_and_a_click_on_record(
    window, path, agrees, records
):
    Talk(path).show(1, 2).show(2, 2).finish()
    old, editor = path.read_bytes(), window("twenty-thresholds")
    editor.activateWindow()
    until(editor.isActiveWindow)
    choosing = []

    # A timer does not fire within its own call, so each dialog is opened from another one,
    # and each answer waits for its own dialog.
    def choose(dialog):
        dialog.path = path.with_name("other.vsrec")
        choosing.append(dialog)
        QTimer.singleShot(0, lambda: (dialog.choose.click(), choosing.clear()))
        return True

    def name_the_old_one(dialog):
        if not isinstance(dialog, QFileDialog):
            return False
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        QTimer.singleShot(0, dialog.accept)
        return True

    def answer(dialog):
        if is_asked := isinstance(dialog, QMessageBox):
            dialog.button(Button.Yes if agrees else Button.No).click()
        return is_asked

    def give_up(dialog):
        return agrees or (isinstance(dialog, QFileDialog) and not dialog.reject())

    def decide(dialog):
        if choosing:
            return False
        assert (path.read_bytes(), dialog.effect.isVisible()) == (old, agrees)
        return confirm(dialog) if records else not dialog.reject()

    asked = answering(lambda: press("F9"), choose, name_the_old_one, answer, give_up, decide)
    assert "talk.vsrec" in asked[0]
    if records:
        until(lambda: editor.recordings.recorder.take.milliseconds > 20)
        editor.presenter.leave()
    if agrees and records:
        assert Recording(path).lesson.title == editor.session.lesson.title != lecture().title
    else:
        assert path.read_bytes() == old
    assert path.with_name("other.vsrec").exists() == (not agrees)


def test_another_window_is_offered_the_last_recording(window, path):
    first = window(lecture())
    start(first, path)
    leave(first)
    offered = []

    def look(dialog):
        offered.extend(dialog.selectedFiles())
        return not dialog.reject()

    answering(window(lecture()).commands.play.review_wanted.emit, look)
    assert offered == [str(path)]


def test_leaving_a_new_take_at_once_keeps_the_old_one_and_says_so(window, path, monkeypatch):
    monkeypatch.setattr(writing, "SHORTEST_CHAPTER_MS", 60_000)  # However slow the computer is.
    spans = Talk(path).show(1, 2).show(2, 2).finish().spans
    editor = window(lecture())

    def record(dialog):
        assert "replaces only “One”" in dialog.effect.text()
        return confirm(dialog)

    answering(lambda: editor.file_commands.open(path), lambda d: not click(d.again), record)
    until(lambda: editor.recordings.recorder.take.milliseconds > 20)
    editor.presenter.leave()
    assert Recording(path).spans == spans
    assert any("keeps the old one" in each.text() for each in editor.hint.findChildren(Note))


def test_a_kept_board_does_not_cost_a_new_take_the_open_lesson(window, path):
    Talk(path).show(1, 2).show(2, 2).show(3, 2).finish()
    one, *others = lecture().scenes
    board = Scene(view="text", ink=[InkStroke(points=written_points(np.ones((2, 3))))])
    editor = window(lecture().model_copy(update={"scenes": (one, board, *others)}))

    def choose_the_second(dialog):
        dialog.position.setValue(2000)
        return not click(dialog.again)

    answering(lambda: editor.file_commands.open(path), choose_the_second, confirm)
    presenter, recorder = editor.presenter, editor.recordings.recorder
    assert (presenter.session.scene.title, editor.session.lesson.scenes[1]) == ("Two", board)
    until(lambda: recorder.take.milliseconds > 1000)
    presenter.actions["next scene"].trigger()
    until(lambda: not recorder.is_running)
    recording = Recording(path)
    chapters = recording.chapters(recording.spans)
    assert [chapter.scene_number for chapter in chapters] == [1, 2, 3]
    assert chapters[1].end == 2000 + recorder.take.milliseconds


def test_a_scene_is_recorded_again_then_trimmed_and_the_video_made(window, path):
    Talk(path).show(1, 2).show(2, 2).show(3, 2).finish()
    editor = window("twenty-thresholds")

    def choose_the_second(dialog):
        click(
            dialog.scenes.viewport(), dialog.scenes.visualItemRect(dialog.scenes.item(1)).center()
        )
        assert dialog.position.value() == 2000
        click(dialog.again)
        return True

    answering(lambda: editor.file_commands.open(path), choose_the_second, confirm)
    presenter, recorder = editor.presenter, editor.recordings.recorder
    assert presenter.session.scene.title == "Two"
    until(lambda: recorder.take.milliseconds > 1000)
    presenter.actions["next scene"].trigger()
    until(lambda: not recorder.is_running)
    presenter.leave()

    def trim(dialog):
        assert isinstance(dialog, ReviewDialog)
        dialog.position.setValue(500)
        click(dialog.start_here)
        dialog.position.setValue(dialog.position.maximum() - 499)
        click(dialog.end_here)
        dialog.size_choice.display("540p")
        return confirm(dialog)

    answering(lambda: editor.file_commands.open(path), trim, video := path.with_suffix(".mp4"))
    until(lambda: not editor.exporting.running)
    chapters = probe(video, "-show_chapters")["chapters"]
    lengths = [float(each["end_time"]) - float(each["start_time"]) for each in chapters]
    assert [each["tags"]["title"] for each in chapters] == ["One", "Two", "Three"]
    assert lengths == pytest.approx([1.5, recorder.take.milliseconds / 1000, 1.5], abs=0.04)


def test_the_dialog_plays_the_sound_at_the_slider(window, path, server):
    Talk(path).show(1, 5).show(2, 2, 440).finish()
    editor, heard = window(lecture()), []
    listening = microphone.Microphone()
    listening.listener = heard.append

    def listen(dialog):
        dialog.position.setValue(5000)
        click(dialog.listen)
        until(lambda: sum(block.max() > 0.3 for block in heard) > 5)
        return not dialog.reject()

    answering(lambda: editor.file_commands.open(path), listen)
    listening.close()
    assert pitch(np.hstack(heard)) == pytest.approx(440, abs=10)
