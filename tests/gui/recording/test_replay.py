"""A recording replays what the projector showed."""

import pytest
from PySide6.QtCore import QPoint

from engine.recording import cuts
from engine.recording.reading import Recording
from gui.export.options import Options
from gui.export.replay import Replay
from gui.frames.ink import Cover
from gui.frames.plane_parts import Axes
from gui.panels.widgets.notes import Note
from tests.gui.driving import (
    drag,
    drought,
    hold,
    hover,
    leave,
    let_go,
    online,
    press,
    settle,
    spin,
)
from tests.gui.export.readers import difference, on_stage
from tests.gui.presenter.lecture import DAYS, Lecture
from tests.gui.recording.starting import start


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
    talk.press("F9")  # Esc would first put the spotlight down, which is recorded too.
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
