"""The bar below the stage: the play and step buttons, the timeline and the speed."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QLabel

from engine.words import spelled
from gui.panels.editor.timeline import Timeline
from gui.panels.widgets.buttons import button
from gui.panels.widgets.fields import Choice
from gui.panels.widgets.layouts import hbox
from gui.state.session import Session
from gui.theme import Theme
from gui.views.shows import controls_of

SPEEDS = {0.5: "½ ×", 1.0: "1 ×", 2.0: "2 ×", 4.0: "4 ×", 8.0: "8 ×", 32.0: "32 ×"}


class PlaybackBar(QFrame):
    def __init__(
        self, session: Session, moves: Sequence[QAction], extras: Sequence[QAction]
    ) -> None:
        super().__init__()
        self._session = session
        self.timeline = Timeline()
        self.timeline.actionTriggered.connect(self._scrub)
        self._step_label = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._step_label.setTextFormat(Qt.TextFormat.PlainText)
        self.speed = Choice(SPEEDS, session.playback.speed, name="Speed")
        self.speed.setToolTip("Speed")
        self.speed.setMinimumContentsLength(3)
        self.speed.committed.connect(self._set_speed)

        left = [button(action, 24) for action in moves]
        middle = (self.timeline, 1), self._step_label, self.speed
        layout = hbox(*left, *middle, on=self, margins=(8, 4, 8, 4), spacing=2)
        self._extras = [(action, button(action, 18, labelled=True)) for action in extras]
        for action, extra in self._extras:
            layout.addWidget(extra)
            action.enabledChanged.connect(self._show_enabled_extras)
        self._show_enabled_extras()
        session.show_changed.connect(self._load)
        session.playback.moved.connect(self._follow)
        self._load()

    def _show_enabled_extras(self) -> None:
        for action, extra in self._extras:
            extra.setVisible(action.isEnabled())

    def _load(self) -> None:
        show = self._session.show
        self.timeline.set_steps(show.steps)
        self._fit_step_label()
        self._follow()

    def _where(self, index: int) -> str:
        """A step that the show knows only by its key has the name that the inspector gives it."""
        show = self._session.show
        key, where = show.steps[index].name, show.where(index)
        named = controls_of(show.scene.traits).steps.get(key)
        return named.name if named and where == spelled(key) else where

    def _fit_step_label(self) -> None:
        """Makes the label wide enough for any step, so that the timeline stays put in a drag."""
        show, metrics = self._session.show, self._step_label.fontMetrics()
        # Numbers only grow, so the last step of each name has the most words.
        lasts = {step.name: index for index, step in enumerate(show.steps)}.values()
        widest = max(metrics.horizontalAdvance(self._where(index)) for index in lasts)
        self._step_label.setFixedWidth(max(widest + 20, 110))

    def set_theme(self, theme: Theme) -> None:
        self.timeline.set_theme(theme)
        self._fit_step_label()

    def _follow(self) -> None:
        index = self._session.playback.index
        self.timeline.setValue(index)
        self._step_label.setText(self._where(index))

    def _scrub(self) -> None:
        self._session.playback.seek(self.timeline.sliderPosition())

    def _set_speed(self) -> None:
        self._session.playback.speed = self.speed.value()
