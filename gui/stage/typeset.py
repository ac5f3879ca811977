"""Formulas as outlines, which stay sharp and evenly weighted in every format."""

import re
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath

# Outlines are made at this size and scaled.
SIZE = 24
_COMMAND = re.compile(r"([MLQZ])([^MLQZ]*)")


def _mathml(tex: str) -> str:
    import ziamath

    # Left alone, brackets stretch to the tallest thing on the line, and a hat is a wide one.
    mathml = re.sub("<(m[oi])>", r'<\1 stretchy="false">', ziamath.tex.tex2mml(tex))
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


@lru_cache(maxsize=512)
def formula_path(tex: str) -> QPainterPath:
    """The outline of a formula, with its baseline at y = 0."""
    import ziamath  # slow to import

    ziamath.config.svg2 = False
    mathml = _mathml(tex)
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for element in ziamath.Math(mathml, size=SIZE).svgxml().iter():
        if element.tag == "rect":
            path.addRect(*(float(element.get(key)) for key in ("x", "y", "width", "height")))
        elif element.tag == "path":
            _trace(path, element.get("d"))
    return path


def _trace(path: QPainterPath, commands: str) -> None:
    draw = {"M": path.moveTo, "L": path.lineTo, "Q": path.quadTo, "Z": path.closeSubpath}
    for command, numbers in _COMMAND.findall(commands):
        draw[command](*map(float, numbers.split()))  # type: ignore[operator]
