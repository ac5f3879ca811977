"""Play, step, scrub and speed."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QToolButton

from gui.panels.fields import Choice
from gui.panels.timeline import Timeline
from gui.state.session import Session

SPEEDS = {0.5: "½ ×", 1.0: "1 ×", 2.0: "2 ×", 4.0: "4 ×", 8.0: "8 ×", 32.0: "32 ×"}


class Transport(QFrame):
    def __init__(
        self, session: Session, moves: Sequence[QAction], extras: Sequence[QAction]
    ) -> None:
        super().__init__()
        self._session = session
        self.timeline = Timeline()
        self.timeline.actionTriggered.connect(self._scrub)
        self._where = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._where.setMinimumWidth(124)
        self.speed = Choice(SPEEDS)
        self.speed.setAccessibleName("Speed")
        self.speed.setToolTip("Speed")
        self.speed.setMinimumContentsLength(3)
        self.speed.display(session.playback.speed)
        self.speed.committed.connect(self._set_speed)

        layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 4, 8, 4)
        layout.setSpacing(2)
        for action in moves:
            layout.addWidget(_button(action, Qt.ToolButtonStyle.ToolButtonIconOnly, 24))
        layout.addWidget(self.timeline, 1)
        layout.addWidget(self._where)
        layout.addWidget(self.speed)
        for action in extras:
            layout.addWidget(_button(action, Qt.ToolButtonStyle.ToolButtonTextBesideIcon, 18))
        session.show_changed.connect(self._load)
        session.playback.moved.connect(self._follow)
        self._load()

    def _load(self) -> None:
        self.timeline.set_steps(self._session.show.steps)
        self._follow()

    def _follow(self) -> None:
        index = self._session.playback.index
        self.timeline.setValue(index)
        self._where.setText(self._session.show.where(index))

    def _scrub(self) -> None:
        self._session.playback.seek(self.timeline.sliderPosition())

    def _set_speed(self) -> None:
        self._session.playback.speed = self.speed.value()


def _button(action: QAction, style: Qt.ToolButtonStyle, size: int) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setToolButtonStyle(style)
    button.setIconSize(QSize(size, size))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button
