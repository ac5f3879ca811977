"""A scene of items that shows one frame after another, repainting only what changed."""

import sys
from dataclasses import replace

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPixmapCache, QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene

from gui.frames.frame import Frame
from gui.frames.geometry import Rect
from gui.frames.parts import Chart, Part
from gui.stage.canvas import Canvas
from gui.stage.painters import paint_ground, paint_part
from gui.theme import Theme

_KEPT_PICTURES_KB = 200_000


def fitted(viewport: Rect, width: float, height: float) -> QTransform:
    """From the stage to a device of that size: as large as fits, and centred."""
    scale = min(width / viewport.width, height / viewport.height)
    x, y = viewport.centre
    return QTransform(scale, 0, 0, scale, width / 2 - x * scale, height / 2 - y * scale)


def _pieces(part: Part) -> tuple[Part, ...]:
    """A chart's axes stand still while its lines grow, so each gets its own picture."""
    if isinstance(part, Chart):
        return replace(part, series=()), replace(part, with_axes=False)
    return (part,)


class _PartItem(pg.GraphicsObject):
    def __init__(self) -> None:
        self._bounds = QRectF()
        super().__init__()
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def become(self, part: Part, theme: Theme) -> None:
        self.prepareGeometryChange()
        self._part, self._theme, self._bounds = part, theme, QRectF(*part.bounds)
        self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        try:
            paint_part(self._part, Canvas(painter, self._theme))
        except Exception as fault:  # PySide crashes if one leaves this method.
            sys.excepthook(type(fault), fault, fault.__traceback__)


class Stage:
    def __init__(self, theme: Theme, scene: QGraphicsScene | None = None) -> None:
        QPixmapCache.setCacheLimit(_KEPT_PICTURES_KB)
        self._scene = scene or QGraphicsScene()
        self._scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self._shown: dict[Part, _PartItem] = {}
        # Items are hidden and used again, never deleted while the scene lives.
        self._spare: list[_PartItem] = []
        self.frame = Frame(())
        self.theme = theme

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        for part, item in self._shown.items():
            item.become(part, theme)

    def show(self, frame: Frame) -> None:
        self.frame = frame
        layers = {piece: opacity for part, opacity in frame.layers for piece in _pieces(part)}
        leaving = [self._shown.pop(part) for part in list(self._shown) if part not in layers]
        for depth, (part, opacity) in enumerate(layers.items()):
            if (item := self._shown.get(part)) is None:
                item = self._shown[part] = leaving.pop(0) if leaving else self._spare_item()
                item.become(part, self.theme)
                item.show()
            item.setZValue(depth)
            item.setOpacity(opacity)
        for item in leaving:
            item.hide()
        self._spare += leaving

    def _spare_item(self) -> _PartItem:
        if self._spare:
            return self._spare.pop()
        item = _PartItem()
        self._scene.addItem(item)
        return item

    def picture(self, frame: Frame, width: int, height: int) -> QImage:
        self.show(frame)
        image = QImage(width, height, QImage.Format.Format_RGB32)
        fit, source = fitted(frame.viewport, width, height), QRectF(*frame.viewport)
        with QPainter(image) as painter:
            painter.setTransform(fit)
            visible = fit.inverted()[0].mapRect(QRectF(image.rect().adjusted(-1, -1, 1, 1)))
            paint_ground(frame, painter, self.theme, visible)
            painter.resetTransform()
            self._scene.render(painter, fit.mapRect(source), source)
        return image
