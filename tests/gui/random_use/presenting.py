"""The random user while presenting."""

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QApplication, QSlider

from engine.recording.reading import Recording
from engine.recording.writing import Take
from gui.panels.recording.start_dialog import StartDialog
from gui.presenter.keys import WHAT_IF_KEYS
from gui.views.shows import what_ifs_of
from tests.gui import driving
from tests.gui.driving import spin, until
from tests.gui.random_use.user import User, fields


def _decline_to_record():
    if isinstance(dialog := QApplication.activeModalWidget(), StartDialog):
        dialog.reject()


class Presenting(User):
    def __init__(self, window, random, record, folder):
        super().__init__(window, random, record)
        self.presenter = window.presenter
        self.session, self.view = self.presenter.session, self.presenter.projection.view
        self.toolbox, self.charts = self.presenter.toolbox, self.presenter.charts
        if self.presenter.screens.has_speaker and random.random() < 0.5:
            self.view = self.presenter.speaker.view
        self._lesson, self._folder = window.session.lesson, folder

    @property
    def may_cancel(self):
        """Only a live change can be taken back."""
        return self.session.has_live_changes

    def act(self):
        """A click may hit the button that records, whose dialog waits for an answer."""
        timer = QTimer(interval=100, timeout=_decline_to_record)
        timer.start()
        try:
            super().act()
        finally:
            timer.stop()

    def weights(self):
        return {
            self.click_stage: 4,
            self.drag_stage: 3,
            self.hover_stage: 1,
            self.zoom: 0.5,
            self.explore_a_chart: 2,
            self.move_playhead: 4,
            self.jump_to_a_step: 4,
            self.let_time_pass: 1,
            self.press_any_key: 8,
            self.choose_mouse_mode: 2,
            self.what_if_by_key: 4,
            self.what_if_by_panel: 3,
            self.search: 1,
            self.record_or_stop: 0.5,
            self.leave: 0.4,
        }

    def press_any_key(self):
        actions = self.presenter.actions
        left_out = "leave", "chart", "search", "record", *WHAT_IF_KEYS
        names = [name for name in actions if name not in left_out]
        self.press("2", "3", *(actions[name].shortcut().toString() for name in names))
        until(QApplication.activeWindow)

    def record_or_stop(self):
        """It starts without the dialog, which would wait for an answer."""
        recordings, path = self.window.recordings, self._folder / "talk.vsrec"
        if recordings.recorder and recordings.recorder.is_running:
            self.press("F9")
            assert Recording(path).lesson.scenes
        else:
            recordings.record(Take.first(path, self.session.rehearsed, True))

    def choose_mouse_mode(self):
        self.press("Q", "Shift+Q", "F", "Del", "Shift+H", "A", "P", ",")

    def what_if_by_key(self):
        if listed := [each for each in what_ifs_of(self.session.scene) if each.key]:
            chosen = self.random.choice(listed)
            self.record.note("what-if", chosen.name.split(" (")[0])
            self.press(chosen.key)
            # A fine grid would take long, and try nothing new.
            is_fine = chosen.name == "Grid" and max(self.session.scene.space.grid.shape) > 10
            self.press(*"1234567890"[: 2 if is_fine else len(chosen.options)])

    def what_if_by_panel(self):
        panel = self.presenter.panel
        self.presenter.navigation.dismiss()
        if not panel.isVisible():
            self.press("W")
            spin()
        name, field, _ = self.random.choice(fields(panel.widget()))
        self.record.note("panel", name.split(":")[0].split(" (")[0])
        self.record.log(name)
        panel.ensureWidgetVisible(field)
        if isinstance(field, QSlider):
            middle = field.height() // 2
            driving.drag(field, *(QPoint(self.somewhere_on(field).x(), middle) for _ in range(2)))
        else:
            field.click()

    def leave(self):
        kept = self.session.rehearsed
        while self.window.presenter:
            driving.press("Esc")
        self.come_back(self.window)  # which puts off the offer to keep any ink
        # Only a scene that was kept on purpose reaches the lesson.
        assert self.window.session.lesson is kept
        assert [s for s in kept.scenes if any(s is old for old in self._lesson.scenes)] == list(
            self._lesson.scenes
        )
