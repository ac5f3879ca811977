"""Columns of words as attributes: which are likely ones, and which go on each axis."""

import math
from collections.abc import Collection, Sequence

from engine.tables.cells import is_gap, is_number, normalised
from engine.tables.choices import AmbiguousTable, ColumnRoles
from engine.tables.dates import are_dates
from engine.tables.numbers import are_numbers
from engine.tables.table import Table
from engine.words import printable

_MOST_WORDS, _MOST_NUMBERS = 12, 3


def value_key(cell: str) -> str:
    """The form in which values are compared: Sun equals “sun. ”."""
    return normalised(printable(cell)).rstrip(".")


def _values(table: Table, column: int) -> list[str]:
    return [value_key(cell) for cell in table.sample(column) if not is_gap(printable(cell))]


def has_only_words(table: Table, column: int) -> bool:
    """Whether no cell is a number, or looks like one with a unit, as “80 kg” does."""
    values = _values(table, column)
    return bool(values) and not any(is_number(value) or value[:1].isdigit() for value in values)


def likely_attributes(table: Table, taken: Collection[int | None]) -> list[int]:
    """The columns whose few values come again, unlike names, measurements and odd remarks."""

    def is_likely(column: int) -> bool:
        values = _values(table, column)
        distinct, is_numeric = len(set(values)), all(map(is_number, values))
        repeats = distinct < len(values) or (len(values) < 4 and not is_numeric)
        is_filled = 3 * len(values) >= 2 * len(table.head)
        return repeats and is_filled and distinct <= (_MOST_NUMBERS if is_numeric else _MOST_WORDS)

    return [column for column in table.used_columns if column not in taken and is_likely(column)]


def word_columns(table: Table) -> list[int]:
    """The likely attributes of a table of words, without measurements that happen to repeat."""

    def is_measured(column: int) -> bool:
        cells = table.sample(column)
        has_many = value_count(table, column) > min(_MOST_NUMBERS, len(cells) - 1)
        return has_many and (are_numbers(cells) or are_dates(cells))

    likely = [] if table.layout.numeric else likely_attributes(table, ())
    return [column for column in likely if not is_measured(column)]


def value_count(table: Table, column: int) -> int:
    return len(set(_values(table, column)))


def split(table: Table, columns: Sequence[int], label: int, group: int | None) -> ColumnRoles:
    """The first columns across and the others up, so that the grid is as square as can be."""
    if len(columns) < 2:
        message = "the table has no two columns of a few words each; choose the columns of the axes"
        raise AmbiguousTable(message, "x")
    sizes = [value_count(table, column) for column in columns]
    cut = min(
        range(1, len(columns)), key=lambda i: (max(math.prod(sizes[:i]), math.prod(sizes[i:])), -i)
    )
    return ColumnRoles.of_attributes(columns[:cut], columns[cut:], label, group)
