"""Formulas as outlines, which stay sharp and evenly weighted in every format."""

import re
from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath

# Outlines are made at this size and scaled.
SIZE = 24
# The middle of a line of that size, above its baseline.
AXIS = 7
# Scripts and groups, nested once, are passed over.
_OUTER_DIGIT = re.compile(r"([_^]\d|\{(?:[^{}]|\{[^{}]*\})*\})|(\d)")
_COMMAND = re.compile(r"([MLQZ])([^MLQZ]*)")


def _mathml(tex: str, inline: bool = True) -> str:
    import ziamath

    # The converter has blackboard letters only, and the indicator is a digit.
    tex = re.sub(r"\\(mathbb|mathbbm|mathds) ?(\{1\}|1)", "𝟙", tex)
    # Left alone, brackets stretch to the tallest thing on the line, and a hat is a wide one.
    mathml = re.sub("<(m[oi])>", r'<\1 stretchy="false">', ziamath.tex.tex2mml(tex, inline))
    return mathml if "widehat" in tex else mathml.replace("&#x00302;", "ˆ")


@lru_cache(maxsize=128)
def fault(tex: str) -> str | None:
    """What is wrong with a formula that a lecturer typed."""
    plain = re.sub(r"\\.", "", tex)
    if plain.count("{") != plain.count("}"):
        return "its braces do not match"
    try:
        if unknown := re.search(r"\\[a-zA-Z]+", _mathml(tex)):
            return f"{unknown[0]} is not a known command"
        formula_path(tex)
    except Exception:  # The converter has no common base for its errors.
        return "it is incomplete, or not TeX"
    return None


def _glyphs(tex: str, inline: bool) -> list[QPainterPath]:
    import ziamath  # slow to import

    ziamath.config.svg2 = False
    glyphs = []
    for element in ziamath.Math(_mathml(tex, inline), size=SIZE).svgxml().iter():
        path = QPainterPath()
        if element.tag == "rect":
            path.addRect(*(float(element.get(key)) for key in ("x", "y", "width", "height")))
        elif element.tag == "path":
            _trace(path, element.get("d"))
        glyphs += [path] * (not path.isEmpty())
    return glyphs


def _joined(glyphs: Iterable[QPainterPath]) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for glyph in glyphs:
        path.addPath(glyph)
    return path


@lru_cache(maxsize=512)
def formula_path(tex: str, inline: bool = True) -> QPainterPath:
    """The outline of a formula, with its baseline at y = 0. Inline, fractions and sums are low."""
    return _joined(_glyphs(tex, inline))


@lru_cache(maxsize=512)
def spliced_path(tex: str) -> QPainterPath:
    """For a formula on a line of its own, whose numbers change from frame to frame.

    Typesetting takes a frame or two. But all digits have one width, so what stands between two
    digits is typeset once, between zeros, and the digits are put in afterwards.
    """
    first, *rest = _OUTER_DIGIT.sub(lambda found: found[1] or f"\0{found[2]}", tex).split("\0")
    if not rest:
        return formula_path(tex, inline=False)
    lead, left = _between_zeros(first, False, True)
    glyphs = [lead]
    for index, piece in enumerate(rest, 1):
        between, advance = _between_zeros(piece[1:], True, index < len(rest))
        glyphs += [formula_path(piece[0]).translated(left, 0), between.translated(left, 0)]
        left += advance
    return _joined(glyphs)


@lru_cache(maxsize=512)
def _between_zeros(tex: str, before: bool, after: bool) -> tuple[QPainterPath, float]:
    """Its outline without the zeros, and how far along the second zero begins."""
    glyphs = _glyphs("0" * before + tex + "0" * after, inline=False)
    advance = glyphs[-1].boundingRect().left() - formula_path("0").boundingRect().left()
    return _joined(glyphs[before : len(glyphs) - after]), advance


def _trace(path: QPainterPath, commands: str) -> None:
    draw = {"M": path.moveTo, "L": path.lineTo, "Q": path.quadTo, "Z": path.closeSubpath}
    for command, numbers in _COMMAND.findall(commands):
        draw[command](*map(float, numbers.split()))  # type: ignore[operator]
