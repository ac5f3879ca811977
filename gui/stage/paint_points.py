"""Painting points, and the words beside them."""

import math

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage, QPainter

from engine.arrays import Floats
from gui.frames.geometry import Rect
from gui.frames.parts import Callout, Ghosts, Ink, Points, Specks, Spot, Stroke, Tag
from gui.stage.canvas import SMALLEST_TEXT, Canvas, text_width

# Above this many, stamping one picture beats drawing each shape.
_MANY = 60
_NUMBERED_GHOSTS = 20


def points(part: Points, canvas: Canvas) -> None:
    x, y, labels, ringed = part.rows.array.T
    xs, ys = part.plane.to_stage(x, y)
    if len(xs) > _MANY and canvas.is_raster:
        _stamp(canvas, xs, ys, labels, part.radius)
    else:
        for x, y, label in zip(xs.tolist(), ys.tolist(), labels.tolist(), strict=True):
            canvas.symbol(x, y, int(label), part.radius)
    for x, y in zip(xs[ringed > 0].tolist(), ys[ringed > 0].tolist(), strict=True):
        canvas.circle(
            x, y, part.radius * 1.55 + 1, None, Stroke(Ink.ERROR, min(2, part.radius / 3))
        )


def _stamp(canvas: Canvas, xs: Floats, ys: Floats, labels: Floats, radius: float) -> None:
    painter = canvas.painter
    to_device = painter.deviceTransform()
    scale = to_device.m11()
    reach = math.ceil((radius * 1.3 + 2) * scale)
    stamps = []
    for label in (0, 1):
        stamp = QImage(2 * reach, 2 * reach, QImage.Format.Format_ARGB32_Premultiplied)
        stamp.fill(Qt.GlobalColor.transparent)
        with QPainter(stamp) as stamp_painter:
            stamp_painter.translate(reach, reach)
            stamp_painter.scale(scale, scale)
            Canvas(stamp_painter, canvas.theme).symbol(0, 0, label, radius)
        stamps.append(stamp)
    corners = np.rint([xs * scale + to_device.dx() - reach, ys * scale + to_device.dy() - reach])
    painter.save()
    painter.setTransform(to_device.inverted()[0], True)
    for left, top, label in np.vstack([corners, labels]).T.astype(int).tolist():
        painter.drawImage(QPoint(left, top), stamps[label])
    painter.restore()


def specks(part: Specks, canvas: Canvas) -> None:
    xs, ys = part.plane.to_stage(*part.rows.array.T)
    canvas.use(Stroke(Ink.FAINT, 5 if len(xs) < 5000 else 2))
    pen = canvas.painter.pen()
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    canvas.painter.setPen(pen)
    canvas.painter.drawPointsNp(xs.copy(), ys.copy())


def tag(part: Tag, canvas: Canvas) -> None:
    width = max(text_width(line, 18, bold=True) for line in part.lines) + 18
    height = 23 * len(part.lines) + 8
    if width > part.room.width - 8 or height > part.room.height - 4:
        return
    x, y = part.room.centre
    bubble = Rect(x - width / 2, y - height / 2, width, height)
    canvas.box(bubble, Ink.CARD, radius=6, alpha=0.94)
    for index, line in enumerate(part.lines):
        canvas.text(
            bubble.inset(8, 4, 8, 4).row(23 * index, 23), line, 18, part.ink, True, "centre"
        )


def ghosts(part: Ghosts, canvas: Canvas) -> None:
    xs, ys = part.plane.to_stage(*part.rows.array.T)
    canvas.use(Stroke(Ink.MUTED, 3))
    canvas.painter.drawPointsNp(xs[_NUMBERED_GHOSTS:].copy(), ys[_NUMBERED_GHOSTS:].copy())
    for index in reversed(range(min(len(xs), _NUMBERED_GHOSTS))):
        text = str(part.first_number + index)
        width = max(text_width(text, SMALLEST_TEXT) + 10, 24)
        badge = Rect(xs[index] - width / 2, ys[index] - 12, width, 24)
        canvas.box(badge, Ink.CARD, Stroke(Ink.MUTED, 1.2, dashed=True), radius=12)
        canvas.text(badge, text, SMALLEST_TEXT, align="centre")


def spot(part: Spot, canvas: Canvas) -> None:
    x, y = part.plane.to_stage(part.x, part.y)
    if part.size <= 0:
        return
    if part.label is not None:
        canvas.circle(x, y, 18, Ink.CARD, Stroke(part.ring or Ink.TEXT, 3.2))
        canvas.symbol(x, y, part.label, 9.5 * part.size, halo=False)
    elif part.ring:
        canvas.circle(x, y, 18 * part.size, None, Stroke(part.ring, 3.2))
    else:
        canvas.circle(x, y, 18 * part.size, Ink.CARD, Stroke(Ink.TEXT, 3.2))
        if part.size > 0.7:
            canvas.text(Rect.around(x, y, 14), part.sign, 23, bold=True, align="centre")


def callout(part: Callout, canvas: Canvas) -> None:
    area = part.plane.area
    x, y = part.plane.to_stage(part.x, part.y)
    on_left = x > area.centre[0] if part.on_left is None else part.on_left
    room = (x - area.left if on_left else area.right - x) - part.gap - 4
    width = min(max(text_width(line, 18, bold=True) for line in part.lines) + 20, room)
    height = 23 * len(part.lines) + 10
    top = min(max(y - height / 2, area.top + 4), area.bottom - height - 4)
    bubble = Rect(x - part.gap - width if on_left else x + part.gap, top, width, height)
    canvas.box(bubble, Ink.CARD, Stroke(Ink.FAINT, 0.8), radius=6, alpha=0.94)
    for index, line in enumerate(part.lines):
        row = bubble.inset(9, 5, 9, 5).row(23 * index, 23)
        canvas.text(row, line, 18, part.ink, True, "right" if on_left else "left")
