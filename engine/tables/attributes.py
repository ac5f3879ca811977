"""Columns of words as attributes: which go on each axis, and the values that they hold."""

import math
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from engine.arrays import Ints, Mask
from engine.axes import MOST_ATTRIBUTES, Attribute, AxisSpec
from engine.model import MAX_CELLS
from engine.tables.cells import CodedColumn, is_gap, is_number, normalised, quoted, short_list
from engine.tables.choices import AmbiguousTable, ColumnRoles
from engine.tables.dates import are_dates
from engine.tables.measures import Measure
from engine.tables.numbers import are_numbers
from engine.tables.table import Table
from engine.tables.values import Values
from engine.words import printable

_MOST_WORDS, _MOST_NUMBERS = 12, 3
_LONGEST = 200


def _key(cell: str) -> str:
    """The form in which values are compared: Sun equals “sun. ”."""
    return normalised(printable(cell)).rstrip(".")


def _values(table: Table, column: int) -> list[str]:
    return [_key(cell) for cell in table.sample(column) if not is_gap(printable(cell))]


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


def _attribute(
    table: Table, column: int, coded: CodedColumn, flag: str
) -> tuple[Attribute, Ints, list[str]]:
    """The attribute, the number of each row's value or −1 for a gap, and remarks."""
    name = table.title(column)[:_LONGEST]
    # This many spellings are enough to show that there are too many values.
    cells = [printable(cell) for cell in coded.distinct[: 100 * MAX_CELLS]]
    values = Values(cells, table.options.gap_codes, [_key(cell) for cell in cells])
    fault = ""
    if len(values.found) > MAX_CELLS or len(cells) < len(coded.distinct):
        fault = f"over {MAX_CELLS} values"
    elif not values.found:
        fault = "no values"
    elif max(map(len, values.found.values())) > _LONGEST:
        fault = "a very long value"
    if fault:
        raise AmbiguousTable(f"the column {quoted(name)} has {fault}; choose other columns", flag)
    numbers = {key: number for number, key in enumerate(values.found)}
    codes = np.array([numbers.get(key, -1) for key in values.keys])[coded.codes]
    attribute = Attribute(name=name, values=tuple(values.found.values()))
    return attribute, codes, values.remarks(name, coded.counts)


def attribute_axis(
    table: Table, columns: Mapping[int, CodedColumn], flag: str
) -> tuple[AxisSpec, Measure, Mask]:
    """The axis, each row's place on it, and the gaps as [row, attribute]."""
    read = (_attribute(table, column, coded, flag) for column, coded in columns.items())
    attributes, codes, remarks = zip(*read, strict=True)
    sizes, names = [len(each.values) for each in attributes], [each.name for each in attributes]
    listed, fault = short_list([quoted(name) for name in names]), ""
    if len(set(names)) < len(names):
        fault = f"two of the columns {listed} have one name"
    elif len(columns) > MOST_ATTRIBUTES:
        fault = f"an axis holds {MOST_ATTRIBUTES} attributes, and {listed} are {len(columns)}"
    elif (cells := math.prod(sizes)) > MAX_CELLS:
        fault = f"{listed} have {cells:,} combinations, and an axis holds {MAX_CELLS}"
    if fault:
        raise AmbiguousTable(f"{fault}; choose fewer columns", flag)
    places = np.ravel_multi_index(codes, sizes, mode="clip") + 0.5
    said = [remark for each in remarks for remark in each]
    return AxisSpec.of(attributes), Measure(places, remarks=said), np.column_stack(codes) < 0
