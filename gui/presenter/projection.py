"""What the audience sees: the stage, and controls only while the mouse moves."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QWidget

from gui.presenter.controls import Controls
from gui.presenter.marks import MarkedView, Marks, Mode
from gui.state.session import Session
from gui.theme import Theme

_STILL_MS = 2500
_CURSORS = {Mode.SPOTLIGHT: Qt.CursorShape.BlankCursor, Mode.PEN: Qt.CursorShape.CrossCursor}


class Projection(QWidget):
    def __init__(
        self, session: Session, marks: Marks, theme: Theme, actions: Sequence[QAction]
    ) -> None:
        super().__init__()
        self._session, self._marks = session, marks
        self.view = MarkedView(marks, theme, for_speaker=False)
        self.controls = Controls(session, actions)
        self._mouse: tuple[float, float] | None = None
        self.stillness = QTimer(self, interval=_STILL_MS, singleShot=True)
        self.stillness.timeout.connect(self._rest)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.view, 0, 0)
        corner = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight
        layout.addWidget(self.controls, 0, 0, corner)
        policy = self.controls.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.controls.setSizePolicy(policy)
        self.put_controls_away()
        self.view.moved.connect(self._wake)
        marks.changed.connect(self._follow_marks)
        session.playback.moved.connect(self._draw)
        self._draw()

    def put_controls_away(self) -> None:
        self.stillness.stop()
        self._mouse = None
        self.controls.hide()
        self.view.viewport().setCursor(Qt.CursorShape.BlankCursor)

    def _draw(self) -> None:
        self.view.show_frame(self._session.frame())

    def _wake(self, x: float, y: float) -> None:
        # A window that comes up under a resting mouse is told of one move.
        before, self._mouse = self._mouse, (x, y)
        if before in (None, self._mouse) or self._marks.blank:
            return
        mode = self._marks.mode
        self.view.viewport().setCursor(_CURSORS.get(mode, Qt.CursorShape.ArrowCursor))
        # The pen and the spotlight need the whole stage, so the controls wait in their corner.
        near = self.controls.geometry().contains(self.view.mapFromScene(x, y))
        self.controls.setVisible(mode not in _CURSORS or (near and not self._marks.drawing))
        self.stillness.start()

    def _rest(self) -> None:
        if self.controls.dragging:
            self.stillness.start()
        else:
            self.put_controls_away()

    def _follow_marks(self) -> None:
        if self._marks.blank:
            self.put_controls_away()
