"""Recording in the presenter: the sound, pauses and failures."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from engine.recording import microphone
from engine.recording.reading import Recording
from tests.gui.driving import (
    leave,
    lecture,
    online,
    press,
    spin,
    until,
)
from tests.gui.export.dialogs import answering
from tests.gui.presenter.lecture import DAYS, Lecture
from tests.gui.recording.starting import start
from tests.sound_server import loud_seconds, pitch, tone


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
