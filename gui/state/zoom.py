"""Zooming and panning the plane, in the editor and in the presenter."""

from functools import cached_property

import pyqtgraph as pg
from PySide6.QtCore import QObject, QPointF, QRectF, Signal

from gui.frames.geometry import WHOLE, Plane, Window
from gui.frames.plane_parts import Axes
from gui.frames.zooming import A_NOTCH
from gui.state.session import Session

_MOST, _NOTCHES_OF_A_KEY = 16, 5
Place = tuple[float, float]


class Zoom(QObject):
    """Sets the session's window, which is the range of a ViewBox that lies over the plane."""

    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        session.document.scene_switched.connect(self.reset)
        session.document.replaced.connect(self.reset)

    @cached_property
    def _box(self) -> pg.ViewBox:
        box, least = pg.ViewBox(enableMenu=False, defaultPadding=0), 1 / _MOST
        box.setLimits(xMin=0, xMax=1, yMin=0, yMax=1, minXRange=least, minYRange=least)
        box.setRange(xRange=(0, 1), yRange=(0, 1))
        return box

    @property
    def is_on(self) -> bool:
        return self._session.window != WHOLE

    def reset(self) -> None:
        if self.is_on:
            self._box.setRange(xRange=(0, 1), yRange=(0, 1))
            self._follow()

    def toggle(self, place: Place | None = None) -> None:
        """Returns to the whole plane, or enlarges it."""
        if self.is_on:
            self.reset()
        else:
            self.enlarge(_NOTCHES_OF_A_KEY, place)

    def enlarge(self, notches: float, place: Place | None = None) -> None:
        """What lies at a place on the stage, or else in the middle, stays where it is."""
        frame = self._session.frame()
        if not (planes := frame.parts(Axes)):
            return
        x, y = place or planes[0].plane.area.centre
        plane = frame.plane_near(x, y) or planes[0].plane
        area = plane.area
        inside = min(max(x, area.left), area.right), min(max(y, area.top), area.bottom)
        # At its limit, the box would drift towards the pointer.
        factor = min(A_NOTCH**notches, _MOST * self._box.viewRect().width())
        self._box.scaleBy((1 / factor, 1 / factor), center=self._in_box(plane, inside))
        self._follow()

    def drag(self, plane: Plane, start: Place, end: Place) -> None:
        """Takes what lies at one place on the stage to another."""
        self._box.translateBy(self._in_box(plane, start) - self._in_box(plane, end))
        self._follow()

    def pan(self, across: float, up: float) -> None:
        """Moves the window by shares of its own width and height."""
        seen = self._box.viewRect()
        self._box.translateBy(x=across * seen.width(), y=up * seen.height())
        self._follow()

    def _in_box(self, plane: Plane, place: Place) -> QPointF:
        self._box.setGeometry(QRectF(*plane.area))
        return QPointF(self._box.mapSceneToView(QPointF(*place)))

    def _follow(self) -> None:
        across, up = self._box.viewRange()
        window = Window(*(round(float(edge), 9) + 0.0 for edge in (*across, *up)))
        if window != self._session.window:
            self._session.window = window
            self.changed.emit()
