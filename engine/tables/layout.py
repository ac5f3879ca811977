"""Finds the table among the titles, notes and other blocks of a file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.model import LessonError
from engine.tables import header
from engine.tables.cells import (
    cells_at,
    in_brackets,
    is_gap_among_numbers,
    is_number,
    is_word,
    normalised,
)
from engine.tables.choices import NO_HEADER, AmbiguousTable
from engine.tables.dates import readings
from engine.tables.header import Heading
from engine.tables.numbers import split_unit
from engine.tables.source import Row, RowSource

_MOST_HEADER_LINES = 4
_YEAR = re.compile(r"(19|20)\d\d")
_NAME_THEM = "give every column a name, or read the table without a header"
TOTALS = frozenset(
    {"total", "totals", "subtotal", "grand total", "sum", "summe", "gesamt", "somme", "totale"}
)
COMMENT_SIGNS = ("#", "%", "//")
# Two attributes and a label.
_LEAST_COLUMNS = 3


@dataclass(frozen=True)
class Layout:
    """Where a table stands in its file, and what its columns are called."""

    headings: tuple[Heading, ...]
    # The columns that hold numbers in a typical row. A table of words has none.
    numeric: tuple[int, ...]
    # The line of the names, and the rows from there to the data, as they stand in the file.
    header: int
    header_rows: tuple[Row, ...]
    first_line: int
    remarks: tuple[str, ...] = ()

    def is_header(self, cells: Sequence[str]) -> bool:
        """Whether a row is a line of the header, which a long table may repeat."""
        first = normalised(next(filter(None, cells), ""))
        return any(words[:1] == [first] and words == _words(cells) for words in self._header_words)

    @cached_property
    def _header_words(self) -> list[list[str]]:
        return [_words(cells) for _, cells in self.header_rows]


def _words(cells: Sequence[str]) -> list[str]:
    return [normalised(cell) for cell in cells if cell]


def is_blank(cells: Sequence[str]) -> bool:
    """Whether a row is empty, or only a rule such as -----."""
    text = "".join(cells).replace(" ", "")
    is_rule = len(text) >= 3 * sum(map(bool, cells)) and not text.strip("-=_:+─")
    return not text.strip("\x1a") or is_rule


def filled_width(cells: Sequence[str]) -> int:
    """The number of cells, without the empty ones at the end."""
    return max((index + 1 for index, cell in enumerate(cells) if cell), default=0)


def find_layout(source: RowSource, head: list[Row], header_line: int | None) -> Layout:
    """Finds the header and the first row of data in `head`, the first non-blank rows."""
    is_wordy = _holds_words(head)
    if source.declared_names:
        numeric = () if is_wordy else _numeric_columns(head, source)
        return Layout(tuple(map(Heading, source.declared_names)), numeric, NO_HEADER, (), 1)
    if header_line and head and head[0][0] != header_line:
        raise AmbiguousTable(f"line {header_line} is empty; choose the line of the names", "header")
    return (_word_layout if is_wordy else _number_layout)(source, head, header_line)


def _number_layout(source: RowSource, head: Sequence[Row], header_line: int | None) -> Layout:
    numeric = _numeric_columns(head[1:12] if header_line else head, source)
    above, body = _main_block(head, numeric, take_first=bool(header_line))
    stack = [head[0], *above] if header_line else _header_lines(above, body, numeric)
    if not stack and header_line is None and _counts_columns(body[0][1]) and len(body) > 1:
        # As names, these would clash with the numbers of the columns.
        stack, body, header_line = body[:1], body[1:], NO_HEADER
    elif not stack and header_line is None and _names_years(body):
        stack, body = body[:1], body[1:]
    if stack and header.is_orange_roles(body[0][1], stack[-1][1]):
        stack, body = [*stack, body[0]], body[1:]
    typical = [cells for _, cells in body if _numbers_at(cells) == numeric] or [body[-1][1]]
    usual_length = Counter(map(len, typical)).most_common(1)[0][0]
    # A stray cell to the right, in a row of its own, does not widen the table.
    least = numeric[-1] + 1
    reach = max((filled_width(cells) for _, cells in body if any(cells[:least])), default=0)
    width = max(min(usual_length, reach), least)
    first_line = stack[-1][0] + 1 if stack else body[0][0]
    unnamed = (Heading(),) * width
    if not stack or header_line == NO_HEADER:
        return Layout(unnamed, numeric, NO_HEADER, (), first_line)

    by_spaces = source.splits_at_spaces
    tidied = [(line, header.column_names(cells, by_spaces, width)) for line, cells in stack]
    room = width if by_spaces else max(width, usual_length)
    line, names = tidied[0] if header_line else header.line_of_names(tidied, numeric, room)
    named, shift, remarks = filled_width(names), 0, []
    is_short = named < width and len(names) < usual_length
    mismatch = f"line {line} has {named} names, but the rows have {width} cells"
    if named == width - 1 and names[0] and _start_with_row_names(typical):
        if is_short:
            shift = 1
            remarks.append("The header is one name short, so column 1 is read as row names.")
        elif all(filled_width(cells) == width for cells in typical):
            message = f"{mismatch}, so the names may have slipped; {_NAME_THEM}"
            raise AmbiguousTable(message, "header")
    elif is_short and source.separator == ",":
        raise AmbiguousTable(f"{mismatch}; put decimal commas in quotes, {_NAME_THEM}", "header")
    elif is_short or (by_spaces and named > width):
        remark = f"The columns go by number, since {mismatch}."
        return Layout(unnamed, numeric, NO_HEADER, (), first_line, (remark,))
    if by_spaces:
        # Spaces do not show to which columns a shorter line of units belongs.
        tidied = [row for row in tidied if len(row[1]) == len(names)]
    headings = header.headings((line, names), tidied, max(width, named), shift)
    kept = tuple(row for row in stack if row[0] >= line)
    return Layout(headings, numeric, line, kept, first_line, tuple(remarks))


def _numbers_at(cells: Sequence[str]) -> tuple[int, ...]:
    return tuple(index for index, cell in enumerate(cells) if is_number(cell))


def _numeric_columns(rows: Sequence[Row], source: RowSource) -> tuple[int, ...]:
    patterns = Counter(found for _, cells in rows if len(found := _numbers_at(cells)) >= 2)
    if not patterns:
        message = "no row of data has two numbers, for x and y, or three words"
        message += in_brackets(source.remarks)
        if source.separator is None:
            raise LessonError(message)
        raise AmbiguousTable(f"{message}; check the table and its separator", "separator")
    return max(reversed(patterns), key=lambda pattern: patterns[pattern])


def count_numbers_and_words(cells: Sequence[str]) -> tuple[int, int]:
    numbers = sum(map(is_number, cells))
    return numbers, sum(not is_gap_among_numbers(cell) for cell in cells) - numbers


def _is_data(cells: Sequence[str], numeric: Sequence[int]) -> bool:
    """Whether a row has mostly numbers in the numeric columns."""
    numbers, words = count_numbers_and_words(held := cells_at(cells, numeric))
    is_remark = cells[0].endswith(":") or (cells[0].startswith(("#", "%")) and is_word(cells[0]))
    is_whole = len(held) == len(numeric) and len(cells) > 2
    return not is_remark and numbers >= max(words, 1 if is_whole else 2)


def is_heading(cells: Sequence[str], numeric: Sequence[int]) -> bool:
    """Whether a row has words in the numeric columns, as a header does."""
    words = [cell for cell in cells_at(cells, numeric) if is_word(cell)]
    # A column may be called x or M, which among numbers mark a gap.
    has_names = len(set(words)) > 1 or not all(map(is_gap_among_numbers, words))
    return has_names and sum(map(bool, cells)) >= 2 and not _is_data(cells, numeric)


def _main_block(
    head: Sequence[Row], numeric: Sequence[int], take_first: bool
) -> tuple[list[Row], list[Row]]:
    """The lines above the longest run of data rows (or the first run), and that run."""
    blocks: list[tuple[list[Row], list[Row]]] = [([], [])]
    for row in head[take_first:]:
        if blocks[-1][1] and is_heading(row[1], numeric):
            blocks.append(([], []))
        above, body = blocks[-1]
        (body if body or _is_data(row[1], numeric) else above).append(row)

    def size(block: tuple[list[Row], list[Row]]) -> tuple[int, bool]:
        return sum(_is_data(cells, numeric) for _, cells in block[1]), bool(block[0])

    chosen = 0 if take_first else blocks.index(max(blocks, key=size))
    while chosen and _continues(blocks[chosen], blocks[chosen - 1], numeric):
        chosen -= 1
    above, body = blocks[chosen]
    if not body:
        raise AmbiguousTable("no row of data follows the header; choose its line", "header")
    # Rows with gaps may come before the first whole one.
    while above and _has_only_gaps(above[-1][1], numeric) and not header.is_units(above[-1][1]):
        body.insert(0, above.pop())
    return above, body


def _continues(
    block: tuple[list[Row], list[Row]], before: tuple[list[Row], list[Row]], numeric: Sequence[int]
) -> bool:
    """Whether only a repeated header, a remark or a faulty row parts a block from the last."""
    headings = [cells for _, cells in block[0] if is_heading(cells, numeric)]
    if any(cells in headings for _, cells in before[0]):
        return True
    is_alike = _numbers_at(before[1][0][1]) == numeric and bool(before[0])
    is_adjacent = block[0][0][0] == before[1][-1][0] + 1
    return is_alike and (is_adjacent or all(sum(map(bool, cells)) < 3 for cells in headings))


def _has_only_gaps(cells: Sequence[str], numeric: Sequence[int]) -> bool:
    held = cells_at(cells, numeric)
    is_title = sum(map(bool, cells)) == 1 and cells[0] != ""
    is_empty = len(held) == len(numeric) and all(map(is_gap_among_numbers, held))
    return is_empty and not is_title and not is_heading(cells, numeric)


def _header_lines(above: list[Row], body: list[Row], numeric: Sequence[int]) -> list[Row]:
    """The last header line above the data, and the header lines next to it."""
    stack: list[Row] = []
    for line, cells in reversed(above):
        if stack and (line < stack[0][0] - 2 or len(stack) == _MOST_HEADER_LINES):
            break
        is_detail = cells[0].endswith(":") and filled_width(cells) < filled_width(body[0][1])
        if (is_heading(cells, numeric) or header.is_units(cells)) and not is_detail:
            stack.insert(0, (line, cells))
    return stack if any(is_heading(cells, numeric) for _, cells in stack) else []


def _counts_columns(cells: Sequence[str]) -> bool:
    """Whether a row is 0, 1, 2 and so on, which pandas writes for columns without names."""
    filled = [cell for cell in cells if cell]
    return len(filled) > 2 and filled == [str(index) for index in range(len(filled))]


def _names_years(body: Sequence[Row]) -> bool:
    """Whether the first row, and no other, is like “country, 2019, 2020”."""

    def has_only_years(cells: Sequence[str]) -> bool:
        return all(_YEAR.fullmatch(cell) for cell in cells if is_number(cell))

    first, others = body[0][1], [cells for _, cells in body[1:] if _numbers_at(cells)]
    is_first = len(_numbers_at(first)) >= 2 and any(map(is_word, first)) and has_only_years(first)
    return is_first and bool(others) and not any(map(has_only_years, others))


def _start_with_row_names(rows: Sequence[Sequence[str]]) -> bool:
    names = [cells[0] for cells in rows]
    return len(set(names)) == len(names) and all(n.isdecimal() or is_word(n) for n in names)


def is_note(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    is_marked = filled[0].startswith(COMMENT_SIGNS) or filled[0].endswith(":")
    return len(filled) < 2 or is_marked or filled[0].casefold() in TOTALS


def _whole_rows(head: Sequence[Row]) -> list[Row]:
    """The rows that reach as far as most do."""
    widths = Counter(filled_width(cells) for _, cells in head if not is_note(cells))
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    rows = [row for row in head if filled_width(row[1]) >= width and not is_note(row[1])]
    return rows if width >= _LEAST_COLUMNS else []


def _holds_words(head: Sequence[Row]) -> bool:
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


def _word_layout(source: RowSource, head: Sequence[Row], header_line: int | None) -> Layout:
    """For a table of words, whose rows cannot be told from its notes by their numbers."""
    rows = _whole_rows(head)
    line, cells = head[0] if header_line else rows[0]
    width = max(filled_width(cells), min(filled_width(each) for _, each in rows))
    if header_line == NO_HEADER or not (header_line or _names_columns(cells, rows)):
        return Layout((Heading(),) * width, (), NO_HEADER, (), line)
    names = line, header.column_names(cells, source.splits_at_spaces, width)
    return Layout(header.headings(names, [names], width, 0), (), line, ((line, cells),), line + 1)
