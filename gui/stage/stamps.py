"""Small pictures of marks. Copying one is twenty times quicker than drawing a shape."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from engine.arrays import Floats, Ints
from gui.stage.canvas import Canvas, in_pixels
from gui.theme import Theme

Kind = TypeVar("Kind", bound=Hashable)


class CrowdCanvas(Canvas, ABC):
    """A canvas that has no pixels to stamp, but can repeat a drawing in many places."""

    @abstractmethod
    def crowd(
        self,
        places: Floats,
        which: Ints,
        kinds: Sequence[Kind],
        sizes: Sequence[int],
        paint: Callable[[Kind, Canvas], None],
    ) -> None:
        """Puts one of the kinds on each row of x and y, those of a larger size first.

        `paint` draws a kind around the origin. The painter may clip, but not transform or fade.
        """


@lru_cache(maxsize=1024)
def _stamp(
    paint: Callable[[Kind, Canvas], None], kind: Kind, reach: float, scale: float, theme: Theme
) -> QImage:
    middle = math.ceil(reach * scale)
    stamp = QImage(2 * middle, 2 * middle, QImage.Format.Format_ARGB32_Premultiplied)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.translate(middle, middle)
        painter.scale(scale, scale)
        paint(kind, Canvas(painter, theme))
    return stamp


def put(
    canvas: Canvas,
    places: Floats,
    which: Ints,
    reaches: Mapping[Kind, float],
    paint: Callable[[Kind, Canvas], None],
) -> None:
    """Puts one of the kinds in `reaches` on each row of x and y.

    `paint` draws a kind around the origin, and stays within its reach.
    """
    with in_pixels(canvas.painter) as to_pixels:
        scale, draw = to_pixels.m11(), canvas.painter.drawImage
        stamps = [_stamp(paint, *each, scale, canvas.theme) for each in reaches.items()]
        middles = np.array([stamp.width() // 2 for stamp in stamps], int)[which, None]
        # A half always rounds up, so that a point lands on the same pixel in any picture.
        centres = np.floor(places * scale + (to_pixels.dx(), to_pixels.dy()) + 0.501)
        for left, top, index in np.column_stack([centres - middles, which]).astype(int).tolist():
            draw(left, top, stamps[index])
