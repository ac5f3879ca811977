"""Finds a table of words, whose rows cannot be told from its notes by their numbers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from engine.tables import header
from engine.tables.body import COMMENT_SIGNS, TOTALS, padded
from engine.tables.cells import is_number, normalised
from engine.tables.choices import NO_HEADER, AmbiguousTable
from engine.tables.dates import readings
from engine.tables.header import Heading
from engine.tables.layout import Layout, filled_width, is_blank
from engine.tables.numbers import split_unit
from engine.tables.source import Row, RowSource

# Two attributes and a label.
LEAST_COLUMNS = 3


def _is_note(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    is_marked = filled[0].startswith(COMMENT_SIGNS) or filled[0].endswith(":")
    return len(filled) < 2 or is_marked or filled[0].casefold() in TOTALS


def _whole_rows(head: Sequence[Row]) -> list[Row]:
    """The rows that reach as far as most do."""
    widths = Counter(filled_width(cells) for _, cells in head if not _is_note(cells))
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    rows = [row for row in head if filled_width(row[1]) >= width and not _is_note(row[1])]
    return rows if width >= LEAST_COLUMNS else []


def holds_words(head: Sequence[Row]) -> bool:
    """Whether there is a table, and few of its rows have the two numbers that make a point."""
    rows = _whole_rows(head)
    numeric = [row for row in head if sum(map(is_number, row[1])) >= 2]
    is_stray = 3 * len(numeric) < len(rows) and not any(row in rows for row in numeric)
    return len({tuple(cells) for _, cells in rows}) >= 2 and is_stray


def _is_measure(cell: str) -> bool:
    return is_number(split_unit(cell)[0]) or bool(readings(cell))


def _names_columns(first: Sequence[str], rows: Sequence[Row]) -> bool:
    """Whether a row is a header: its words do not come again below it, as values would."""
    # Numbers with a unit, and dates, are values even if none comes again.
    pairs = zip(first, rows[-1][1], strict=False)
    if sum(_is_measure(top) and _is_measure(bottom) for top, bottom in pairs) >= 2:
        return False
    names = list(map(normalised, first))
    others = [found for _, cells in rows if (found := list(map(normalised, cells))) != names]
    again = {i for cells in others for i, name in enumerate(names) if [name] == cells[i : i + 1]}
    return sum(bool(names[i]) for i in again) < 2


def find_word_layout(source: RowSource, head: Sequence[Row], header_line: int | None) -> Layout:
    if source.declared_names:
        return Layout(tuple(map(Heading, source.declared_names)), (), NO_HEADER, (), 1)
    if header_line and head[0][0] != header_line:
        raise AmbiguousTable(f"line {header_line} is empty; choose the line of the names", "header")
    rows = _whole_rows(head)
    line, cells = head[0] if header_line else rows[0]
    width = max(filled_width(cells), min(filled_width(each) for _, each in rows))
    if header_line == NO_HEADER or not (header_line or _names_columns(cells, rows)):
        return Layout((Heading(),) * width, (), NO_HEADER, (), line)
    names = line, header.column_names(cells, source.splits_at_spaces, width)
    return Layout(header.headings(names, [names], width, 0), (), line, ((line, cells),), line + 1)


class WordRows:
    """Takes every row below the header as data, except notes and the header's repeats."""

    def __init__(self, layout: Layout, source: RowSource) -> None:
        self._layout, self._source = layout, source

    def rows(self, rows: Iterable[Row], left_out: list[int]) -> Iterator[Row]:
        """The rows of data, all of one width. The numbers of other lines go to `left_out`."""
        layout, source, width = self._layout, self._source, len(self._layout.headings)
        for line, cells in rows:
            cells = [cell.strip() for cell in cells]
            if source.declared_names:
                yield line, padded(line, cells, width, source)
            elif is_blank(cells) or layout.is_header(cells):
                continue
            elif line < layout.first_line or _is_note(cells):
                left_out.append(line)
            else:
                yield line, padded(line, cells, width, source)
