"""What a chart has on stage, as named series of numbers, and in words for a screen reader."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from engine import words
from engine.language import say, speaking
from gui.frames.frame import Frame
from gui.frames.marks import Band, Bins, Columns, Dots, Histogram, Level, Line, Mark, Rule, Values
from gui.frames.plots import Chart
from gui.frames.scales import Scale

_MOST_DESCRIBED = 8
# A mark's numbers, under "x" and "y", a band's "low" and "high", and a bin's "from" and "to".
Numbers = dict[str, Values]


class NamedSeries(NamedTuple):
    """The marks that share an entry in the legend, or else a look."""

    name: str
    marks: Sequence[Mark]


def charts_of(frame: Frame) -> list[Chart]:
    """The charts that have numbers on stage, the largest first."""
    charts = (chart for chart in frame.parts(Chart) if any(mark.shown for mark in chart.marks))
    return sorted(charts, key=lambda chart: -chart.area.width * chart.area.height)


def chart_at(frame: Frame, x: float, y: float) -> Chart | None:
    return next((chart for chart in charts_of(frame) if chart.area.holds(x, y)), None)


def numbers_of(mark: Mark) -> Numbers:
    """Those that have come on stage, as exact as the view gave them."""
    rows = mark.shown_rows
    count = len(rows)
    match mark:
        case Line() | Dots():
            return {"x": mark.x[:count], "y": mark.y[:count]}
        case Band():
            return {"x": mark.x[:count], "low": mark.low[:count], "high": mark.high[:count]}
        case Columns():
            return {"x": mark.x[:count], "y": mark.heights[:count]}
        case Histogram():
            bins = mark.bins or Bins.of(mark.values)
            ends = bins.numbers(rows[:, :2].mean(axis=1))
            places = {"x": ends - 0.5, "from": ends - 1, "to": ends}
            found = {key: _in_bins(bins, at) for key, at in places.items()}
            if np.min(mark.values, initial=0) == 0 and found["to"][:1] == [0]:
                # The bin that ends at 0 holds only zeros, and an error is never negative.
                found["x"][0] = found["from"][0] = 0
            return {"y": rows[:, 2], **found}
        case Rule():
            return {"x": [mark.x]}
        case Level():
            return {"y": [mark.y]}
    return {"x": rows[:, 0], "y": rows[:, -1]}


def _in_bins(bins: Bins, places: Values) -> list[float]:
    """Without the error of rounding that would make 0.30000000000000004 of an edge."""
    digits = 9 - int(np.log10(bins.width))
    return [round(float(bins.edge + place * bins.width), digits) + 0.0 for place in places]


def series_of(chart: Chart) -> list[NamedSeries]:
    """In the order of the legend. One without a name gets one in the language that is spoken."""
    groups: dict[Hashable, list[Mark]] = {}
    for mark in chart.marks:
        if _is_on_stage(mark, chart):
            groups.setdefault(_own_name(mark) or (type(mark), mark.stroke), []).append(mark)
    names = [_own_name(marks[0]) or _kind(marks[0]) for marks in groups.values()]
    found, totals, seen = [], Counter(names), Counter[str]()
    for name, marks in zip(names, groups.values(), strict=True):
        seen[name] += 1
        found.append(NamedSeries(f"{name} {seen[name]}" if totals[name] > 1 else name, marks))
    return found


def _is_on_stage(mark: Mark, chart: Chart) -> bool:
    if not mark.shown:
        return False
    if isinstance(mark, Rule):
        return chart.x.low <= mark.x <= chart.x.high
    return isinstance(mark, Level) or len(mark.shown_rows) > 0


def _own_name(mark: Mark) -> str:
    return mark.name or (mark.text if isinstance(mark, Rule) else "")


def _kind(mark: Mark) -> str:
    if mark.role == "bound":
        return say("bound")
    match mark:
        case Dots():
            return say("dots")
        case Band():
            return say("band")
        case Columns() | Histogram():
            return say("bars")
        case Rule() | Level():
            return say("marked value")
    return say("curve")


def category(scale: Scale, value: float) -> str | None:
    """The name that stands at a place on an axis of categories."""
    return dict(scale.labels).get(round(value)) if scale.unit == "name" else None


def written(scale: Scale, value: float) -> str:
    """A value as its axis would write it, to six digits, or in full if it is whole."""
    value = float(value)
    if scale.unit == "percent":
        return words.with_percent_sign(words.decimal(100 * value + 0.0, ".6g"))
    if not np.isfinite(value):
        return {np.inf: "∞", -np.inf: "−∞"}.get(value, "–")
    if value.is_integer() and abs(value) < 1e15:
        return category(scale, value) or words.signed(int(value))
    return category(scale, value) or words.decimal(value, ",.6g")


def _span(scale: Scale, first: float, last: float) -> str:
    low, high = written(scale, first), written(scale, last)
    return low if low == high else say("{low} to {high}", low=low, high=high)


def reading(chart: Chart, numbers: Numbers, index: int) -> str:
    """One row of a mark's numbers, as in “31% at 12”."""
    row = {key: float(values[index]) for key, values in numbers.items()}
    said = []
    if "y" in row or "low" in row:
        said.append(_span(chart.y, *(row.get(key, row.get("y", 0)) for key in ("low", "high"))))
    if "from" in row and not (row["to"] - row["from"] == 1 and row["x"].is_integer()):
        said.append(_span(chart.x, row["from"], row["to"]))
    elif "x" in row:
        said.append(written(chart.x, row["x"]))
    return said[0] if len(said) == 1 else say("{y} at {x}", y=said[0], x=said[1])


def axis_title(scale: Scale, is_log: bool) -> str:
    if not is_log:
        return scale.title
    return say("{axis} (log scale)", axis=scale.title) if scale.title else say("log scale")


def description(frame: Frame) -> str:
    """The frame's caption, and for each chart its title, its axes and where each series runs."""
    with speaking(frame.language):
        return words.sentences(frame.caption, *map(_described, charts_of(frame)))


def _described(chart: Chart) -> str:
    x, y, series = chart.x, chart.y, series_of(chart)
    across, up = (
        words.series([*filter(None, [axis_title(scale, scale.log)]), _span(scale, *_ends(scale))])
        for scale in (x, y)
    )
    more = len(series) - _MOST_DESCRIBED
    return words.sentences(
        say("Chart: {title}.", title=chart.title) if chart.title else "",
        say("Horizontal axis: {across}. Vertical axis: {up}.", across=across, up=up),
        *(_course(chart, each) for each in series[:_MOST_DESCRIBED]),
        say("Further series: {count}.", count=more) if more > 0 else "",
    )


def _ends(scale: Scale) -> tuple[float, float]:
    """A logarithmic axis and one of categories have margins, which are not worth hearing."""
    ticks = scale.labels if scale.unit == "name" else scale.ticks if scale.log else ()
    return (ticks[0][0], ticks[-1][0]) if len(ticks) > 1 else (scale.low, scale.high)


def _course(chart: Chart, series: NamedSeries) -> str:
    first, last = (reading(chart, numbers_of(series.marks[end]), end) for end in (0, -1))
    if first == last:
        return say("{series}: {value}.", series=series.name, value=first)
    return say("{series}: from {first} to {last}.", series=series.name, first=first, last=last)
