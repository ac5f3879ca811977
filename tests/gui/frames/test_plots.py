"""The grammar of charts: what follows from the marks, and that it tells the truth."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui.frames.frame import Frame
from gui.frames.geometry import Rect
from gui.frames.marks import LOOKS, Band, Bins, Columns, Histogram, Level, Line, Rule
from gui.frames.parts import Legend
from gui.frames.plots import Chart, plot
from gui.frames.scales import Axis
from tests.gui.views.legibility import faults

values = st.lists(st.floats(-1e6, 1e6).map(lambda v: round(v, 3)), min_size=2, max_size=30)


def framed(*marks, x=None, y=None):
    block = plot("Title", *marks, x=x or Axis("across"), y=y or Axis())
    return Frame.of(*block.parts(Rect(40, 40, 480, 300)))


def chart_of(*marks, **axes):
    (chart,) = framed(*marks, **axes).parts(Chart)
    return chart


def drawn(chart, style):
    return [series.values.array for series in chart.series if series.style == style]


@given(values)
def test_the_scales_hold_every_value_and_zero(ys):
    chart = chart_of(Line(range(len(ys)), ys))
    assert chart.y.low <= min(0, *ys) <= max(0, *ys) <= chart.y.high
    assert chart.x.high >= len(ys) - 1
    assert drawn(chart, "line")[0][:, 1].tolist() == ys


@given(st.integers(0, 10**6), st.integers(300, 20_000))
def test_a_long_line_keeps_its_ends_and_extremes_and_its_mark_keeps_all(seed, count):
    ys = np.random.default_rng(seed).normal(size=count)
    chart = chart_of(Line(np.arange(count), ys))
    (line,) = drawn(chart, "line")
    assert len(line) <= 300
    assert {ys[0], ys[-1], ys.min(), ys.max()} <= {*line[:, 1]}
    assert np.array_equal(line[:, 1], ys[line[:, 0].astype(int)])
    assert np.array_equal(chart.marks[0].rows[:, 1], ys)


def test_a_line_ends_where_it_leaves_the_scale_and_never_runs_along_its_edge():
    chart = chart_of(Line([0, 1, 2, 3], [0, 4, 4, 0]), y=Axis(high=2))
    pieces = [line.tolist() for line in drawn(chart, "line")]
    assert pieces == [[[0, 0], [0.5, 2]], [[2.5, 2], [3, 0]]]


def test_a_growing_line_has_its_final_scales_and_shows_only_its_start():
    whole, half = (chart_of(Line([0, 2, 4], [0, 6, 8], shown=share)) for share in (1, 0.25))
    assert (half.x, half.y) == (whole.x, whole.y)
    assert drawn(half, "line")[0].tolist() == [[0, 0], [1, 3]]


def test_stairs_hold_each_value_until_the_next():
    (line,) = drawn(chart_of(Line([0, 2, 5], [1, 3, 3], stairs=True)), "line")
    assert line.tolist() == [[0, 1], [2, 1], [2, 3], [5, 3], [5, 3]]


def test_the_legend_names_the_marks_that_have_come_in_the_look_of_their_role():
    frame = framed(
        Line([0, 1], [0, 1], name="mistakes", role="error"),
        None,
        Line([0, 1], [1, 2], name="bound", role="bound"),
        Line([0, 1], [1, 1], name="later", shown=0),
        Band([0, 1], [0, 0], [1, 1]),
        Level(0.5),
    )
    assert frame.parts(Legend)[0].entries == (
        (LOOKS["error"], "mistakes"),
        (LOOKS["bound"], "bound"),
    )
    first, *_, last = frame.parts(Chart)[0].series
    assert (first.style, last.stroke) == ("band", LOOKS["error"])


@given(st.one_of(values, st.lists(st.integers(-500, 500), min_size=1, max_size=30)))
def test_a_histogram_counts_each_value_in_the_bar_that_holds_it(sample):
    (bars,) = drawn(chart_of(Histogram(sample)), "bars")
    slack = 1e-8 * (bars[0, 1] - bars[0, 0])
    counted = [sum(left + slack < v <= right + slack for v in sample) for left, right, _ in bars]
    assert bars[:, 2].tolist() == counted
    assert sum(counted) == len(sample)


def test_a_value_on_the_chosen_edge_falls_to_its_left():
    bins = Bins.of([0.0, 0.3], edge=0.1)
    assert bins.numbers([0.1, 0.3 - 0.2, 0.1001]).tolist() == [0, 0, 1]


def test_a_logarithmic_axis_says_so():
    line, log = Line([1, 1000], [1, 1000]), Axis("m", log=True)
    assert chart_of(line).axis_notes == ("", "across")
    assert chart_of(line, y=log).axis_notes == ("↑ log scale", "across")
    assert chart_of(line, x=log).axis_notes == ("", "m (log scale)")
    gaps = np.diff(chart_of(line, x=log).x.share(np.array([1, 10, 100, 1000])))
    assert gaps == pytest.approx([gaps[0]] * 3)


def test_close_rules_and_many_categories_stay_legible(qapp):
    rules = (Rule(10 + shift, f"rule {shift}") for shift in range(3))
    assert faults(framed(Histogram(list(range(40))), *rules)) == []
    names = [f"{1000 + number}" for number in range(30)]
    assert faults(framed(Columns(range(30), range(30)), x=Axis("k", names=names))) == []
