"""The chosen columns of a table, read in one pass: numbers, dates or attributes along two axes."""

import math
from array import array
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.axes import MOST_ATTRIBUTES, Attribute, AxisSpec, Space
from engine.model import MAX_CELLS, LessonError
from engine.progress import Progress, part_of
from engine.tables.attributes import value_key
from engine.tables.cells import CodedColumn, quoted, short_list
from engine.tables.choices import DATE_ORDERS, AmbiguousTable, ColumnRoles
from engine.tables.dates import (
    DAY,
    DateFormat,
    are_dates,
    depends_on_order,
    possible_orders,
    written_day,
)
from engine.tables.gap_codes import without_codes, without_date_codes
from engine.tables.numbers import NumberFormat
from engine.tables.source import Row
from engine.tables.table import Table
from engine.tables.values import Values
from engine.words import printable

_LONGEST_VALUE = 200


@dataclass(frozen=True, eq=False)
class Measure:
    # NaN marks a gap.
    values: Floats
    name: str = ""
    unit: str = ""
    remarks: list[str] = field(default_factory=list)
    # For dates, the number of the day that the values count from.
    first_day: int | None = None

    def written(self, value: float) -> str:
        """A value as the table has it: a number or a date."""
        return f"{value:.15g}" if self.first_day is None else written_day(self.first_day + value)


@dataclass(frozen=True, eq=False)
class Columns:
    """The values of the chosen columns, and the line that each row came from."""

    table: Table
    roles: ColumnRoles
    lines: Ints
    x: Measure
    y: Measure
    # Indexed [row, feature].
    gaps: Mask
    # The label, the group and any attributes, by their columns.
    words: dict[int, CodedColumn]
    # The lines that hold something, but are no part of the table.
    left_out: list[int]
    # The axes, where the columns are attributes.
    space: Space | None


def with_location(error: LessonError, table: Table, line: int, column: int) -> LessonError:
    """The same error, with the line and the column put before its message."""
    message = f"{table.source.row_noun} {line:,}, {table.title(column)}: {error}"
    return (
        AmbiguousTable(message, error.setting)
        if isinstance(error, AmbiguousTable)
        else LessonError(message)
    )


def read_columns(table: Table, roles: ColumnRoles, progress: Progress) -> Columns:
    attributes = roles.across + roles.up
    for column in attributes:
        if (*attributes, roles.label).count(column) > 1:
            message = f"the column {quoted(table.title(column))} is chosen twice; give it one role"
            raise AmbiguousTable(message, "y" if column in roles.up else "x")
    words = {c: CodedColumn() for c in (*attributes, roles.label, roles.group) if c is not None}
    lines, left_out = array("q"), list[int]()

    def rows() -> Iterator[Row]:
        for row in table.rows(left_out, progress):
            lines.append(row[0])
            for column, coded in words.items():
                coded.add(row[1][column])
            yield row

    if attributes:
        for _ in rows():
            pass
        across, x, x_gaps = _attribute_axis(table, {c: words[c] for c in roles.across}, "x")
        up, y, y_gaps = _attribute_axis(table, {c: words[c] for c in roles.up}, "y")
        space, gaps = Space(x=across, y=up), np.column_stack([x_gaps, y_gaps])
    else:
        x, y = _measures(table, roles.x, roles.y, rows(), part_of(progress, 0, 0))
        space, gaps = None, np.column_stack([np.isnan(x.values), np.isnan(y.values)])
    return Columns(table, roles, np.asarray(lines), x, y, gaps, words, left_out, space)


def _measures(
    table: Table, x: int, y: int, rows: Iterator[Row], progress: Progress
) -> tuple[Measure, Measure]:
    x_format, y_format = _format_of(table, x, progress), _format_of(table, y, progress)
    # Measurements repeat, so most cells have been read before.
    read_x, read_y = lru_cache(2**14)(x_format.read), lru_cache(2**14)(y_format.read)
    xs, ys = array("d"), array("d")
    for line, cells in rows:
        try:
            xs.append(read_x(cells[x]))
            ys.append(read_y(cells[y]))
        except LessonError as error:
            raise with_location(error, table, line, y if len(xs) > len(ys) else x) from None
    return _measure(table, x, x_format, np.asarray(xs)), _measure(
        table, y, y_format, np.asarray(ys)
    )


def _format_of(table: Table, column: int, progress: Progress) -> NumberFormat | DateFormat:
    cells, options = table.sample(column), table.options
    if not are_dates(cells):
        return table.number_format(column)
    orders = {options.dates} if options.dates else possible_orders(cells)
    if len(orders) > 1 and any(map(depends_on_order, cells)):
        # A day after the twelfth may come late in a long table.
        orders = possible_orders(row[column] for _, row in table.rows([], progress))
    return DateFormat(frozenset(orders), options.skip_words)


def _measure(table: Table, column: int, form: NumberFormat | DateFormat, read: Floats) -> Measure:
    """Completes a column from the values that `form` has `read`."""
    title = table.title(column)
    name, unit = table.headings[column].name_and_unit
    if isinstance(form, DateFormat):
        seconds, remarks = without_date_codes(read, title, table.options.gap_codes, form)
        return _days(seconds, name or title, form, remarks)
    if form.unit and form.unit != unit:
        name, unit = title, form.unit
    values, remarks = without_codes(read, title, table.options.gap_codes)
    return Measure(values, name or title, unit or form.symbol, remarks)


def _days(seconds: Floats, name: str, form: DateFormat, remarks: list[str]) -> Measure:
    if np.isnan(seconds).all():
        return Measure(seconds, remarks=remarks)
    first = math.floor(np.nanmin(seconds) / DAY)
    unit = f"days since {written_day(first)}"
    order = f", read as {DATE_ORDERS[min(form.orders)]}," if len(form.orders) == 1 else ""
    remark = f"The dates in {name}{order} are counted in {unit}."
    return Measure((seconds - first * DAY) / DAY, name, unit, [*remarks, remark], first)


def _attribute(
    table: Table, column: int, coded: CodedColumn, flag: str
) -> tuple[Attribute, Ints, list[str]]:
    """The attribute, the number of each row's value or −1 for a gap, and remarks."""
    name = table.title(column)[:_LONGEST_VALUE]
    # This many spellings are enough to show that there are too many values.
    cells = [printable(cell) for cell in coded.distinct[: 100 * MAX_CELLS]]
    values = Values(cells, table.options.gap_codes, [value_key(cell) for cell in cells])
    fault = ""
    if len(values.found) > MAX_CELLS or len(cells) < len(coded.distinct):
        fault = f"over {MAX_CELLS} values"
    elif not values.found:
        fault = "no values"
    elif max(map(len, values.found.values())) > _LONGEST_VALUE:
        fault = "a very long value"
    if fault:
        raise AmbiguousTable(f"the column {quoted(name)} has {fault}; choose other columns", flag)
    numbers = {key: number for number, key in enumerate(values.found)}
    codes = np.array([numbers.get(key, -1) for key in values.keys])[coded.codes]
    attribute = Attribute(name=name, values=tuple(values.found.values()))
    return attribute, codes, values.remarks(name, coded.counts)


def _attribute_axis(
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
