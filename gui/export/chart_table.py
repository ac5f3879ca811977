"""A chart's numbers as CSV."""

import csv
import io
from collections.abc import Sequence
from numbers import Integral
from typing import Any

from engine.words import printable
from gui.export.spreadsheet import escape_formula
from gui.frames.chart_data import NamedSeries, category, numbers_of
from gui.frames.plots import Chart

_COLUMNS = "series", "part", "x", "from", "to", "y", "low", "high"


def rows_of(chart: Chart, series: Sequence[NamedSeries]) -> list[dict[str, object]]:
    """A row for each value, by the names of `_COLUMNS`. A share is not in percent."""
    rows: list[dict[str, object]] = []
    for name, marks in series:
        for part, mark in enumerate(marks, 1):
            numbers = numbers_of(mark)
            named: dict[str, object] = {"series": name}
            if len(marks) > 1:
                named["part"] = part
            for values in zip(*numbers.values(), strict=True):
                row = named | dict(zip(numbers, map(_exact, values), strict=True))
                if isinstance(x := row.get("x"), int | float) and (word := category(chart.x, x)):
                    row["x"] = word
                rows.append(row)
    return rows


def columns_of(rows: Sequence[dict[str, object]]) -> list[str]:
    used = {"series"}.union(*rows)
    return [key for key in _COLUMNS if key in used]


def csv_of(chart: Chart, series: Sequence[NamedSeries]) -> str:
    """One chart, with its axes as the columns' names. Texts are quoted, and numbers are not."""
    rows = rows_of(chart, series)
    columns = columns_of(rows)
    heights = "count" if "from" in columns else chart.title
    titles = {"x": chart.x.title, "y": chart.y.title or heights}
    writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_cell(titles.get(key) or key) for key in columns)
    writer.writerows([_cell(row.get(key)) for key in columns] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    return escape_formula(printable(value)) if isinstance(value, str) else value


def _exact(value: Any) -> int | float:
    """A whole number has all its digits, and any other as many as tell it from its neighbours."""
    if isinstance(value, Integral):
        return int(value)
    number = float(value)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
