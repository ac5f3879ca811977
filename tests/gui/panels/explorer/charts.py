"""Charts for the tests of the explorer."""

import numpy as np

from gui.frames.geometry import Rect
from gui.frames.marks import Band, Bins, Columns, Dots, Histogram, Level, Line, Rule
from gui.frames.plots import Chart, plot
from gui.frames.scales import Axis


def chart_of(*marks, title="A title", x=Axis("round"), y=Axis()):  # noqa: B008
    parts = plot(title, *marks, x=x, y=y).parts(Rect(0, 0, 600, 400))
    (chart,) = (part for part in parts if isinstance(part, Chart))
    return chart


def every_mark():
    rounds = np.arange(11)
    return chart_of(
        Line(rounds, rounds**2, name="squares", role="error", dots=True),
        Line(rounds, 3 * rounds, name="steps", stairs=True),
        Line(rounds, 40 * rounds, role="bound"),
        Dots([2, 7], [50, 80], name="rings", style="rings", role="chosen"),
        Dots([3, 8], [60, 20], name="crosses", style="crosses", role="error"),
        Band(rounds, rounds + 60, rounds + 70, name="interval", role="sample"),
        Columns([4, 5], [12, 30], name="columns", hollow=True),
        Histogram([1, 1, 1, 2, 9], bins=Bins(0.5, 1), name="counts", role="sample"),
        Rule(6, "{m} = <b>6</b>"),
        Level(90, name="level"),
        y=Axis(high=100),
    )
