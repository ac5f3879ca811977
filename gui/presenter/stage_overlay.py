"""The presented stage's mouse mode, spotlight, blackout and progress line, and its stylus."""

from enum import Enum, auto

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QInputDevice, QMouseEvent, QPainter, QPointingDevice, QTabletEvent

from gui.frames.geometry import Rect
from gui.frames.ink import Cover
from gui.frames.parts import Ink
from gui.presenter.pen import Pen
from gui.stage import paint_ink
from gui.stage.canvas import Canvas
from gui.stage.view import StageView
from gui.theme import Theme

# In stage units.
_PROGRESS_WIDTH = 4


class MouseMode(Enum):
    """What the mouse does on the stage."""

    CLICK = auto()
    ASK = auto()
    FLIP = auto()
    REMOVE = auto()
    TRUTH = auto()
    WHY = auto()
    VOTES = auto()
    SPOTLIGHT = auto()
    PEN = auto()


class StageOverlay(QObject):
    changed = Signal()
    # For the first time, a stylus has come near.
    stylus_found = Signal()

    def __init__(self, parent: QObject, pen: Pen) -> None:
        super().__init__(parent)
        self.pen = pen
        self.mode = MouseMode.CLICK
        self.blank = self.has_stylus = False
        self.pointer: tuple[float, float] | None = None
        # The share done of the job that the stage waits for; None until that job proves slow.
        self.progress: float | None = None

    @property
    def writes(self) -> bool:
        """Whether a drag leaves ink. A board has nothing else to click on."""
        is_on_board = self.pen.is_board and self.mode is not MouseMode.SPOTLIGHT
        return self.mode is MouseMode.PEN or is_on_board

    @property
    def spotlight(self) -> tuple[float, float] | None:
        return self.pointer if self.mode is MouseMode.SPOTLIGHT else None

    def set_progress(self, share: float | None) -> None:
        if share != self.progress:
            self.progress = share
            self.changed.emit()

    def set_mode(self, mode: MouseMode) -> None:
        self.mode = mode
        self.changed.emit()

    def set_blank(self, blank: bool) -> None:
        self.blank = blank
        self.changed.emit()

    def move(self, x: float, y: float) -> None:
        self.pointer = x, y
        if self.mode is MouseMode.SPOTLIGHT:
            self.changed.emit()


class OverlaidView(StageView):
    def __init__(self, overlay: StageOverlay, theme: Theme, for_speaker: bool) -> None:
        super().__init__()
        self._overlay, self._is_for_speaker = overlay, for_speaker
        self._is_stylus_down = False
        self.viewport().setTabletTracking(True)
        self.set_theme(theme)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        overlay.changed.connect(self._repaint)

    def _repaint(self) -> None:
        self.viewport().update()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QTabletEvent):
            event.setAccepted(self._follow_stylus(event))
            return True
        if isinstance(event, QMouseEvent) and self._is_stray(event):
            return True
        return super().viewportEvent(event)

    def _is_stray(self, event: QMouseEvent) -> bool:
        """Whether it is the hand that holds the stylus, or an echo of the stylus itself."""
        if event.deviceType() == QInputDevice.DeviceType.TouchScreen:
            return self._overlay.has_stylus
        return self._overlay.pen.is_down and self._is_stylus_down

    def _follow_stylus(self, event: QTabletEvent) -> bool:
        """Writes with it, or else returns False, so that Qt makes it a mouse."""
        overlay, pen = self._overlay, self._overlay.pen
        if not overlay.has_stylus:
            overlay.has_stylus = True
            overlay.stylus_found.emit()
        erases = event.pointerType() == QPointingDevice.PointerType.Eraser
        is_tip = event.button() == Qt.MouseButton.LeftButton
        if event.type() == QEvent.Type.TabletPress and is_tip:
            self._is_stylus_down = (overlay.writes or erases) and not overlay.blank
            if self._is_stylus_down:
                erases |= Qt.MouseButton.RightButton in event.buttons()
                pen.press(*self._place(event), event.pressure(), erases)
        elif self._is_stylus_down and event.type() == QEvent.Type.TabletMove:
            pen.move(*self._place(event), event.pressure())
        elif self._is_stylus_down and is_tip:
            self._is_stylus_down = False
            pen.lift()
            return True
        return self._is_stylus_down

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        overlay, theme, exposed = self._overlay, self.stage.theme, exposed.adjusted(-2, -2, 2, 2)
        if overlay.progress is not None:
            top = self.stage.frame.viewport.row(0, _PROGRESS_WIDTH)
            line = top.column(0, max(overlay.progress, 0.02) * top.width)
            painter.fillRect(QRectF(*line), theme[Ink.POSITIVE])
        if overlay.blank and self._is_for_speaker:
            # While the projector is blank, the speaker still sees the stage, dimmed.
            painter.fillRect(exposed, paint_ink.SHADE)
        elif overlay.blank or overlay.spotlight:
            area = Rect(exposed.x(), exposed.y(), exposed.width(), exposed.height())
            cover = Cover(area, None if overlay.blank else overlay.spotlight)
            paint_ink.cover(cover, Canvas(painter, theme))
