"""Recording in the presenter, with keys and the mouse."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from engine.lesson.schema import Scene
from engine.recording import cuts, microphone, writing
from engine.recording.reading import Recording
from engine.setups.ink import InkStroke, written_points
from gui.export.options import Options
from gui.export.replay import Replay
from gui.frames.ink import Cover
from gui.frames.plane_parts import Axes
from gui.panels.recording.review_dialog import ReviewDialog
from gui.panels.widgets.notes import Note
from tests import sound_server
from tests.engine.recording.talks import Talk
from tests.gui.driving import (
    click,
    drag,
    drought,
    hold,
    hover,
    leave,
    lecture,
    let_go,
    online,
    press,
    settle,
    spin,
    until,
)
from tests.gui.export.dialogs import Button, answering, confirm
from tests.gui.export.readers import difference, on_stage, probe
from tests.gui.presenter.lecture import DAYS, Lecture
from tests.sound_server import loud_seconds, pitch, tone


@pytest.fixture
def path(tmp_path):
    return tmp_path / "talk.vsrec"


@pytest.fixture
def server():
    if not sound_server.is_installed():
        pytest.skip("PulseAudio is not installed")
    with sound_server.sound_server() as started:
        yield started


def start(window, path, check=lambda dialog: True):
    def answer(dialog):
        dialog.path = path
        return check(dialog) and confirm(dialog)

    answering(lambda: press("F9"), answer)
    front = window.presenter.screens.front
    front.activateWindow()
    until(lambda: QApplication.activeWindow() is front)
    return window.recordings.recorder


class Witness:
    """Notes what the projector shows at some moments, to compare it with the recording."""

    def __init__(self, talk, path):
        self._talk, self._path, self._seen = talk, path, []
        self._recorder = start(talk.window, path)

    def look(self):
        spin(5)
        self._seen.append((self._recorder.take.milliseconds, self._talk.frame))
        spin(5)

    def compare(self):
        size = self._talk.view.size().toTuple()
        press("F9")
        recording = Recording(self._path)
        replay = Replay(recording.lesson, Options(size=size))
        assert len({frame for _, frame in self._seen}) == len(self._seen)
        for number, (time, frame) in enumerate(self._seen):
            ((_, state),) = recording.states([cuts.Span(time + 1, time + 2)])
            replayed = replay.frame(state)
            is_same = replayed == frame
            assert is_same or not difference(on_stage(replayed, size), on_stage(frame, size)), (
                number
            )
        return recording


def test_steps_what_ifs_answers_zoom_and_ink_replay_as_they_were(window, path):
    talk = Lecture(window, online("Days", *DAYS), drought())
    witness = Witness(talk, path)
    for keys in "PgUp", "M 2", "Z", "Z Ctrl+D", "Ctrl+PgDown", "PgDown +":
        talk.press(*keys.split())
        witness.look()
    talk.press("Home")
    talk.live.playback.seek(talk.live.playback.last)
    talk.press("Shift+Q")
    hover(talk.view, talk.at(30, 30))
    witness.look()
    talk.press("Q")
    drag(talk.view, talk.at(10, 5), talk.at(60, 30))
    witness.look()
    talk.press("P")
    hold(talk.view, talk.at(10, 5))
    for x in 20, 30:
        hover(talk.view, talk.at(x, x))
        witness.look()
    let_go(talk.view, talk.at(40, 20))
    witness.look()
    talk.press(",")
    drag(talk.view, QPoint(100, 100), QPoint(200, 150))
    witness.look()
    talk.press(",", "E", "P")
    talk.live.playback.run(2, 2)
    talk.live.playback._timer.stop()
    talk.live.playback.advance(talk.live.playback.step.motion / 2)
    witness.look()
    assert not witness.compare().has_sound


@pytest.mark.parametrize("kind", ["thresholds", "half-planes"])
def test_a_hypothesis_that_is_asked_about_replays_as_it_was(window, path, kind):
    talk = Lecture(window, online("Days", *DAYS, hypotheses={"kind": kind}))
    witness = Witness(talk, path)
    talk.press("Q")
    drag(talk.view, talk.at(30, 5), talk.at(60, 30))
    assert talk.presenter.frames.inquiry.hypothesis
    witness.look()
    witness.compare()


def test_a_truth_that_is_being_drawn_replays_as_it_was(window, path):
    talk = Lecture(window, drought())
    witness = Witness(talk, path)
    talk.press("Shift+H")
    witness.look()
    hold(talk.view, talk.at(10, 5))
    hover(talk.view, talk.at(40, 30))
    settle(talk.live)
    witness.look()
    let_go(talk.view, talk.at(40, 30))
    settle(talk.live)
    witness.compare()


def test_the_spotlight_stays_on_its_place_in_another_shape_and_a_blank_hides_all(window, path):
    talk = Lecture(window, online("Days", *DAYS))
    recorder = start(talk.window, path)
    talk.press("L")
    hover(talk.view, talk.at(80, 10))
    spin(20)
    talk.press("B")
    spin(20)
    assert recorder.mark.isVisible()
    assert recorder.mark.warning.text() == "No microphone: only the picture is recorded"
    leave(talk.window)
    assert any(
        "without a microphone" in each.text() for each in talk.window.hint.findChildren(Note)
    )
    recording = Recording(path)
    replay = Replay(recording.lesson, Options(size=(1080, 1920)))
    *_, lit, blank = (replay.frame(state) for _, state in recording.states(recording.spans))
    place = lit.parts(Axes)[0].plane.to_stage(80, 10)
    assert lit.parts(Cover)[0].spotlight == pytest.approx(place, abs=2)
    assert on_stage(blank, (108, 192)).max() == 0


def test_a_beep_is_recorded_in_time_and_the_microphone_is_open_only_while_shown(
    window, path, server
):
    talk = Lecture(window, online("Days", *DAYS))
    assert (microphone.names(), server.listeners()) == (["Monitor of Room"], 0)
    answering(lambda: press("F9"), lambda dialog: server.listeners() and not dialog.reject())
    assert server.listeners() == 0
    talk.presenter.screens.come_forward()
    until(lambda: QApplication.activeWindow() is talk.presenter.screens.front)
    with ThreadPoolExecutor() as player:
        levels = []

        def has_shown_a_beep(dialog):
            if not levels:
                player.submit(server.play, tone(0.5))
            levels.append(dialog.meter.value())
            return max(levels) > 20 and levels[-1] == 0

        recorder = start(talk.window, path, has_shown_a_beep)
        until(lambda: recorder.take.milliseconds > 200)
        before = recorder.take.milliseconds / 1000
        player.submit(server.play, tone(0.5, 440))
        until(lambda: recorder.mark.meter.value() > 20)
        shown = recorder.take.milliseconds / 1000
    # It reaches the file while the recording runs, so a kill would not lose it.
    until(lambda: Recording(path).end > 1000 * shown + 700)
    assert not recorder.mark.warning.isVisible()
    leave(talk.window)
    assert server.listeners() == 0
    recording = Recording(path)
    samples = np.hstack([*recording.sound(recording.spans)])
    loud = loud_seconds(samples)
    # The null sink hands its sound over up to 50 ms before it is due.
    assert before - 0.08 <= loud[0] <= shown
    assert (len(loud) / 48_000, pitch(samples)) == pytest.approx((0.37, 440), rel=0.1)


def test_silence_and_an_unplugged_microphone_are_told_and_the_sound_returns(
    window, path, server, monkeypatch
):
    for name, seconds in ("_LONG_SILENCE", 0.3), ("_MISSING", 0.5), ("_REOPENING", 1):
        monkeypatch.setattr(microphone, name, seconds)
    talk = Lecture(window, online("Days", *DAYS))
    recorder = start(talk.window, path)
    until(lambda: "silent" in recorder.mark.warning.text())
    server.unplug()
    until(lambda: "No microphone" in recorder.mark.warning.text())
    back = recorder.take.milliseconds / 1000
    server.start()
    until(lambda: "silent" in recorder.mark.warning.text())
    server.play(np.hstack([tone(0.3), 0 * tone(0.3)]))
    press("F9")
    recording = Recording(path)
    assert loud_seconds(np.hstack([*recording.sound(recording.spans)]))[0] > back


def test_a_failed_write_stops_the_recording_and_stays_in_sight(window, path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    talk = Lecture(window, online("Days", *DAYS))
    recorder = start(talk.window, path)
    monkeypatch.setattr("os.fsync", fail)
    until(lambda: not recorder.is_running)
    assert recorder.mark.warning.isVisible()
    assert recorder.mark.warning.text() == "The recording has stopped: No space left on device"
    assert Recording(path).end >= 500


def test_a_pause_keeps_what_happens_out(window, path):
    talk = Lecture(window, lecture())
    recorder = start(talk.window, path)
    for key in "Shift+F9", "Ctrl+PgDown", "Ctrl+PgDown":
        spin(10)
        talk.press(key)
    assert recorder.mark.time.text() == "Paused 0:00"
    press("Shift+F9")
    spin(10)
    press("F9")
    recording = Recording(path)
    assert {state.scene.number for _, state in recording.states(recording.spans)} == {1, 3}
    assert not recorder.mark.isVisible()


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
