"""A box in which the speaker reads notes or an answer, with their styles and formulas."""

import math

from PySide6.QtCore import QRectF, Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QImage,
    QPainter,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)
from PySide6.QtWidgets import QTextEdit

from gui.frames import markup
from gui.frames.document import Span
from gui.stage import typeset
from gui.stage.paragraphs import fault_of, outline_of
from gui.theme import CODE_FAMILY

# Far more than a speaker reads. Qt takes minutes to wrap a megabyte without spaces.
_LONGEST_PLAIN = 50_000
# Pixels to a formula's unit, so that it is sharp on any screen.
_SHARPNESS = 3


class ReadingBox(QTextEdit):
    def __init__(self, name: str, role: str = "") -> None:
        super().__init__(readOnly=True)
        self.setAccessibleName(name)
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._shown: tuple[object, ...] = ()

    def write(self, text: str, macros: str) -> None:
        """Sets the text only if it differs, which keeps the scroll position."""
        self.ensurePolished()
        if (shown := (text, macros, self.palette().text().color())) == self._shown:
            return
        self._shown, document = shown, markup.read(text, macros)
        self.setPlainText(text[:_LONGEST_PLAIN] if document.is_cut else "")
        cursor = QTextCursor(self.document())
        for index, line in enumerate(() if document.is_cut else document.lines):
            breaks = "\n" * max(line.gap, 1) if index else ""
            marker = f"{line.marker} " if line.marker else ""
            cursor.insertText(breaks + line.indentation + marker, QTextCharFormat())
            for column, cell in enumerate(line.cells):
                cursor.insertText("   " if column else "")
                for span in cell:
                    self._insert(cursor, span)
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _insert(self, cursor: QTextCursor, span: Span) -> None:
        if span.typed and not fault_of(span):
            cursor.insertImage(self._formula(span))
            return
        style = QTextCharFormat()
        style.setFontWeight(QFont.Weight.Bold if span.bold else QFont.Weight.Normal)
        style.setFontItalic(span.italic)
        if span.mono:
            style.setFontFamilies([CODE_FAMILY])
        cursor.insertText(span.typed or span.text, style)

    def _formula(self, span: Span) -> QTextImageFormat:
        formula = outline_of(span)
        inked, scale = formula.inked, self.fontInfo().pixelSize() / typeset.SIZE
        # Qt centres a picture on the line, so it reaches equally far to both sides of the axis.
        reach = max(-inked.top() - typeset.AXIS, inked.bottom() + typeset.AXIS) + 1
        area = QRectF(inked.left() - 1, -typeset.AXIS - reach, inked.width() + 2, 2 * reach)
        width, height = (math.ceil(_SHARPNESS * side) for side in (area.width(), area.height()))
        image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(_SHARPNESS, _SHARPNESS)
            painter.translate(-area.topLeft())
            formula.paint(painter, self.palette().text().color(), self.palette().base().color())
        style, scale = QTextImageFormat(), scale * typeset.BESIDE_TEXT
        style.setName(f"formula:{image.cacheKey()}")
        style.setWidth(scale * area.width())
        style.setHeight(scale * area.height())
        style.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
        kind = QTextDocument.ResourceType.ImageResource
        self.document().addResource(kind, QUrl(style.name()), image)
        return style
