"""A crosshair on the stage, with which the keyboard can do what the mouse does."""

from PySide6.QtCore import QEvent, QLineF, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gui.frames.parts import Ink
from gui.panels.widgets.focus_keys import is_shortcut_override
from gui.stage.view import StageView
from gui.state.session import Session
from gui.state.tools.toolbox import Toolbox

KEYS = (
    ("Arrows", "Move the crosshair; with Shift, finely"),
    ("Enter", "Click; with Shift, as the right button"),
    ("Space", "Hold the button to drag, and let it go"),
    ("Esc", "Put the crosshair away"),
)
_HINT = (
    "Arrows move, finely with Shift. Enter clicks, Shift+Enter right-clicks. "
    "Space holds to drag. Esc ends."
)
_Key = Qt.Key
_DIRECTIONS: dict[int, tuple[int, int]] = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}
_ENTER = _Key.Key_Return, _Key.Key_Enter
_TAKEN = *_DIRECTIONS, *_ENTER, _Key.Key_Space, _Key.Key_Escape
# In stage units.
_STRIDE, _FINE_STRIDE = 20, 2
_RADIUS = 17


class Crosshair(QWidget):
    def __init__(self, view: StageView, session: Session, toolbox: Toolbox) -> None:
        super().__init__(view, visible=False)
        self._view, self._session, self._toolbox = view, session, toolbox
        # The layout in which its place was chosen.
        self._layout = session.layout
        self.place = self._layout.plane.centre
        self._holding = False
        self.setAccessibleName("Crosshair")
        self.setFixedSize(2 * _RADIUS, 2 * _RADIUS)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        view.refitted.connect(self._follow)

    def toggle(self) -> None:
        if self.isVisible():
            self._view.setFocus()
            return
        if self._session.layout != self._layout:
            self._layout = self._session.layout
            self.place = self._layout.plane.centre
        self.show()
        self.setFocus()
        self._session.noticed.emit(_HINT, False)
        self._move_by(0, 0)

    def _move_by(self, across: float, down: float) -> None:
        (x, y), stage = self.place, self._session.layout.stage
        self.place = min(max(x + across, 0), stage.right), min(max(y + down, 0), stage.bottom)
        self._follow()
        self._toolbox.move(*self.place)
        show = self._session.show
        plane = self._session.frame().plane_near(*self.place) or show.plane
        readout = show.readout(self._session.playback.index, *plane.from_stage(*self.place))
        self.setAccessibleDescription(", ".join(readout))

    def _follow(self) -> None:
        self.move(self._view.mapFromScene(*self.place) - self.rect().center())

    def _hold(self, holding: bool, secondary: bool) -> None:
        self._holding = holding
        if holding:
            self._toolbox.press(*self.place, secondary)
        else:
            self._toolbox.release(*self.place)
        self.update()

    def event(self, event: QEvent) -> bool:
        if is_shortcut_override(event):
            event.setAccepted(event.key() in _TAKEN)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if direction := _DIRECTIONS.get(event.key()):
            stride = _FINE_STRIDE if shifted else _STRIDE
            self._move_by(direction[0] * stride, direction[1] * stride)
        elif event.key() == _Key.Key_Space:
            self._hold(not self._holding, shifted)
        elif event.key() in _ENTER:
            if not self._holding:
                self._hold(True, shifted)
            self._hold(False, shifted)
        elif event.key() == _Key.Key_Escape:
            self._view.setFocus()
        else:
            event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        reasons = Qt.FocusReason
        if event.reason() not in (reasons.PopupFocusReason, reasons.ActiveWindowFocusReason):
            self._holding = False
            self._toolbox.abandon()
            self._toolbox.leave()
            self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._view.stage.theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(_RADIUS, _RADIUS)
            for ink, width in (Ink.CARD, 6), (Ink.CHOSEN, 2.5):
                painter.setPen(QPen(theme[ink], width, c=Qt.PenCapStyle.RoundCap))
                for x, y in _DIRECTIONS.values():
                    painter.drawLine(QLineF(5 * x, 5 * y, 13 * x, 13 * y))
                if self._holding:
                    painter.drawEllipse(QPointF(), 9, 9)
