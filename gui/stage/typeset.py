"""Formulas as outlines, which stay sharp and evenly weighted in every format."""

import re
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath

# Outlines are made at this size and scaled.
SIZE = 24
_COMMAND = re.compile(r"([MLQZ])([^MLQZ]*)")


@lru_cache(maxsize=512)
def formula_path(tex: str) -> QPainterPath:
    """The outline of a formula, with its baseline at y = 0."""
    import ziamath  # slow to import

    ziamath.config.svg2 = False
    # TeX stretches these brackets to the tallest thing on the line.
    mathml = ziamath.tex.tex2mml(tex).replace("<mo>", '<mo stretchy="false">')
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
