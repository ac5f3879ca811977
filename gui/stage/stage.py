"""Paints frames, and caches each part's picture for as long as the part stays on stage."""

from collections.abc import Iterator
from concurrent.futures import wait
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap, QTransform

from engine.language import speaking
from gui.frames.frame import Frame
from gui.frames.geometry import Rect
from gui.frames.parts import Part
from gui.frames.plots import Chart
from gui.stage.canvas import Canvas, in_pixels
from gui.stage.paint_prose import typeset_ahead
from gui.stage.painters import paint_ground, paint_part
from gui.stage.pdf_images import Drawing
from gui.theme import Theme


def fitted(viewport: Rect, width: float, height: float) -> QTransform:
    """The transform from the stage to a device of that size: as large as fits, and centred."""
    scale = min(width / viewport.width, height / viewport.height)
    x, y = viewport.centre
    return QTransform(scale, 0, 0, scale, width / 2 - x * scale, height / 2 - y * scale)


def _cached_parts(frame: Frame) -> Iterator[tuple[Part, float]]:
    """The frame's parts, with a chart split into axes and lines, as only the lines change."""
    for part, opacity in frame.layers:
        if isinstance(part, Chart):
            yield replace(part, series=()), opacity
            part = replace(part, with_axes=False)
        yield part, opacity


class _Rendering(NamedTuple):
    """All that a part's pixels depend on. The shifts are fractions of a pixel."""

    theme: Theme
    language: str
    scale: float
    shift_x: float
    shift_y: float


@dataclass(eq=False)
class _Sprite:
    """A part and its picture, which is made when it is first needed."""

    part: Part
    bounds: QRectF
    rendering: _Rendering | None = None
    image: QImage = field(init=False)
    corner: QPoint = field(init=False)
    # A page of a PDF that was not ready, and that the picture lacks.
    awaited: Drawing | None = None

    def is_stale(self, rendering: _Rendering) -> bool:
        return self.rendering != rendering or bool(self.awaited and self.awaited.done())

    def repaint(self, rendering: _Rendering, patience: float | None) -> None:
        theme, language, scale, *shifts = rendering
        placing = QTransform(scale, 0, 0, scale, *shifts)
        area = placing.mapRect(self.bounds).toAlignedRect()
        image = QImage(area.size(), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        # Noted first, so that a part that raises is not tried again in every frame.
        self.rendering, self.image, self.corner = rendering, image, area.topLeft()
        with QPainter(image) as painter, speaking(language):
            painter.setTransform(placing * QTransform.fromTranslate(-area.x(), -area.y()))
            paint_part(self.part, canvas := Canvas(painter, theme, patience))
        self.awaited = canvas.awaited


class Stage:
    def __init__(self, theme: Theme, patience: float | None = None) -> None:
        """`patience` is how many seconds it waits for a page of a PDF, if not to the end."""
        self._patience = patience
        self.frame = Frame(())
        self.theme = theme
        self._sprites: dict[Part, _Sprite] = {}
        # From back to front, with their opacities.
        self._layers: dict[_Sprite, float] = {}
        # Painted ahead, for a frame that is expected.
        self._prepared: dict[Part, _Sprite] = {}
        self._last_rendering: _Rendering | None = None
        # The kinds of part that are not painted for the time being.
        self.postponed: tuple[type[Part], ...] = ()

    @property
    def is_incomplete(self) -> bool:
        """Whether it was painted without a page of a PDF, and should be painted again soon."""
        return any(sprite.awaited for sprite in self._layers)

    def show(self, frame: Frame) -> list[QRectF]:
        """Takes the next frame. Returns the areas of the stage that need repainting."""
        before, now = self._layers, dict[_Sprite, float]()
        for part, opacity in _cached_parts(frame):
            if (sprite := self._sprites.get(part)) is None:
                sprite = self._prepared.get(part) or _Sprite(part, QRectF(*part.bounds))
                self._sprites[part] = sprite
            # A part that fades into itself is there twice, and must not dim.
            now[sprite] = 1 - (1 - now[sprite]) * (1 - opacity) if sprite in now else opacity
        is_translated = frame.language != self.frame.language
        self.frame, self._layers = frame, now
        for sprite in before.keys() - now.keys():
            del self._sprites[sprite.part]
        changed = {sprite for sprite, _ in before.items() ^ now.items()}
        staying = zip((s for s in before if s in now), (s for s in now if s in before), strict=True)
        changed.update(one for one, other in staying if one is not other)
        changed.update(now if is_translated else ())
        return [sprite.bounds for sprite in changed]

    def prepare(self, frame: Frame) -> Iterator[object]:
        """Paints the new parts of a frame that is yet to be shown. It yields after each piece."""
        if self._last_rendering is None:
            return
        rendering = self._last_rendering._replace(language=frame.language)
        earlier, self._prepared = self._prepared | self._sprites, {}
        for part, _ in _cached_parts(frame):
            sprite = self._prepared[part] = earlier.get(part) or _Sprite(part, QRectF(*part.bounds))
            if sprite.rendering is None:
                yield from typeset_ahead(part)
                sprite.repaint(rendering, patience=0)
                yield part
            while sprite.awaited:
                if wait([sprite.awaited], 0.003).done or sprite.awaited.cancelled():
                    sprite.repaint(rendering, patience=0)
                yield part

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        """Paints in stage units. If a part raises, the others are still painted."""
        paint_ground(self.frame, painter, self.theme, visible)
        faults = []
        with in_pixels(painter) as to_pixels:
            (x, shift_x), (y, shift_y) = _split(to_pixels.dx()), _split(to_pixels.dy())
            rendering = self._last_rendering = _Rendering(
                self.theme, self.frame.language, to_pixels.m11(), shift_x, shift_y
            )
            painter.translate(x, y)
            for sprite, opacity in self._layers.items():
                if not sprite.bounds.intersects(visible) or isinstance(sprite.part, self.postponed):
                    continue
                try:
                    if sprite.is_stale(rendering):
                        sprite.repaint(rendering, self._patience)
                except Exception as fault:
                    faults.append(fault)
                painter.setOpacity(opacity)
                painter.drawImage(sprite.corner, sprite.image)
        if faults:
            raise faults[0]

    def picture(self, frame: Frame, width: int, height: int) -> QImage:
        self.show(frame)
        image = QImage(width, height, QImage.Format.Format_RGB32)
        fit = fitted(frame.viewport, width, height)
        with QPainter(image) as painter:
            painter.setTransform(fit)
            self.paint(painter, fit.inverted()[0].mapRect(QRectF(-1, -1, width + 2, height + 2)))
        return image

    def pixmap(self, frame: Frame, size: QSize, pixel_ratio: float) -> QPixmap:
        """A frame's picture for a widget, at its screen's pixel ratio."""
        pixels = size * pixel_ratio
        made = QPixmap.fromImage(self.picture(frame, pixels.width(), pixels.height()))
        made.setDevicePixelRatio(pixel_ratio)
        return made


def _split(offset: float) -> tuple[float, float]:
    """Whole pixels and a fraction, rounded so that floating-point noise causes no repaint."""
    return divmod(round(offset * 64) / 64, 1)
