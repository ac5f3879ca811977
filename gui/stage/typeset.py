"""Formulas as outlines, which stay sharp and evenly weighted in every format."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import cycle
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform

from engine.model import LessonError
from gui.stage import legibility, svg_shapes, typesetter
from gui.stage.svg_shapes import Shape

MAX_FORMULA_LENGTH = 2000
# Outlines are made at this size and scaled.
SIZE = 24
# The middle of a line of that size, above its baseline.
AXIS = 7
# The mathematical font looks smaller than the text's at one size.
BESIDE_TEXT = 1.12
_WIDEST, _TALLEST = 2000 * SIZE, 100 * SIZE
_DIGITS = "0123456789"
_DIGIT = re.compile("[0-9]")
# A lecturer who writes these means the ordinary colour of the text.
_PLAIN_COLOURS = "", "#000000", "#ffffff"


class Layer(NamedTuple):
    path: QPainterPath
    colour: str
    is_background: bool


class Outline(NamedTuple):
    """A typeset formula, from the start of its baseline."""

    layers: tuple[Layer, ...]
    inked: QRectF
    # With the spaces at its ends.
    width: float

    def paint(self, painter: QPainter, ink: QColor, paper: QColor, bold: bool = False) -> None:
        for path, colour, is_background in self.layers:
            if is_background:
                painter.fillPath(path, legibility.as_background(colour, paper.name()))
                continue
            shade = ink if colour in _PLAIN_COLOURS else legibility.as_ink(colour, paper.name())
            painter.fillPath(path, shade)
            if bold:
                painter.strokePath(path, QPen(shade, 0.7))


class _Drawing(NamedTuple):
    shapes: Sequence[Shape]
    width: float


def _drawing(tex: str, inline: bool, macros: str) -> _Drawing:
    _, attributes, children = typesetter.to_svg(macros + tex, inline, svg_shapes.foreign_width)
    if "viewBox" not in attributes:
        if not inline:
            raise LessonError("it takes its width from a page")
        # Inline, a formula with \\ would be as wide as a page.
        return _drawing(rf"\textstyle {tex}", False, macros)
    scale = SIZE / svg_shapes.EM
    placing = QTransform.fromScale(scale, scale)
    width = scale * svg_shapes.view_box(attributes).width()
    shapes = [shape for child in children for shape in svg_shapes.shapes(child, placing)]
    return _Drawing(shapes, width)


@lru_cache(maxsize=256)
def _pattern(tex: str, inline: bool, macros: str) -> _Drawing | None:
    """A formula whose digits count 0, 1, 2 and so on, if each is drawn once and in that order."""
    try:
        drawing = _drawing(tex, inline, macros)
    except typesetter.LimitError:
        raise
    except LessonError:
        return None
    drawn = [shape.digit for shape in drawing.shapes if shape.digit]
    return drawing if drawn == _DIGIT.findall(tex) else None


@cache
def _digit_paths() -> dict[str, QPainterPath]:
    return {shape.digit: shape.path for shape in _drawing(_DIGITS, True, "").shapes}


def _by_pattern(tex: str, inline: bool, macros: str) -> _Drawing | None:
    """Puts a formula's digits into the drawing of one that differs only in its digits.

    Typesetting takes much of a frame, and numbers change in every frame. Digits have one width.
    """
    # A macro's own digit could be taken for one of the formula's.
    if not _DIGIT.search(tex) or _DIGIT.search(re.sub(r"#\d|\[\d\]\s*[\[{]", "", macros)):
        return None
    counting, digits = cycle(_DIGITS), iter(_DIGIT.findall(tex))
    pattern = _pattern(_DIGIT.sub(lambda _: next(counting), tex), inline, macros)
    if pattern is None:
        return None
    shapes = [
        shape._replace(path=_digit_paths()[next(digits)]) if shape.digit else shape
        for shape in pattern.shapes
    ]
    return pattern._replace(shapes=shapes)


def _joined(drawing: _Drawing) -> Outline:
    """Glyphs of one colour share a path. A rule may run the other way round, and cut a hole."""
    layers, glyphs, inked = list[Layer](), dict[str, QPainterPath](), QRectF()
    for shape in drawing.shapes:
        path = shape.placing.map(shape.path)
        inked |= path.boundingRect()
        if shape.kind != "glyph":
            layers.append(Layer(path, shape.colour, shape.kind == "background"))
        elif shape.colour in glyphs:
            glyphs[shape.colour].addPath(path)
        else:
            path.setFillRule(Qt.FillRule.WindingFill)
            glyphs[shape.colour] = path
    layers += (Layer(path, colour, False) for colour, path in glyphs.items())
    return Outline(tuple(layers), inked, drawing.width)


@lru_cache(maxsize=1024)
def _outcome(tex: str, inline: bool, macros: str) -> Outline | str:
    """The outline, or why there is none."""
    if len(tex) > MAX_FORMULA_LENGTH:
        return f"it is longer than {MAX_FORMULA_LENGTH:,} characters"
    if "%" in re.sub(r"\\.|%.*\n", "", tex):
        return r"% makes the rest of it a comment. Write \% for the sign"
    try:
        made = _joined(_by_pattern(tex, inline, macros) or _drawing(tex, inline, macros))
    except LessonError as error:
        return str(error)
    if max(made.width, made.inked.width()) > _WIDEST or made.inked.height() > _TALLEST:
        return svg_shapes.TOO_LARGE
    return made


def fault(tex: str, inline: bool = True, macros: str = "") -> str | None:
    """What is wrong with a formula, or None if it can be typeset. `macros` are definitions."""
    outcome = _outcome(tex, inline, macros)
    return outcome if isinstance(outcome, str) else None


def outline(tex: str, inline: bool = True, macros: str = "") -> Outline:
    """A formula that has no fault. Inline, fractions and sums are low."""
    if isinstance(outcome := _outcome(tex, inline, macros), str):
        raise LessonError(f"${tex}$ cannot be typeset: {outcome}.")
    return outcome
