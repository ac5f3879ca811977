"""Painting a lecturer's own text, with its formulas typeset."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gui.frames.geometry import Rect
from gui.frames.parts import Ink, Prose
from gui.frames.prose import pieces
from gui.stage import typeset
from gui.stage.canvas import SMALLEST_TEXT, Canvas, text_width

_LEADING = 1.42
# The mathematical font looks smaller than the text's at one size.
_FORMULA_SCALE = 1.12


class _Word(NamedTuple):
    text: str
    is_formula: bool
    ink: Ink
    area: Rect


def _words(paragraph: str, size: int) -> Iterator[tuple[str, bool, Ink, float]]:
    for text, is_formula in pieces(paragraph):
        if is_formula and not typeset.fault(text):
            natural = typeset.formula_path(text).boundingRect().width()
            yield text, True, Ink.TEXT, natural * size * _FORMULA_SCALE / typeset.SIZE + 1
            continue
        for word in re.findall(r"\s+|\S+", f"${text}$" if is_formula else text):
            yield word, False, Ink.ERROR if is_formula else Ink.TEXT, text_width(word, size)


def _flow(text: str, area: Rect, size: int) -> list[_Word]:
    placed, top, pitch = [], area.top, size * _LEADING
    for paragraph in filter(str.strip, text.splitlines()):
        left, may_break = area.left, False
        for word, is_formula, ink, width in _words(paragraph, size):
            if word.isspace():
                left, may_break = left + width, True
                continue
            # A comma stays with the formula before it.
            spare = size / 2 if may_break else 0
            if left > area.left and left + width + spare > area.right:
                left, top = area.left, top + pitch
            placed.append(
                _Word(word, is_formula, ink, Rect(left, top, min(width, area.width), pitch))
            )
            left, may_break = left + width, False
        top += pitch + size * 0.45
    return placed


def prose(part: Prose, canvas: Canvas) -> None:
    for size in range(round(part.size * canvas.theme.text_scale), SMALLEST_TEXT - 1, -1):
        words = _flow(part.text, part.area, size)
        if not words or words[-1].area.bottom <= part.area.bottom:
            break
    for word in words:
        if word.area.bottom > part.area.bottom:
            return
        if word.is_formula:
            canvas.formula(word.area, word.text, size * _FORMULA_SCALE, word.ink, typed=True)
        else:
            canvas.text(word.area, word.text, size, word.ink)
