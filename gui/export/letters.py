"""The letters of a line, for formats that draw outlines. Emoji have none, and become pictures."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QGlyphRun, QImage, QPainter, QTextLayout, QTransform

# The tables of OpenType that hold coloured letters.
_COLOUR_TABLES = "COLR", "CBLC", "sbix"
_PIXELS_A_UNIT = 4


def shaped(text: str, font: QFont, coloured: bool = False) -> tuple[list[QGlyphRun], QPointF]:
    """The runs of either plain or coloured letters, and where their baseline starts.

    Never ask for the outline of a coloured letter, since Qt measures it wrongly from then on.
    """
    layout = QTextLayout(text, font)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    runs = [run for run in layout.glyphRuns() if _is_coloured(run) == coloured]
    return runs, QPointF(line.x(), line.ascent())


def _is_coloured(run: QGlyphRun) -> bool:
    return any(run.rawFont().fontTable(table).size() for table in _COLOUR_TABLES)


def draw_emoji(painter: QPainter, text: str, font: QFont, baseline: QPointF) -> None:
    """Draws the coloured letters of a line, and none of the others."""
    if not text.isascii():
        for place, image in _pictures(text, font.toString()):
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place.translated(baseline), image)
            painter.restore()


@lru_cache(maxsize=256)
def _pictures(text: str, font_description: str) -> list[tuple[QRectF, QImage]]:
    """Each with its place, from the start of the baseline."""
    (font := QFont()).fromString(font_description)
    font.setPixelSize(font.pixelSize() * _PIXELS_A_UNIT)
    runs, start = shaped(text, font, coloured=True)
    to_units = QTransform.fromScale(1 / _PIXELS_A_UNIT, 1 / _PIXELS_A_UNIT)
    margin, pictures = font.pixelSize() / 4, []
    for run in runs:
        area = run.boundingRect().adjusted(-margin, -margin, margin, margin)
        image = QImage(area.size().toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.drawGlyphRun(-area.topLeft(), run)
        pictures.append((to_units.mapRect(area.translated(-start)), image))
    return pictures
