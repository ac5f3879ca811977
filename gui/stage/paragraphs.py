"""Breaking words and formulas into lines, in any script and direction."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QTextCharFormat, QTextLayout, QTextLine, QTextOption

from engine import tex
from engine.words import printable
from gui.frames.document import Span
from gui.frames.layout import SMALLEST_TEXT
from gui.stage import typeset
from gui.theme import stage_font

# It holds a formula's place in the line, and has no direction of its own.
_STAND_IN = "•"
_MAY_BREAK = "\u200b"
# From the middle of a line down to its baseline, as a multiple of the size.
_BASELINE = 0.364
# To either side of a formula, in the same unit.
_MARGIN = 0.03
_SHIFT = {"left": 0.0, "center": 0.5, "right": 1.0}


class Piece(NamedTuple):
    """A formula, or words of one style and direction, at its place."""

    span: Span
    left: float
    baseline: float
    width: float
    size: float
    is_backwards: bool = False

    def moved(self, across: float, down: float) -> "Piece":
        return self._replace(left=self.left + across, baseline=self.baseline + down)


class Paragraph(NamedTuple):
    pieces: list[Piece]
    height: float
    # Of its longest line.
    width: float
    line_count: int


def _directions(spans: Sequence[Span]) -> Iterator[bool]:
    kinds = (unicodedata.bidirectional(c) for span in spans if not span.typed for c in span.text)
    return (kind != "L" for kind in kinds if kind in ("L", "R", "AL"))


def runs_backwards(spans: Sequence[Span], otherwise: bool = False) -> bool:
    """Whether it starts in a script that is written from right to left."""
    return next(_directions(spans), otherwise)


def fault_of(span: Span) -> str:
    if not span.typed:
        return span.fault
    return typeset.fault(span.text, not span.is_displayed, span.macros) or ""


def outline_of(span: Span) -> typeset.Outline:
    return typeset.outline(span.text, not span.is_displayed, span.macros)


def extent(span: Span, size: float) -> QRectF:
    """A formula's ink and spaces in a text of that size, from the start of its baseline."""
    _, inked, width = outline_of(span)
    scale = size * typeset.BESIDE_TEXT / typeset.SIZE
    left, right = min(inked.left(), 0), max(inked.right(), width)
    return QRectF(left * scale, inked.top() * scale, (right - left) * scale, inked.height() * scale)


def _usable(spans: Sequence[Span], width: float, size: float) -> Iterator[Span]:
    """A faulty formula turns into what was typed, and one that is too long into pieces."""
    for span in spans:
        if fault := fault_of(span):
            yield Span(span.typed, fault=fault)
        elif not span.typed:
            yield span._replace(text=printable(span.text))
        elif extent(span, max(0.8 * size, SMALLEST_TEXT)).width() <= width:
            yield span
        else:
            pieces = [
                Span(text) if is_words else span._replace(text=text)
                for text, is_words in tex.breakable(span.text, span.macros)
            ]
            for piece in [span] if any(map(fault_of, pieces)) else pieces:
                yield from (piece, Span(_MAY_BREAK))


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le")) // 2


def _format(span: Span, start: int, end: int, size: int, room: float) -> QTextLayout.FormatRange:
    font = QFont(stage_font(size, span.bold, span.italic, span.mono))
    if span.typed:
        own = QFontMetricsF(font).horizontalAdvance(_STAND_IN)
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, room - own)
    stretch, style = QTextLayout.FormatRange(), QTextCharFormat()
    style.setFont(font)
    stretch.start, stretch.length, stretch.format = start, end - start, style
    return stretch


def _runs(line: QTextLine, start: int, end: int) -> Iterator[tuple[range, float, float, bool]]:
    """The stretches of one font and direction, each with its left, its width and that direction."""
    runs = line.glyphRuns(start, end - start, QTextLayout.GlyphRunRetrievalFlag.RetrieveAll)
    runs = sorted(
        (run for run in runs if run.stringIndexes()), key=lambda r: min(r.stringIndexes())
    )
    # A ligature names only its first letter, so each stretch goes on up to the next.
    cuts = [start, *(min(run.stringIndexes()) for run in runs[1:]), end]
    for run, (first, stop) in zip(runs, pairwise(cuts), strict=False):
        area = run.boundingRect()
        yield range(first, stop), area.left(), area.width(), run.isRightToLeft()


def _whole_run(line: QTextLine, start: int, end: int) -> list[tuple[range, float, float, bool]]:
    """The same for a line in one direction, where words of one style are best kept together."""
    left, right = (line.cursorToX(at)[0] for at in (start, end))  # type: ignore[index]
    return [(range(start, end), left, right - left, False)]


def paragraph(
    spans: Sequence[Span],
    width: float,
    size: int,
    leading: float,
    align: str = "left",
    backwards: bool = False,
) -> Paragraph:
    """Sets spans in lines. Where they run `backwards`, left means the side that they start on."""
    spans = [span for span in _usable(spans, width, size) if span.text]
    backwards = runs_backwards(spans, backwards)
    runs_of = _runs if backwards or any(_directions(spans)) else _whole_run
    margin = _MARGIN * size
    texts = [_STAND_IN if span.typed else span.text for span in spans]
    starts = [0, *accumulate(map(_units, texts))]
    # A formula that is still too long shrinks.
    sizes = [
        size * min((width - 2 * margin) / (extent(span, size).width() or 1), 1)
        if span.typed
        else size
        for span in spans
    ]
    inks = {i: extent(span, sizes[i]) for i, span in enumerate(spans) if span.typed}
    layout = QTextLayout("".join(texts), stage_font(size, False))
    rooms = {index: ink.width() + 2 * margin for index, ink in inks.items()}
    layout.setFormats(
        [_format(s, starts[i], starts[i + 1], size, rooms.get(i, 0)) for i, s in enumerate(spans)]
    )
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    option.setTextDirection(
        Qt.LayoutDirection.RightToLeft if backwards else Qt.LayoutDirection.LeftToRight
    )
    layout.setTextOption(option)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()

    units = "".join(texts).encode("utf-16-le")
    pieces, top, widest = list[Piece](), 0.0, 0.0
    for line in map(layout.lineAt, range(layout.lineCount())):
        first = line.textStart()
        whole = units[2 * first : 2 * (first + line.textLength())].decode("utf-16-le")
        stop, row = first + _units(whole.rstrip(f" {_MAY_BREAK}")), list[Piece]()
        above, below = size * (leading / 2 + _BASELINE), size * (leading / 2 - _BASELINE)
        for index, span in enumerate(spans):
            start, end = max(starts[index], first), min(starts[index + 1], stop)
            for run, *place, is_backwards in runs_of(line, start, end) if start < end else ():
                piece = Piece(span, place[0], 0, place[1], size, is_backwards)
                if ink := inks.get(index):
                    above, below = max(above, 3 - ink.top()), max(below, 3 + ink.bottom())
                    row.append(
                        piece._replace(size=sizes[index], width=ink.width()).moved(margin, 0)
                    )
                elif not span.typed:
                    words = units[2 * run.start : 2 * run.stop].decode("utf-16-le", "ignore")
                    row.append(piece._replace(span=span._replace(text=words)))
        left = min((piece.left for piece in row), default=0)
        length = max((piece.left + piece.width for piece in row), default=0) - left
        share = 1 - _SHIFT[align] if backwards else _SHIFT[align]
        pieces += (piece.moved((width - length) * share - left, top + above) for piece in row)
        top, widest = top + above + below, max(widest, length)
    return Paragraph(pieces, top, widest, layout.lineCount())
