"""Painting points, and the words beside them."""

import numpy as np
from PySide6.QtCore import Qt

from gui.frames.geometry import Rect
from gui.frames.layout import SMALLEST_TEXT
from gui.frames.parts import Ink, Stroke
from gui.frames.plane_parts import Callout, DensePoints, Ghosts, NumberedPoint, Points, Spot, Tag
from gui.stage import stamps
from gui.stage.canvas import Canvas, text_width

# A kind of mark, beside the two labels and their hollow forms.
_RING = 4
_NUMBERED_GHOSTS = 20
_CROWD = 60
_NUMBERED, _BADGE = 17, 12


def points(part: Points, canvas: Canvas) -> None:
    x, y, labels, ringed = part.rows.array.T
    xs, ys = part.plane.to_stage(x, y)
    # Rings go last, so that no neighbour hides one.
    marks = np.vstack(
        [np.column_stack([xs, ys, labels]), np.column_stack([xs, ys, ringed * _RING])[ringed > 0]]
    )
    if canvas.is_raster:
        reaches = {(kind, part.radius): part.radius * 1.55 + 3 for kind in range(_RING + 1)}
        stamps.put(canvas, marks[:, :2], marks[:, 2].astype(np.int64), reaches, _mark)
        return
    for x, y, kind in marks.tolist():
        _mark((int(kind), part.radius), canvas, x, y)


def _mark(look: tuple[int, float], canvas: Canvas, x: float = 0, y: float = 0) -> None:
    kind, radius = look
    if kind == _RING:
        canvas.circle(x, y, radius * 1.55 + 1, None, Stroke(Ink.ERROR, min(2, radius / 3)))
    else:
        canvas.symbol(x, y, kind, radius)


def dense_points(part: DensePoints, canvas: Canvas) -> None:
    xs, ys = part.plane.to_stage(*part.rows.array.T)
    canvas.use(Stroke(part.ink, part.width if len(xs) < 5000 else 2))
    pen = canvas.painter.pen()
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    canvas.painter.setPen(pen)
    canvas.painter.drawPointsNp(xs.copy(), ys.copy())


def tag(part: Tag, canvas: Canvas) -> None:
    width = max(text_width(line, 18, bold=True) for line in part.lines) + 18
    height = 23 * len(part.lines) + 8
    if width > part.room.width - 8 or height > part.room.height - 4:
        return
    bubble = Rect.centred(*part.room.centre, width, height)
    canvas.box(bubble, Ink.CARD, radius=6, alpha=0.94)
    for index, line in enumerate(part.lines):
        row = bubble.inset(8, 4, 8, 4).row(23 * index, 23)
        canvas.text(row, line, 18, part.ink, True, "centre")


def ghosts(part: Ghosts, canvas: Canvas) -> None:
    xs, ys = part.plane.to_stage(*part.rows.array.T)
    canvas.use(Stroke(Ink.MUTED, 3))
    # In a crowd, the numbers would cover each other and the points that have been played.
    numbered = min(len(xs), _NUMBERED_GHOSTS if len(xs) <= _CROWD else 3)
    canvas.painter.drawPointsNp(xs[numbered:].copy(), ys[numbered:].copy())
    for index in reversed(range(numbered)):
        text = str(part.first_number + index)
        width = max(text_width(text, SMALLEST_TEXT) + 10, 24)
        badge = Rect.centred(xs[index], ys[index], width, 24)
        canvas.box(badge, Ink.CARD, Stroke(Ink.MUTED, 1.2, dashed=True), radius=12)
        canvas.text(badge, text, SMALLEST_TEXT, align="centre")


def spot(part: Spot, canvas: Canvas) -> None:
    x, y = part.plane.to_stage(part.x, part.y)
    if part.size <= 0:
        return
    if part.label is not None:
        canvas.circle(
            x, y, 18, Ink.CARD if part.opaque else None, Stroke(part.ring or Ink.TEXT, 3.2)
        )
        canvas.symbol(x, y, part.label, 9.5 * part.size, halo=not part.opaque)
    elif part.ring:
        canvas.circle(x, y, 18 * part.size, None, Stroke(part.ring, 3.2))
    else:
        canvas.circle(x, y, 18 * part.size, Ink.CARD, Stroke(Ink.TEXT, 3.2))
        if part.size > 0.7:
            canvas.text(Rect.around(x, y, 14), part.sign, 23, bold=True, align="centre")


def callout(part: Callout, canvas: Canvas) -> None:
    area, (x, _), on_left = part.plane.area, part.plane.to_stage(part.x, part.y), part.is_on_left
    room = (x - area.left if on_left else area.right - x) - part.gap - 4
    bubble = part.bubble(min(max(text_width(line, 18, True) for line in part.lines) + 20, room))
    canvas.box(bubble, Ink.CARD, Stroke(Ink.FAINT, 0.8), radius=6, alpha=0.94)
    for index, line in enumerate(part.lines):
        row = bubble.inset(9, 5, 9, 5).row(23 * index, 23)
        canvas.text(row, line, 18, part.ink, True, "right" if on_left else "left")


def numbered_point(part: NumberedPoint, canvas: Canvas) -> None:
    x, y = part.plane.to_stage(part.x, part.y)
    ink = part.ring or Ink.TEXT
    is_faint = ink is Ink.FAINT
    canvas.circle(x, y, _NUMBERED * part.size, Ink.CARD, Stroke(ink, 2 if is_faint else 3.2))
    text_ink = Ink.MUTED if is_faint else Ink.TEXT
    if part.label is None:
        canvas.text(Rect.around(x, y, 15), part.sign, 20, text_ink, not is_faint, "centre")
        return
    canvas.symbol(x, y, part.label, 9.5, halo=False)
    # The number goes up and to the right, unless the plane ends there.
    area = part.plane.area
    x += 20 if x + 20 + _BADGE < area.right else -20
    y += -20 if y - 20 - _BADGE > area.top else 20
    canvas.circle(x, y, _BADGE, Ink.BAND, Stroke(Ink.FAINT, 1))
    canvas.text(Rect.around(x, y, _BADGE + 1), part.sign, 16, text_ink, True, "centre")
