"""Reads a column of numbers or of dates as the coordinates along an axis."""

import math
from dataclasses import dataclass, field

import numpy as np

from engine.arrays import Floats
from engine.progress import Progress
from engine.tables.choices import DATE_ORDERS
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
from engine.tables.table import Table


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


def format_of(table: Table, column: int, progress: Progress) -> NumberFormat | DateFormat:
    cells, options = table.sample(column), table.options
    if not are_dates(cells):
        return table.number_format(column)
    orders = {options.dates} if options.dates else possible_orders(cells)
    if len(orders) > 1 and any(map(depends_on_order, cells)):
        # A day after the twelfth may come late in a long table.
        orders = possible_orders(row[column] for _, row in table.rows([], progress))
    return DateFormat(frozenset(orders), options.skip_words)


def measure(table: Table, column: int, form: NumberFormat | DateFormat, read: Floats) -> Measure:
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
