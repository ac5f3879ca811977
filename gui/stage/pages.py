"""Setting a lecturer's text in an area: lists, formulas, tables, code, algorithms and boxes."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

from engine.language import message, say
from gui.frames.document import (
    BLOCK_INDENT,
    CODE_SIZE,
    CODE_WIDTH,
    GAPS,
    HEADING_SIZES,
    LEADING,
    PADDING,
    Box,
    Document,
    Line,
    Span,
)
from gui.frames.geometry import Rect
from gui.frames.layout import SMALLEST_TEXT
from gui.frames.parts import Ink
from gui.frames.widths import letters
from gui.stage.canvas import text_width
from gui.stage.paragraphs import Piece, extent, fault_of, paragraph, runs_backwards

# As multiples of the text's size.
_INDENT, _COLUMN_GAP, _AROUND_FORMULA = 1.3, 1.1, 0.3
# A heading does not outgrow the slide's title, unless the text itself does.
_LARGEST_HEADING = 34
# A wider table goes on underneath.
_MOST_COLUMNS = 12
CUT_NOTICE = message("(The rest of this text is cut off.)")
# Of the scripts that put spaces between words.
_WORD = re.compile(r"[^\W\u0e00-\uffff]+")


class Look(NamedTuple):
    size: int
    bold: bool = False
    is_centred: bool = False
    leading: float = LEADING
    # Before it takes a second line, it shrinks as far as this.
    least_on_one_line: int | None = None


class Patch(NamedTuple):
    """A box's ground, a rule, or the square that ends a proof."""

    area: Rect
    ink: Ink
    portion: int
    ends_proof: bool = False


class Page:
    """A document in a column, at one size. It is complete unless it `overflows`."""

    def __init__(self, document: Document, width: float, most: float, look: Look) -> None:
        # Each with its portion, and an ink if it has its own.
        self.pieces: list[tuple[Piece, int, Ink | None]] = []
        self.patches: list[Patch] = []
        # The statements that are tied to steps, each with the area that is lit.
        self.tied: list[tuple[Line, Rect]] = []
        self.height = self.width = 0.0
        self.line_count, self.splits_a_word = 0, False
        self.size, self._look, self._most = look.size, look, most
        self._backwards = runs_backwards(list(document.spans()))
        numbers = (line.marker for line in document.lines if line.kind == "statement")
        self._number_width = max((text_width(n, self._small) for n in numbers), default=0)
        # A box within another divides that one into sections.
        sections = [(box, list(lines)) for box, lines in groupby(document.lines, lambda x: x.box)]
        owners = [box for box, _ in sections]
        for index, (owner, lines) in enumerate(sections):
            if self.overflows:
                return
            box = None if owner is None else document.boxes[owner]
            self._section(box, lines, width, is_first=owner not in owners[:index])
            is_finished = owner not in owners[index + 1 :] and not self.overflows
            if box and box.kind == "proof" and is_finished:
                self._end_proof(width, lines[-1].portion)
        if document.is_cut:
            notice = [Span(say(CUT_NOTICE))]
            self._words(notice, Rect(0, 0, width, 0), len(document.portions) - 1, Ink.ERROR)

    @property
    def overflows(self) -> bool:
        """Whether it is higher than it may be. No further line is set once it is."""
        return self.height > self._most + 1

    @property
    def _small(self) -> int:
        """The size of an algorithm's line numbers."""
        return max(round(0.8 * self.size), min(self.size, SMALLEST_TEXT))

    def _section(self, box: Box | None, lines: list[Line], width: float, is_first: bool) -> None:
        self.height += self.size * GAPS[lines[0].gap] * bool(self.pieces)
        lines[0] = lines[0]._replace(gap=0)
        top, is_framed, under = self.height, box and box.kind != "proof", len(self.patches)
        portion = min(line.portion for line in lines)
        margin = self.size * PADDING * bool(is_framed)
        column = Rect(1.4 * margin, 0, width - 2.8 * margin, 0)
        self.height += 0.8 * margin
        if box and is_first and box.heading():
            self._words(box.heading(), column, portion, Ink.CHOSEN if is_framed else Ink.MUTED)
        setters = {
            "words": self._item,
            "heading": self._heading,
            "code": self._code,
            "statement": self._statement,
            "formula": self._formula,
            "row": self._table,
        }
        for _, group in groupby(lines, lambda line: line.group or id(line)):
            rows = list(group)
            if self.overflows:
                break
            self.height += self.size * GAPS[rows[0].gap]
            setters[rows[0].kind](rows, column)
        if is_framed:
            self.height += 0.8 * margin
            ground = Rect(0, top, width, self.height - top)
            edge = ground.column(width - 4 if self._backwards else 0, 4)
            self.patches[under:under] = (
                Patch(ground, Ink.BAND, portion),
                Patch(edge, Ink.CHOSEN, portion),
            )

    def _end_proof(self, width: float, portion: int) -> None:
        side, baseline = 0.55 * self.size, self.pieces[-1][0].baseline
        row = [piece for piece, *_ in self.pieces if piece.baseline == baseline]
        left = 0 if self._backwards else width - side
        if any(p.left - 8 < left + side and left < p.left + p.width + 8 for p in row):
            self.height = baseline = self.height + 1.2 * side
        square = Rect(left, baseline - side, side, side)
        self.patches.append(Patch(square, Ink.TEXT, portion, ends_proof=True))

    def _words(
        self,
        spans: Sequence[Span],
        column: Rect,
        portion: int,
        ink: Ink | None = None,
        align: str | None = None,
        size: int | None = None,
    ) -> None:
        look = self._look._replace(size=size or self.size)
        spans = [span._replace(bold=True) for span in spans] if look.bold else spans
        align = align or ("center" if look.is_centred else "left")
        made = paragraph(spans, column.width, look.size, look.leading, align, self._backwards)
        if look.is_centred and made.line_count == 2:
            # Two centred lines look best at about one length.
            even = sum(piece.width for piece in made.pieces) / 2 + 4 * look.size
            again = paragraph(spans, even, look.size, look.leading, align, self._backwards)
            if again.line_count == 2 and even < column.width:
                made, column = again, column.column((column.width - even) / 2, even)
        self.pieces += ((p.moved(column.left, self.height), portion, ink) for p in made.pieces)
        self.height += made.height
        self.width, self.line_count = max(self.width, made.width), self.line_count + made.line_count

    def _item(self, lines: list[Line], column: Rect) -> None:
        (line,) = lines
        spans, indent = line.cells[0], self.size * _INDENT * line.depth
        if self._look.is_centred or not line.depth:
            marker = [Span(f"{line.marker} ")] if line.marker else []
            self._words(
                [*marker, *spans], column, line.portion, align=next(iter(line.aligns), None)
            )
            return
        is_backwards, first = runs_backwards(spans, self._backwards), len(self.pieces)
        marker = [Span("–" if line.depth > 1 and line.marker == "•" else line.marker)]
        gap = 0.3 * self.size
        if line.has_formula_marker:
            # A formula has a margin of its own, and an arrow then fits where a bullet does.
            marker, spans, gap = [spans[0]], spans[2:], 0.1 * self.size
        made = paragraph(marker, 10 * self.size, self.size, LEADING, "left", is_backwards)
        lead = max(self.size * _INDENT, made.width + gap)
        indent += lead - self.size * _INDENT
        inner = column.inset(0, 0, indent, 0) if is_backwards else column.inset(indent, 0, 0, 0)
        baseline = self.height + self.size
        self._words(spans, inner, line.portion)
        baseline = self.pieces[first][0].baseline if self.pieces[first:] else baseline
        left = inner.right + lead - 10 * self.size if is_backwards else inner.left - lead
        marks = (piece.moved(left, baseline - piece.baseline) for piece in made.pieces)
        self.pieces[first:first] = ((mark, line.portion, Ink.MUTED) for mark in marks)

    def _heading(self, lines: list[Line], column: Rect) -> None:
        (line,) = lines
        size = min(round(self.size * HEADING_SIZES[line.depth]), max(self.size, _LARGEST_HEADING))
        self._words(line.cells[0], column, line.portion, size=size)

    def _hanging(self, spans: Sequence[Span], column: Rect, size: int, hang: float) -> list[Piece]:
        """Sets words whose further lines start further in, and returns their pieces."""
        made = paragraph(spans, column.width, size, self._look.leading)
        if made.line_count > 1:
            made = paragraph(spans, column.width - hang, size, self._look.leading)
        pieces = [
            p.moved(column.left + hang * (p.baseline > made.pieces[0].baseline), self.height)
            for p in made.pieces
        ]
        self.height += made.height or size * self._look.leading
        self.width = max(self.width, column.right)
        self.line_count += made.line_count
        return pieces

    def _code(self, lines: list[Line], column: Rect) -> None:
        """Long lines shrink the block as far as it can be read, and then go on after an arrow."""
        block, top = column.inset(self.size * _INDENT * lines[0].depth, 0, 0, 0), self.height
        margin, portion = self.size * PADDING, lines[0].portion
        inner = block.inset(margin, 0, margin, 0)
        longest = max(letters(line.cells[0][0].text) for line in lines)
        fitting = min(self.size * CODE_SIZE, inner.width / (CODE_WIDTH * max(longest, 1)))
        size = int(max(fitting, 0.7 * self.size, min(self.size, SMALLEST_TEXT)))
        self.height += 0.8 * margin
        for line in lines:
            if self.overflows:
                break
            (span,), letter = line.cells[0], size * CODE_WIDTH
            code = span.text.lstrip(" ")
            indent = min((len(span.text) - len(code)) * letter, 0.6 * inner.width)
            place = inner.inset(indent, 0, 0, 0)
            pieces = self._hanging([span._replace(text=code)], place, size, 2 * letter)
            self.pieces += ((piece, portion, None) for piece in pieces)
            for baseline in sorted({piece.baseline for piece in pieces})[1:]:
                arrow = Piece(Span("↪", mono=True), place.left, baseline, letter, size)
                self.pieces.append((arrow, portion, Ink.MUTED))
        self.height += 0.8 * margin
        self.patches.append(Patch(block.row(top, self.height - top), Ink.BAND, portion))

    def _statement(self, lines: list[Line], column: Rect) -> None:
        """A line of an algorithm. Its comment stands at the right, or else underneath."""
        (line,), top, size = lines, self.height, self.size
        gutter = self._number_width and self._number_width + 0.5 * size
        indent = min(gutter + size * BLOCK_INDENT * line.depth, 0.6 * column.width)
        place = column.inset(indent, 0, 0, 0)
        pieces = self._hanging(line.cells[0], place, size, 0.6 * size)
        baseline = pieces[0].baseline if pieces else top + size
        if line.marker:
            width = text_width(line.marker, self._small)
            left = column.left + self._number_width - width
            number = Piece(Span(line.marker), left, baseline, width, self._small)
            self.pieces.append((number, line.portion, Ink.MUTED))
        self.pieces += ((piece, line.portion, None) for piece in pieces)
        for comment in filter(None, line.cells[1:]):
            align = "right" if pieces else "left"
            made = paragraph(comment, place.width, size, self._look.leading, align)
            taken = max((piece.left + piece.width + size for piece in pieces), default=0)
            down = self.height
            if made.pieces and made.line_count == 1 and taken + made.width <= place.right:
                down = baseline - made.pieces[0].baseline
            elif not pieces:
                down = top
            self.pieces += (
                (p.moved(place.left, down), line.portion, Ink.MUTED) for p in made.pieces
            )
            self.height = max(self.height, down + made.height)
        if line.cues:
            lit = column.row(top, self.height - top).inset(-0.3 * size, 0, -0.3 * size, 0)
            self.tied.append((line, lit))

    def _formula(self, rows: list[Line], column: Rect) -> None:
        """Rows whose columns are set right and left in turn. Too long, they shrink or break."""
        spans = [span for row in rows for cell in row.cells for span in cell]
        is_sound = not any(map(fault_of, spans))
        widths, tag_width = _widths(rows, self.size) if is_sound else ([], 0)
        scale = min(column.width / (sum(widths) + tag_width or 1), 1)
        if not is_sound or self.size * scale < min(SMALLEST_TEXT / 1.1, self.size):
            for row in rows:
                cells = [span for cell in row.cells for span in cell]
                self._words(cells, column, row.portion, align="center")
            return
        size, whole = self.size * scale, scale * sum(widths)
        room = column.inset(0, 0, scale * tag_width, 0)
        start = min(column.centre[0] - whole / 2, room.right - whole)
        edges = [start + scale * edge for edge in accumulate(widths, initial=0)]
        margin = min(size, (room.width - whole) / 2)
        for row in rows:
            inks = {i: extent(cell[0], size) for i, cell in enumerate(row.cells) if cell}
            self.height += max([0.8 * size, *(-ink.top() for ink in inks.values())])
            self.height += size * _AROUND_FORMULA
            for index, ink in inks.items():
                if row.has_tag and index == len(row.cells) - 1:
                    left = column.right - ink.width()
                elif len(widths) > 1:
                    left = edges[index] if index % 2 else edges[index + 1] - ink.width()
                elif row.aligns == ("left",):
                    left = room.left + margin
                elif row.aligns == ("right",):
                    left = room.right - margin - ink.width()
                else:
                    left = start + (whole - ink.width()) / 2
                piece = Piece(row.cells[index][0], left, self.height, ink.width(), size)
                self.pieces.append((piece, row.portion, None))
            self.height += max([0.25 * size, *(ink.bottom() for ink in inks.values())])
            self.height += size * _AROUND_FORMULA
        self.width = max(self.width, column.width if tag_width or rows[0].aligns else whole)
        self.line_count += len(rows)

    def _table(self, rows: list[Line], column: Rect) -> None:
        """Each further part of a wide table repeats its first column, which names the rows."""
        for start in range(1, max(len(rows[0].cells), 2), _MOST_COLUMNS - 1):
            if self.overflows:
                return
            if start > 1:
                self.height += self.size * GAPS[2]
            further = slice(start, start + _MOST_COLUMNS - 1)
            part = [
                row._replace(
                    cells=(row.cells[0], *row.cells[further]),
                    aligns=(row.aligns[0], *row.aligns[further]),
                )
                for row in rows
            ]
            self._columns(part, column)

    def _columns(self, rows: list[Line], column: Rect) -> None:
        gap, count = self.size * _COLUMN_GAP, len(rows[0].cells)
        needs = [
            2 + max(paragraph(row.cells[i], 10**5, self.size, LEADING).width for row in rows[:40])
            for i in range(count)
        ]
        # The widest columns give way first.
        room, widths = max(column.width - gap * (count - 1), 16 * count), needs.copy()
        for rank, index in enumerate(sorted(range(count), key=needs.__getitem__)):
            widths[index] = min(needs[index] + 2, room / (count - rank))
            room -= widths[index]
        whole = sum(widths) + gap * (count - 1)
        table = column.column((column.width - whole) / 2, whole)
        for number, row in enumerate(rows):
            if self.overflows:
                return
            if number < 2:
                rule = table.row(self.height, 1 if number else 2)
                self.patches.append(Patch(rule, Ink.MUTED, rows[0].portion))
            top = bottom = self.height + 0.17 * self.size
            for index, (cell, width) in enumerate(zip(row.cells, widths, strict=False)):
                offset, self.height = sum(widths[:index]) + gap * index, top
                place = table.column(whole - offset - width if self._backwards else offset, width)
                self._words(cell, place, row.portion, align=row.aligns[index])
                words = ((w, s.bold) for s in cell if not s.typed for w in _WORD.findall(s.text))
                self.splits_a_word |= any(text_width(w, self.size, b) > width for w, b in words)
                bottom = max(bottom, self.height)
            self.height = bottom + 0.17 * self.size
        self.patches.append(Patch(table.row(self.height, 2), Ink.MUTED, rows[-1].portion))
        self.height += 2
        self.width = max(self.width, whole)


def _widths(rows: list[Line], size: float) -> tuple[list[float], float]:
    """Those of a formula's columns, with the gap before each further pair, and that of its tags."""
    widths, tag_width = [0.0] * max(len(row.cells) - row.has_tag for row in rows), 0.0
    for row in rows:
        for index, cell in enumerate(row.cells):
            width = sum(extent(span, size).width() for span in cell)
            if row.has_tag and index == len(row.cells) - 1:
                tag_width = max(tag_width, width)
            else:
                gap = size * _COLUMN_GAP * (index > 0 and index % 2 == 0)
                widths[index] = max(widths[index], gap + width)
    return widths, tag_width


@lru_cache(maxsize=64)
def fitted(document: Document, width: float, height: float, look: Look, language: str) -> Page:
    """The page at the largest size that fits, or else at the smallest that can be read.

    The language is that of the boxes' names, and only keys the cache.
    """
    for size in range(look.size, (look.least_on_one_line or look.size + 1) - 1, -1):
        page = Page(document, width, height, look._replace(size=size))
        if page.line_count == 1 and not page.overflows:
            return page
    for size in range(max(look.size, SMALLEST_TEXT), SMALLEST_TEXT - 1, -1):
        page = Page(document, width, height, look._replace(size=size))
        if not (page.overflows or page.splits_a_word):
            break
    return page
