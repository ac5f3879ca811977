"""Painting ink, the spotlight and the blanked projector."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from engine.arrays import Floats
from engine.setups.ink import Colour, InkStroke, read_points
from gui.frames.ink import Cover, PlacedInk, PlaneInk
from gui.frames.parts import Ink
from gui.stage.canvas import Canvas
from gui.stage.ink_places import on_stage
from gui.theme import LIGHT, Theme

COLOURS: dict[Colour, Ink] = {
    "red": Ink.ERROR,
    "blue": Ink.POSITIVE,
    "green": Ink.GREEN_PEN,
    "black": Ink.TEXT,
    "highlighter": Ink.HIGHLIGHTER,
}
SHADE = QColor(0, 0, 0, 150)
# In stage units.
_PEN_WIDTH, _HIGHLIGHTER_WIDTH, _SPOT_RADIUS = 4, 22, 105


def ink(part: PlaneInk | PlacedInk, canvas: Canvas) -> None:
    canvas.painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen, path in paths(part, canvas.theme, canvas.patience, canvas.is_raster):
        canvas.painter.setPen(pen)
        canvas.painter.drawPath(path)


def paths(
    part: PlaneInk | PlacedInk, theme: Theme, patience: float | None, is_raster: bool
) -> Iterator[tuple[QPen, QPainterPath]]:
    # A page and a picture keep their own colours in every theme, and so does the ink on them.
    colours = LIGHT if part.strokes[0].on in ("page", "picture") else theme
    for stroke, places in on_stage(part, theme, patience):
        colour = colours[COLOURS[stroke.colour]]
        if stroke.colour == "highlighter":
            colour.setAlphaF(0.4)
        # Qt is slow to fill the outline of a long path. Only a translucent one must be whole.
        longest = 16 if is_raster and colour.alpha() == 255 else len(places)
        for width, path in _curves(places, _widths(stroke), longest):
            yield QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin), path


def _widths(stroke: InkStroke) -> list[float]:
    pressures = read_points(stroke.points)[:, 2]
    if stroke.colour == "highlighter":
        return [_HIGHLIGHTER_WIDTH] * len(pressures)
    widths: list[float] = (np.round(4 * _PEN_WIDTH * (0.3 + 1.4 * pressures)) / 4).tolist()
    return widths


def _curves(
    places: Floats, widths: list[float], longest: int
) -> Iterator[tuple[float, QPainterPath]]:
    """A smooth line through the middles between the points, in stretches of one width."""
    # A path without length would leave no dot.
    ends = np.vstack([places[:1], (places[:-1] + places[1:]) / 2, places[-1:] + 0.05]).tolist()
    bends = places.tolist()
    for (width, _), run in groupby(range(len(bends)), lambda i: (widths[i], i // longest)):
        indices = list(run)
        path = QPainterPath(QPointF(*ends[indices[0]]))
        for index in indices:
            path.quadTo(*bends[index], *ends[index + 1])
        yield width, path


def cover(part: Cover, canvas: Canvas) -> None:
    area = QRectF(*part.bounds)
    if part.spotlight is None:
        # Antialiasing would leave a trace of the stage at the screen's edge.
        canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        canvas.painter.fillRect(area, Qt.GlobalColor.black)
        return
    spot = QPainterPath()
    spot.addEllipse(QPointF(*part.spotlight), _SPOT_RADIUS, _SPOT_RADIUS)
    canvas.painter.strokePath(spot, QPen(canvas.theme[Ink.TEXT], 3))
    spot.addRect(area.united(spot.boundingRect()))
    canvas.painter.fillPath(spot, SHADE)
