"""Records a presentation, and shows the speaker that it does."""

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QFrame, QLabel

from engine.recording import cuts
from engine.recording.microphone import Microphone
from engine.recording.writing import Take
from gui.panels.recording.meter import REFRESH_MS, Meter, warning
from gui.panels.widgets.layouts import hbox
from gui.presenter.presenter import Presenter
from gui.presenter.recording.watcher import Watcher


class RecordingMark(QFrame):
    """Tells the speaker of the recording. It is never in the video."""

    def __init__(self) -> None:
        super().__init__()
        self.time, self.meter, self.warning = QLabel(), Meter(), QLabel()
        self.time.setProperty("role", "recording")
        self.warning.setProperty("role", "warning")
        self.meter.setFixedWidth(48)
        hbox(self.time, self.meter, self.warning, on=self, margins=(6, 0, 6, 0), spacing=6)

    def follow(self, take: Take, microphone: Microphone) -> None:
        self.time.setText(f"{'Paused' if take.is_paused else '●'} {cuts.clock(take.milliseconds)}")
        self.meter.follow(microphone)
        self._warn("" if take.is_paused else warning(microphone))

    def show_failure(self, text: str) -> None:
        self.time.hide()
        self.meter.hide()
        self._warn(text)

    def _warn(self, text: str) -> None:
        self.warning.setText(text)
        self.warning.setVisible(bool(text))
        self.adjustSize()


class Recorder(QObject):
    # With a sentence for the lecturer, and whether it tells of a failure.
    stopped = Signal(str, bool)

    def __init__(
        self,
        presenter: Presenter,
        take: Take,
        microphone: Microphone,
        only_scene: int | None = None,
    ) -> None:
        super().__init__(presenter)
        self._presenter, self.take, self.microphone = presenter, take, microphone
        self._watcher = Watcher(presenter, take.lesson, only_scene)
        self._only_scene = only_scene
        self.is_running = True
        self.mark = RecordingMark()
        presenter.screens.add_floating(self.mark)
        # The signals of one change come one after another, and only the last finds it complete.
        self._changed = QTimer(self, singleShot=True, interval=0)
        self._changed.timeout.connect(self._note_stage)
        for source in presenter.frames, presenter.overlay, presenter.pen:
            source.changed.connect(self._changed.start)
        presenter.session.extended.connect(self._watcher.note_kept_scene)
        presenter.pause_wanted.connect(self.toggle_pause)
        presenter.leaving.connect(self.stop)
        self._refreshing = QTimer(self, interval=REFRESH_MS)
        self._refreshing.timeout.connect(self._refresh)
        self._refreshing.start()
        microphone.listener = take.add
        self.toggle_pause()

    def toggle_pause(self) -> None:
        if self.is_running:
            self.take.toggle_pause()
            self._note_stage()
            self._refresh()

    def stop(self) -> None:
        if not self.is_running:
            return
        self.is_running, take = False, self.take
        is_missing = self.microphone.is_missing
        self.microphone.close()
        take.finish()
        self._follow_take()
        if take.failure:
            # It stays until the next recording, since a speaker seldom looks.
            self.mark.show_failure(f"The recording has stopped: {take.failure}")
            text = f"The recording has stopped: {take.failure}. {take.path} holds it up to there."
        else:
            self.close()
            self._presenter.session.noticed.emit("The recording has ended.", False)
            text = self._outcome(", without a microphone at the end" if is_missing else "")
        self.stopped.emit(text, bool(take.failure))

    def close(self) -> None:
        self._refreshing.stop()
        self._presenter.screens.remove_floating(self.mark)
        self._presenter.speaker.make_room(0)

    def _outcome(self, remark: str) -> str:
        length, path = cuts.clock(self.take.milliseconds), self.take.path
        if self.take.is_false_start:
            return f"The new take was too short, so {path} keeps the old one."
        if self._only_scene is not None:
            return f"A new take of {length} replaces its scene in {path}{remark}."
        return f"Recorded {length} in {path}{remark}."

    def _note_stage(self) -> None:
        if self.is_running and self._only_scene not in (None, self._watcher.scene_number):
            self.stop()
        elif self.is_running and not self.take.is_paused:
            self.take.add(self._watcher.state())

    def _refresh(self) -> None:
        if self.take.failure:
            self.stop()
        else:
            self.mark.follow(self.take, self.microphone)
        self._follow_take()
        speaker, has_speaker = self._presenter.speaker, self._presenter.screens.has_speaker
        if has_speaker:
            self.mark.move(speaker.make_room(self.mark.width()) - self.mark.rect().center())
        else:
            self.mark.move(0, 0)
        self.mark.raise_()

    def _follow_take(self) -> None:
        actions = self._presenter.actions
        actions["record"].setChecked(self.is_running)
        actions["pause"].setVisible(self.is_running)
        actions["pause"].setChecked(self.take.is_paused)
