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


def csv_of(chart: Chart, series: Sequence[NamedSeries]) -> str:
    """A row for each value. Texts are quoted and numbers are not, and a share is not in percent."""
    rows: list[dict[str, object]] = []
    for name, marks in series:
        for part, mark in enumerate(marks, 1):
            numbers = numbers_of(mark)
            named: dict[str, object] = {"series": _text(name)}
            if len(marks) > 1:
                named["part"] = part
            for values in zip(*numbers.values(), strict=True):
                row = named | dict(zip(numbers, map(_exact, values), strict=True))
                if isinstance(x := row.get("x"), int | float) and (word := category(chart.x, x)):
                    row["x"] = _text(word)
                rows.append(row)
    used = {"series"}.union(*rows)
    columns = [key for key in _COLUMNS if key in used]
    heights = "count" if "from" in used else chart.title
    titles = {"x": chart.x.title, "y": chart.y.title or heights}
    writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_text(titles.get(key) or key) for key in columns)
    writer.writerows([row.get(key) for key in columns] for row in rows)
    return text.getvalue()


def _text(text: str) -> object:
    return escape_formula(printable(text))


def _exact(value: Any) -> int | float:
    """A whole number has all its digits, and any other as many as tell it from its neighbours."""
    if isinstance(value, Integral):
        return int(value)
    number = float(value)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
