"""Qt's paths and letters as SVG path data, which a browser's canvas draws at any size."""

import struct
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QDataStream, QIODevice
from PySide6.QtGui import QFont, QPainterPath, QRawFont

from gui.export.letters import shaped

# Coordinates are whole numbers of this fraction of a stage unit. `drawing.js` has it too.
GRAIN = 32
# Every letter is traced once, at this size.
LETTER_SIZE = 32
# How Qt streams an element of a path: its kind, x and y.
_ELEMENT = struct.Struct(">idd")
_MOVE, _LINE, _CURVE, _CURVE_DATA = range(4)
_COMMANDS = "m", "l", "c", " "

_letters: dict[tuple[str, str, int, int], "Outline"] = {}


class Outline(NamedTuple):
    """Path data that starts at the origin, and its place. Equal shapes thus have equal data."""

    data: str
    x: int
    y: int


def outline_of(path: QPainterPath) -> Outline:
    # One call, where asking for each element would take several.
    QDataStream(streamed := QByteArray(), QIODevice.OpenModeFlag.WriteOnly) << path
    elements = bytes(streamed.data())[4 : 4 + path.elementCount() * _ELEMENT.size]
    return _short_outline(elements) if len(elements) < 500 else _outline(elements)


def _outline(elements: bytes) -> Outline:
    points = [(k, round(x * GRAIN), round(y * GRAIN)) for k, x, y in _ELEMENT.iter_unpack(elements)]
    if not points:
        return Outline("", 0, 0)
    words = []
    origin = start = pen = points[0][1:]
    for (kind, x, y), (following, _, _) in zip(points, [*points[1:], (_MOVE, 0, 0)], strict=True):
        words.append(f"{_COMMANDS[kind]}{x - pen[0]} {y - pen[1]}")
        if following != _CURVE_DATA:
            pen = x, y
        if kind == _MOVE:
            start = pen
        elif following == _MOVE and pen == start:
            words.append("z")
    return Outline("".join(words), *origin)


_short_outline = lru_cache(maxsize=4096)(_outline)


def letters_of(text: str, font: QFont) -> tuple[Outline, ...]:
    """A line of text as Qt shapes it, from the start of its baseline, scaled to `LETTER_SIZE`."""
    runs, start = shaped(text, font)
    scale, left, baseline = GRAIN * LETTER_SIZE / font.pixelSize(), start.x(), start.y()
    placed = []
    for run in runs:
        face = run.rawFont()
        name = face.familyName(), face.styleName(), face.weight()
        for index, at in zip(run.glyphIndexes(), run.positions(), strict=True):
            if (letter := _letters.get((*name, index))) is None:
                (sized := QRawFont(face)).setPixelSize(LETTER_SIZE)
                letter = _letters[*name, index] = outline_of(sized.pathForGlyph(index))
            if letter.data:
                x, y = round((at.x() - left) * scale), round((at.y() - baseline) * scale)
                placed.append(Outline(letter.data, letter.x + x, letter.y + y))
    return tuple(placed)
