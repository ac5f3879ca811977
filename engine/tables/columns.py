"""The chosen columns of a table, read in one pass."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.arrays import Ints, Mask
from engine.axes import Space
from engine.model import LessonError
from engine.progress import Progress, part_of
from engine.tables.attributes import attribute_axis
from engine.tables.cells import CodedColumn, quoted
from engine.tables.choices import AmbiguousTable, ColumnRoles
from engine.tables.measures import Measure, format_of, measure
from engine.tables.source import Row
from engine.tables.table import Table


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
        across, x, x_gaps = attribute_axis(table, {c: words[c] for c in roles.across}, "x")
        up, y, y_gaps = attribute_axis(table, {c: words[c] for c in roles.up}, "y")
        space, gaps = Space(x=across, y=up), np.column_stack([x_gaps, y_gaps])
    else:
        x, y = _measures(table, roles.x, roles.y, rows(), part_of(progress, 0, 0))
        space, gaps = None, np.column_stack([np.isnan(x.values), np.isnan(y.values)])
    return Columns(table, roles, np.asarray(lines), x, y, gaps, words, left_out, space)


def _measures(
    table: Table, x: int, y: int, rows: Iterator[Row], progress: Progress
) -> tuple[Measure, Measure]:
    x_format, y_format = format_of(table, x, progress), format_of(table, y, progress)
    # Measurements repeat, so most cells have been read before.
    read_x, read_y = lru_cache(2**14)(x_format.read), lru_cache(2**14)(y_format.read)
    xs, ys = array("d"), array("d")
    for line, cells in rows:
        try:
            xs.append(read_x(cells[x]))
            ys.append(read_y(cells[y]))
        except LessonError as error:
            raise with_location(error, table, line, y if len(xs) > len(ys) else x) from None
    return measure(table, x, x_format, np.asarray(xs)), measure(table, y, y_format, np.asarray(ys))
