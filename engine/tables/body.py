"""Separates a table's rows of data from the notes and totals between and below them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from engine.model import LessonError
from engine.tables.cells import (
    cells_at,
    is_number,
    is_word,
    normalised,
    quoted,
)
from engine.tables.choices import AmbiguousTable
from engine.tables.layout import (
    COMMENT_SIGNS,
    TOTALS,
    Layout,
    count_numbers_and_words,
    filled_width,
    is_blank,
    is_heading,
    is_note,
)
from engine.tables.source import Row, RowSource

# These may also be label values, as in poor, average and good.
_STATISTICS = frozenset(
    {"mean", "average", "avg", "median", "min", "max", "minimum", "maximum", "count", "sd", "std"}
    | {"mittel", "mittelwert", "moyenne", "media"}
)
_DIGITS = frozenset("0123456789")


def _pattern(cell: str) -> str:
    """The cell with each number as 9 and each word as a, so that all dates look alike."""
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", cell))


def row_filter(
    layout: Layout, source: RowSource, head: list[Row]
) -> Callable[[Iterable[Row], list[int]], Iterator[Row]]:
    """What gives the rows of data, all of one width, and lists the lines that it leaves out."""
    width = len(layout.headings)
    if source.declared_names:
        return lambda rows, _: ((line, _padded(line, cells, width, source)) for line, cells in rows)
    if layout.numeric:
        return _NumberRows(layout, head, source).rows
    return partial(_word_rows, layout, source)


def _word_rows(
    layout: Layout, source: RowSource, rows: Iterable[Row], left_out: list[int]
) -> Iterator[Row]:
    """Every row below the header is data, except notes and the header's repeats."""
    for line, cells in rows:
        cells = [cell.strip() for cell in cells]
        if is_blank(cells) or layout.is_header(cells):
            continue
        if line < layout.first_line or is_note(cells):
            left_out.append(line)
        else:
            yield line, _padded(line, cells, len(layout.headings), source)


class _NumberRows:
    """Recognises rows of data by their likeness to the first rows of the table."""

    def __init__(self, layout: Layout, head: Sequence[Row], source: RowSource) -> None:
        self._layout, self._source = layout, source
        self._width = len(layout.headings)
        below = (cells for line, cells in head if line >= layout.first_line)
        rows = [cells for cells in below if self._count_numbers(cells) >= 2]
        self._lead = min((next(i for i, c in enumerate(cells) if c) for cells in rows), default=0)
        leads = [normalised(cells[self._lead]) for cells in rows]
        while leads and leads[-1] in _STATISTICS | TOTALS:
            leads.pop()
        self._summaries = TOTALS | (_STATISTICS - set(leads))
        self._patterns = set(map(_pattern, leads))

    def rows(self, rows: Iterable[Row], left_out: list[int]) -> Iterator[Row]:
        """The rows of data, all of one width. The numbers of other lines go to `left_out`."""
        width, lead, probe = self._width, self._lead, self._layout.numeric[-1]
        first_line, header_lines = self._layout.first_line, dict(self._layout.header_rows)
        previous = first_line - 1
        # The line of another table's header, and whether a break came before it.
        other: tuple[int, bool] | None = None
        in_notes = False
        for row in rows:
            line, cells = row
            if (
                line >= first_line
                and not in_notes
                and (len(cells) == width or (len(cells) == width + 1 and not cells[width]))
                and cells[probe][-1:] in _DIGITS
                and cells[probe][0] <= "9"
                and not cells[0].startswith(COMMENT_SIGNS)
                and (cells[lead][-1:] in _DIGITS or not self._is_remark(cells[lead].strip()))
            ):
                # A fast path, since nearly every row is plain data.
                previous = line
                yield row
                continue
            cells = [cell.strip() for cell in cells]
            if line in header_lines or is_blank(cells):
                continue
            if line < first_line:
                left_out.append(line)
            elif not self._count_numbers(cells) and self._layout.is_header(cells):
                other, in_notes, previous = None, False, line
            elif not self._is_data(cells, in_notes or line > previous + 1):
                if not other and self._starts_table(cells):
                    other = line, line > previous + 1
                left_out.append(line)
                in_notes = True
            elif other is None:
                previous, in_notes = line, False
                yield line, _padded(line, cells, self._width, self._source)
            elif other[1]:
                left_out.append(line)
            else:
                raise LessonError(
                    f"{self._source.row_noun} {other[0]:,} has words where the rows around it have "
                    "numbers; correct it, or put an empty line above it if another table starts "
                    "there"
                )

    def _count_numbers(self, cells: Sequence[str]) -> int:
        return sum(map(is_number, cells_at(cells, self._layout.numeric)))

    def _starts_table(self, cells: Sequence[str]) -> bool:
        filled = [cell for cell in cells if cell]
        is_prose = self._source.splits_at_spaces and len(filled) != self._width
        return (
            len(filled) >= 3
            and not is_prose
            and not self._is_remark(filled[0])
            and is_heading(cells, self._layout.numeric)
        )

    def _is_remark(self, lead: str) -> bool:
        is_comment = lead.startswith(COMMENT_SIGNS) and is_word(lead) and not lead[1:].isdigit()
        return is_comment or lead.endswith(":") or lead.casefold() in self._summaries

    def _is_data(self, cells: Sequence[str], after_break: bool) -> bool:
        filled = [cell for cell in cells if cell]
        if self._is_remark(filled[0]) or not any(cells[: self._width]):
            return False
        numbers, words = count_numbers_and_words(cells_at(cells, self._layout.numeric))
        if numbers and not words and len(cells) >= self._width and len(filled) > 2:
            return True
        lead = cells[self._lead] if self._lead < len(cells) else ""
        is_familiar = not is_word(lead) or _pattern(normalised(lead)) in self._patterns
        if numbers:
            is_whole = len(filled) >= max(3, self._width - 1) and len(filled) <= self._width
            return is_familiar or is_whole or (numbers >= 2 and not after_break)
        return not words and (len(filled) > 1 or (is_familiar and len(cells) >= self._width))


def _padded(line: int, cells: list[str], width: int, source: RowSource) -> list[str]:
    """A row with at least the table's width. It is refused if it cannot belong to the table."""
    if len(cells) == width:
        return cells
    if source.has_fixed_columns:
        cells = cells[:width]  # the rest are notes beside the table
    count = filled_width(cells)
    if count > width:
        raise AmbiguousTable(
            f"{source.row_noun} {line:,} has {count} cells where the table has {width}, "
            f"the last being {quoted(cells[count - 1])}; put quotes around a cell that holds "
            "the separator, or choose another separator",
            "separator",
        )
    if count < width and source.splits_at_spaces:
        raise LessonError(
            f"{source.row_noun} {line:,} has {count} cells where the table has {width}, "
            "and spaces do not show which is missing; write NA in the gap"
        )
    return cells + [""] * (width - len(cells))
