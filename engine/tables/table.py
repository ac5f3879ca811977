"""A table: named columns, and rows that are read on demand."""

from collections.abc import Iterator
from itertools import islice

from engine.model import LessonError
from engine.progress import Progress, no_progress
from engine.tables.body import row_filter
from engine.tables.cells import (
    in_brackets,
    is_gap_among_numbers,
    normalised,
    numeral,
    quoted,
    short_list,
)
from engine.tables.choices import ENCODINGS, SEPARATORS, AmbiguousTable, ReadOptions
from engine.tables.layout import find_layout, is_blank
from engine.tables.numbers import NumberFormat, decimal_marks, split_unit, usual_unit
from engine.tables.source import HEAD_ROWS, Row, RowSource

_MOST_HEAD_CELLS = 100_000


class Table:
    def __init__(self, source: RowSource, reading: ReadOptions) -> None:
        self.source, self.options = source, reading
        head = _head(source, 1 if source.declared_names else reading.header or 1)
        self.layout = find_layout(source, head, reading.header)
        self.headings = self.layout.headings
        self.remarks = (*source.remarks, *self.layout.remarks)
        self._data_rows = row_filter(self.layout, source, head)
        self.head: list[Row] = []
        try:
            self.head.extend(self._data_rows(head, []))
        except LessonError:
            # The rows before a fault are still worth a preview; reading them all reports it.
            if not self.head:
                raise
        if not self.head:
            raise LessonError("the table has no rows of data")

    def rows(self, left_out: list[int], progress: Progress) -> Iterator[Row]:
        return self._data_rows(self.source.rows(progress), left_out)

    def sample(self, column: int) -> list[str]:
        return [cells[column] for _, cells in self.head]

    def title(self, column: int) -> str:
        return self.headings[column].text or f"Column {column + 1}"

    @property
    def used_columns(self) -> list[int]:
        return [i for i, heading in enumerate(self.headings) if heading.text or any(self.sample(i))]

    def description(self) -> str:
        """A sentence on how the file was read, since any part of that may be a wrong guess."""
        source, parts = self.source, []
        if len(source.sheets) > 1:
            parts.append(f"the sheet {quoted(source.sheet or '')}")
        if source.encoding:
            parts.append(f"the encoding {ENCODINGS.get(source.encoding, source.encoding)}")
        if source.separator:
            names = {mark: name for name, mark in SEPARATORS.items()}
            parts.append(f"the separator {names.get(source.separator, f'“{source.separator}”')}")
        if self.layout.header:
            parts.append(f"the names in {source.row_noun} {self.layout.header}")
        else:
            parts.append("the file's own names" if source.declared_names else "no line of names")
        return f"Read with {', '.join(parts)}."

    def number_format(self, column: int) -> NumberFormat:
        cells, options = self.sample(column), self.options
        if unit := usual_unit(cells):
            cells = [split_unit(cell)[0] for cell in cells]
        first = next(filter(None, map(numeral, cells)), None)
        words = [cell for cell in cells if not is_gap_among_numbers(cell)]
        if first is None and 2 * len(words) > len(cells) and not options.skip_words:
            raise LessonError(
                f"the column {quoted(self.title(column))} holds no numbers, but cells such as "
                f"{quoted(words[0])}; choose another column, or write it as numbers, or for an "
                "axis as dates such as 2024-05-31"
            )
        gap_words = frozenset(map(normalised, options.gap_codes.listed))
        symbol = first.symbol if first else ""
        return NumberFormat(*self._marks(cells), symbol, unit, options.skip_words, gap_words)

    def _marks(self, cells: list[str]) -> tuple[bool | None, bool | None]:
        """Whether a point, and whether a comma, is the decimal mark."""
        chosen = self.options.decimal
        if self.source.has_typed_numbers:
            # Stored numbers come with a point, and prove nothing about numbers stored as text.
            return True, chosen == "," if chosen else None
        numbers = (cell for index in self.layout.numeric for cell in self.sample(index))
        marks = {chosen} if chosen else decimal_marks(cells)
        marks = marks or decimal_marks(numbers)
        if len(marks) == 1:
            return "." in marks, "," in marks
        # Programs that separate by commas or spaces write no points between thousands.
        is_plain = not marks and self.source.separator not in ("\t", ";", "|")
        return True if is_plain else None, None

    def find(self, wanted: str, role: str) -> int:
        """A column by its name, its number from 1, or its name without the unit."""
        key, headings = normalised(wanted), list(enumerate(self.headings))
        for matches in (
            [i for i, heading in headings if heading.text == wanted != ""],
            [i for i, heading in headings if normalised(heading.text) == key != ""],
            [i for i, _ in headings if str(i + 1) == key],
            [i for i, heading in headings if normalised(heading.name_and_unit[0]) == key != ""],
            [i for i, heading in headings if key in heading.aliases],
        ):
            if len(matches) == 1:
                return matches[0]
            if matches:
                numbers = short_list([index + 1 for index in matches])
                message = f"columns {numbers} are all called {quoted(wanted)}; choose by number"
                raise AmbiguousTable(message, role)
        listed = [
            f"{i + 1} {quoted(text)}" if (text := self.headings[i].text) else str(i + 1)
            for i in self.used_columns
        ]
        remarks = in_brackets(self.remarks)
        message = (
            f"there is no column {quoted(wanted)}{remarks}; choose one of {short_list(listed, 20)}"
        )
        raise AmbiguousTable(message, role)


def _head(source: RowSource, first_line: int) -> list[Row]:
    head: list[Row] = []
    size = 0
    for line, cells in islice(source.rows(no_progress), first_line + 10 * HEAD_ROWS):
        cells = [cell.strip() for cell in cells]
        if line >= first_line and not is_blank(cells):
            head.append((line, cells))
            size += len(cells)
        if len(head) == HEAD_ROWS or (size > _MOST_HEAD_CELLS and len(head) > 20):
            break
    return head
