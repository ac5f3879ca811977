"""Painting a mistake tree, and the labellings of some points."""

import math

from gui.frames.geometry import Plane, Rect
from gui.frames.parts import LABEL_INKS, Gallery, Ink, Node, Stroke, Tree
from gui.stage.canvas import Canvas
from gui.stage.paint_cells import small_picture


def tree(part: Tree, canvas: Canvas) -> None:
    area, last = part.area.inset(0, 16, 0, 12), len(part.levels) - 1

    def place(level: int, index: int) -> tuple[float, float]:
        across = area.left + area.width * (index + 0.5) / 2**level
        return across, area.top + area.height * level / max(last, 1)

    walk = [0]
    for label in part.path:
        walk.append(2 * walk[-1] + label)
    for level in range(1, last + 1):
        for index in range(2**level):
            (x1, y1), (x2, y2) = place(level - 1, index // 2), place(level, index)
            label = index % 2
            canvas.line(x1, y1, x2, y2, Stroke(LABEL_INKS[label], 1.8, dashed=not label))
            if level < len(walk) and walk[level] == index:
                share = part.walked if level == len(part.path) else 1
                walked = x1 + (x2 - x1) * share, y1 + (y2 - y1) * share
                canvas.line(x1, y1, *walked, Stroke(Ink.CHOSEN, 6))
            if level < last or last < 4:
                canvas.symbol((x1 + x2) / 2, (y1 + y2) / 2, label, 7)
    arrived = len(walk) - (part.walked < 1)
    for level, nodes in enumerate(part.levels):
        width = min(area.width / 2**level - 3, 46 if level == last else 84)
        for index, node in enumerate(nodes):
            x, y = place(level, index)
            visited = level < arrived and walk[level] == index
            _node(node, Rect.centred(x, y, width, 28), visited, level == last, canvas)


def _node(node: Node, area: Rect, visited: bool, leaf: bool, canvas: Canvas) -> None:
    border = Stroke(Ink.CHOSEN, 3.2) if visited else Stroke(Ink.FAINT if leaf else Ink.MUTED, 1.2)
    if node.place is None:
        canvas.box(area, Ink.BAND if leaf else Ink.CARD, border, radius=4 if leaf else 14)
        canvas.text(
            area.inset(1, 0, 1, 0), node.text, 17, bold=visited and area.width > 40, align="centre"
        )
        return
    picture = Rect.centred(*area.centre, 44, 34)
    canvas.box(picture, Ink.CARD, border, radius=3)
    canvas.circle(*picture.grown(-4).at(*node.place), 4, Ink.TEXT)


def _cross_in_corner(area: Rect, canvas: Canvas) -> None:
    """It marks an impossible labelling. A stroke across it would look like a separating line."""
    side = min(max(area.height / 4, 11), 22)
    corner = Rect(area.left, area.top, side, side)
    canvas.box(corner, Ink.ERROR)
    cross, stroke = corner.grown(-side / 4), Stroke(Ink.CARD, side / 8)
    canvas.line(cross.left, cross.top, cross.right, cross.bottom, stroke)
    canvas.line(cross.left, cross.bottom, cross.right, cross.top, stroke)


def gallery(part: Gallery, canvas: Canvas) -> None:
    def size_in(columns: int) -> float:
        rows = math.ceil(len(part.pictures) / columns)
        return min(part.area.width / columns * 0.9, part.area.height / rows)

    columns = max((1, *range(2, 17, 2)), key=size_in)
    rows = math.ceil(len(part.pictures) / columns)
    width = part.area.width / columns
    height = min(part.area.height / rows, width * 1.1)
    gap = min(width / 16, 5)
    for index, (labels, fit) in enumerate(part.pictures[: part.shown]):
        row, column = divmod(index, columns)
        area = part.area.row(row * height, height).column(column * width, width).grown(-gap)
        plane = Plane(area, part.space)
        if not part.has_verdicts:
            canvas.box(area, Ink.CARD, Stroke(Ink.FAINT, 1))
        elif fit is None:
            canvas.box(area, Ink.CARD, Stroke(Ink.ERROR, 3))
            _cross_in_corner(area, canvas)
        else:
            small_picture(canvas, fit, area, part.space.grid.shape, Stroke(Ink.FAINT, 1), radius=0)
        for (x, y), label in zip(part.places, labels, strict=True):
            canvas.symbol(*plane.to_stage(x, y), label, min(max(width / 19, 4), 8))
