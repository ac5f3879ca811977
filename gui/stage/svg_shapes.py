"""MathJax's SVG as filled paths. Qt's own reader would skip the middle of tall bars and braces."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QPolygonF, QTextLayout, QTransform

from engine.model import LessonError
from gui.stage.typesetter import Element
from gui.theme import stage_font

# MathJax's units to the size of its font.
EM = 1000
# No place or length may be more. Qt would be slow with it, or lose the shape in silence.
_FARTHEST = 2000 * EM
TOO_LARGE = "it is far larger than the stage"
# Words that its font lacks come from the stage's fonts, whose letters look larger.
_FOREIGN_SIZE = 890
# Its style sheet gives the lines of a table these.
_TABLE_LINE, _DASHES = 70, {"mjx-dashed": [2, 2], "mjx-dotted": [1, 1]}
_THICKENING = 28
# From the middle of a double rule to each of its lines.
_DOUBLE_OFFSET = 90
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|Infinity|NaN")
_DIGITS = {f"{ord(digit):X}": digit for digit in "0123456789"}


class Shape(NamedTuple):
    path: QPainterPath
    placing: QTransform
    # Such as "#ff0000", or empty for the colour of the text.
    colour: str
    kind: Literal["glyph", "rule", "background"]
    # If it is the glyph of an ordinary digit.
    digit: str = ""


def _number(text: str | float) -> float:
    if not abs(value := float(text)) <= _FARTHEST:
        raise LessonError(TOO_LARGE)
    return value


def _numbers(text: object) -> list[float]:
    return [_number(number) for number in _NUMBER.findall(str(text))]


def _unsupported(what: str) -> LessonError:
    return LessonError(f"it needs SVG's {what}, which the stage cannot draw")


def _transform(steps: str) -> QTransform:
    transform = QTransform()
    for name, given in re.findall(r"(\w+)\(([^)]*)\)", steps):
        match name, _numbers(given):
            case "translate", [x, *y]:
                transform.translate(x, sum(y))
            case "scale", [x, *y]:
                transform.scale(x, y[0] if y else x)
            case "rotate", [angle, x, y]:
                transform.translate(x, y).rotate(angle).translate(-x, -y)
            case _:
                raise _unsupported(name)
    return transform


@lru_cache(maxsize=2048)
def traced(commands: str) -> QPainterPath:
    """The path that a `d` attribute describes."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for command, given in re.findall(r"([a-df-zA-Z])([^a-df-zA-Z]*)", commands):
        at = path.currentPosition()
        match command, _numbers(given):
            case "M", [x, y]:
                path.moveTo(x, y)
            case "L", [x, y]:
                path.lineTo(x, y)
            case "l", [x, y]:
                path.lineTo(at + QPointF(x, y))
            case "C", [x1, y1, x2, y2, x, y]:
                path.cubicTo(x1, y1, x2, y2, x, y)
            case "Z" | "z", []:
                path.closeSubpath()
            case _:
                raise _unsupported(f"path command {command}")
    return path


@lru_cache(maxsize=256)
def _foreign(words: str) -> tuple[QPainterPath, float]:
    """The outline and the width of words in the stage's fonts."""
    layout, path = QTextLayout(words, stage_font(_FOREIGN_SIZE, False)), QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    if any(0 in run.glyphIndexes() for run in layout.glyphRuns()):
        raise LessonError(f"no font on this computer has all of “{words}”")
    path.addText(0, 0, layout.font(), words)
    return path, line.horizontalAdvance()


def foreign_width(words: str) -> float:
    return _foreign(words)[1] / EM


def view_box(attributes: Mapping[str, Any]) -> QRectF:
    return QRectF(*_numbers(attributes["viewBox"]))


def _rectangle(attributes: Mapping[str, Any]) -> QRectF:
    return QRectF(*(_number(attributes.get(key, 0)) for key in ("x", "y", "width", "height")))


def _stroked(path: QPainterPath, attributes: Mapping[str, Any]) -> QPainterPath:
    stroker = QPainterPathStroker()
    stroker.setWidth(_number(attributes.get("stroke-width", _TABLE_LINE)))
    stroker.setCapStyle(Qt.PenCapStyle.FlatCap)
    stroker.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    if dashes := _DASHES.get(attributes.get("class", "")):
        stroker.setDashPattern(dashes)
    elif "stroke-dasharray" in attributes:
        stroker.setDashPattern(_DASHES["mjx-dashed"])
    return stroker.createStroke(path)


def _rule(tag: str, attributes: Mapping[str, Any]) -> QPainterPath:
    path = QPainterPath()
    if tag == "rect":
        path.addRect(_rectangle(attributes))
    elif tag == "line":
        path.moveTo(_number(attributes["x1"]), _number(attributes["y1"]))
        path.lineTo(_number(attributes["x2"]), _number(attributes["y2"]))
    elif tag == "polygon":
        numbers = _numbers(attributes["points"])
        path.addPolygon(QPolygonF(list(map(QPointF, numbers[::2], numbers[1::2]))))
    elif tag == "path":
        path = traced(attributes["d"])
    else:
        raise _unsupported(f"<{tag}>")
    is_line = tag == "line" or attributes.get("fill") == "none" or "data-frame" in attributes
    if attributes.get("class") == "mjx-double":
        path = path.translated(0, _DOUBLE_OFFSET)
        path.addPath(path.translated(0, -2 * _DOUBLE_OFFSET))
    return _stroked(path, attributes) if is_line else path


def _clipped(element: Element, placing: QTransform, colour: str) -> Iterator[Shape]:
    """A nested <svg> is a window on a stretched glyph."""
    _, attributes, children = element
    area, view = _rectangle(attributes), view_box(attributes)
    if view.size() != area.size():
        raise _unsupported("scaled <svg>")
    window = QPainterPath()
    window.addRect(view)
    placing = QTransform.fromTranslate(area.x() - view.x(), area.y() - view.y()) * placing
    for child in children:
        for shape in shapes(child, QTransform(), colour):
            seen = shape.placing.map(shape.path).intersected(window)
            yield Shape(seen, placing, shape.colour, "rule")


def shapes(
    element: Element, placing: QTransform, colour: str = "", within: str = ""
) -> Iterator[Shape]:
    """The shapes of an element, from back to front. `within` is the MathML node that holds it."""
    tag, attributes, children = element
    if "transform" in attributes:
        placing = _transform(attributes["transform"]) * placing
    if attributes.get("fill", "").startswith("#"):
        colour = attributes["fill"]
    if "data-mjx-message" in attributes:
        raise LessonError(attributes["data-mjx-message"])
    if "data-thickened" in attributes:
        for shape in shapes(("g", {}, children), placing, colour):
            edge = _stroked(shape.path, {"stroke-width": _THICKENING})
            yield from (shape, shape._replace(path=edge, kind="rule"))
    elif tag == "g":
        for child in children:
            yield from shapes(child, placing, colour, attributes.get("data-mml-node", ""))
    elif tag == "svg":
        yield from _clipped(element, placing, colour)
    elif tag == "text":
        yield Shape(_foreign("".join(children))[0], placing, colour, "rule")
    elif code := attributes.get("data-c"):
        yield Shape(traced(attributes["d"]), placing, colour, "glyph", _DIGITS.get(code, ""))
    else:
        # MathJax draws a \rule as the background of a space.
        is_behind = "data-bgcolor" in attributes and within != "mspace"
        yield Shape(_rule(tag, attributes), placing, colour, "background" if is_behind else "rule")
