"""The stage as a widget. It shows frames, and reports the mouse in stage units."""

import math
import sys

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QResizeEvent,
    QSinglePointEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from gui.frames.chart_data import chart_at, charts_of, description
from gui.frames.frame import Frame
from gui.frames.layout import Layout
from gui.frames.zooming import A_NOTCH
from gui.stage.pdf_images import PATIENCE
from gui.stage.stage import Stage, fitted
from gui.theme import LIGHT, Theme

# A chart is described once it has stood still for so long, and not in every frame.
_CALM_MS = 150


def pinched(event: QNativeGestureEvent) -> float:
    """The notches of the wheel that would zoom as much as a gesture on a touchpad."""
    if event.gestureType() != Qt.NativeGestureType.ZoomNativeGesture:
        return 0
    return math.log(max(1 + event.value(), 0.1), A_NOTCH)


class StageView(pg.GraphicsView):
    # x, y and whether the button is the secondary one.
    pressed = Signal(float, float, bool)
    middle_pressed = Signal(float, float)
    # In place of the second press.
    chart_double_clicked = Signal(float, float)
    moved = Signal(float, float)
    released = Signal(float, float)
    # x, y and the notches, which are positive away from the user. A pinch counts in them too.
    wheeled = Signal(float, float, float)
    left = Signal()
    frame_changed = Signal()
    refitted = Signal()
    painted = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.stage = Stage(LIGHT, PATIENCE)
        self._retry = QTimer(self, singleShot=True, interval=30)
        self._retry.timeout.connect(self.viewport().update)
        self._button = Qt.MouseButton.NoButton
        self._describing = QTimer(self, singleShot=True, interval=_CALM_MS)
        self._describing.timeout.connect(self._describe)
        self.set_theme(LIGHT)
        self.setAccessibleName("Stage")
        self.setMinimumSize(320, 180)
        self.setAcceptDrops(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setCacheMode(self.CacheModeFlag.CacheNone)

    def set_theme(self, theme: Theme) -> None:
        self.stage.theme = theme
        self.viewport().update()

    def filling_layout(self) -> Layout:
        return Layout.filling(self.viewport().width(), self.viewport().height())

    def show_frame(self, frame: Frame) -> None:
        earlier = self.stage.frame
        to_widget = self.viewportTransform()
        for area in self.stage.show(frame):
            self.viewport().update(to_widget.mapRect(area).toAlignedRect().adjusted(-1, -1, 1, 1))
        if frame.viewport != earlier.viewport:
            self._fit()
        if frame.band != earlier.band:
            self.viewport().update()
        if charts_of(frame):
            self._describing.start()
        else:
            self._describe()
        self.frame_changed.emit()

    def _describe(self) -> None:
        text = f"{self.stage.frame.page_text} {description(self.stage.frame)}".strip()
        if text != self.accessibleDescription():
            self.setAccessibleDescription(text)

    def drawBackground(self, painter: QPainter, exposed: QRectF) -> None:
        try:
            self.stage.paint(painter, exposed.adjusted(-2, -2, 2, 2))
        except Exception as fault:  # PySide crashes if one leaves this method.
            sys.excepthook(type(fault), fault, fault.__traceback__)
        if self.stage.is_incomplete:
            self._retry.start()
        self.painted.emit()

    def _fit(self) -> None:
        visible = QRectF(self.viewport().rect())
        fit = fitted(self.stage.frame.viewport, max(visible.width(), 1), max(visible.height(), 1))
        self.setTransform(fit.fromScale(fit.m11(), fit.m22()))
        self.setSceneRect(fit.inverted()[0].mapRect(visible))
        self.viewport().update()
        self.refitted.emit()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        # pyqtgraph calls this from its constructor, before there is a stage.
        if hasattr(self, "stage"):
            self._fit()

    def _place(self, event: QSinglePointEvent) -> tuple[float, float]:
        place = self.viewportTransform().inverted()[0].map(event.position())
        return place.x(), place.y()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        buttons = Qt.MouseButton
        alone = event.buttons() in (event.button(), buttons.NoButton)
        if alone and event.button() in (buttons.LeftButton, buttons.RightButton):
            self._button = event.button()
            self.pressed.emit(*self._place(event), self._button == buttons.RightButton)
        elif alone and event.button() == buttons.MiddleButton:
            self._button = event.button()
            self.middle_pressed.emit(*self._place(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        place = self._place(event)
        if event.button() == Qt.MouseButton.LeftButton and chart_at(self.stage.frame, *place):
            self._button = event.button()
            self.chart_double_clicked.emit(*place)
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.moved.emit(*self._place(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self._button:
            self._button = Qt.MouseButton.NoButton
            self.released.emit(*self._place(event))

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.wheeled.emit(*self._place(event), event.angleDelta().y() / 120)
        event.ignore()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and (notches := pinched(event)):
            self.wheeled.emit(*self._place(event), notches)
            return True
        return bool(super().viewportEvent(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
