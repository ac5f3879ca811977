"""The explorer under the mouse and the keys, with charts of every kind."""

import gc
import math

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QApplication, QWidget

from gui.frames.marks import Band, Columns, Dots, Histogram, Level, Line, Rule
from gui.frames.parts import Ink
from gui.frames.scales import Axis
from gui.panels.explorer import explorer as module
from gui.panels.widgets.style import apply_theme
from gui.theme import LIGHT, THEMES
from tests.gui.driving import (
    RIGHT,
    click,
    drag,
    hold,
    hover,
    let_go,
    pinch,
    press,
    spin,
    turn_wheel,
    until,
)
from tests.gui.panels.explorer.charts import chart_of, every_mark


@pytest.fixture
def explore(qtbot):
    qtbot.addWidget(host := QWidget())
    host.resize(1024, 768)
    with qtbot.waitActive(host):
        host.show()
    explorer = module.Explorer(host, [])

    def open_charts(*charts, theme=LIGHT, language="en"):
        apply_theme(host, theme)
        explorer.open(charts, theme, language)
        spin(20)
        return explorer

    return open_charts


def pixel(plot, x, y):
    return plot.mapFromScene(plot.box.mapViewToScene(QPointF(x, y)))


def colour_at(plot, x, y):
    spin(10)
    return plot.grab().toImage().pixelColor(pixel(plot, x, y))


def point_at(plot, x, y):
    """pyqtgraph drops a move that comes within a hundredth of a second of the last."""
    spin(15)
    hover(plot, pixel(plot, x, y))


def readings(explorer):
    entries = explorer.legend.entries
    return {entry.box.accessibleName(): entry.reading.text().strip() for entry in entries}


def labels(plot, side):
    return [text for _, text in plot.ticks[side]]


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize(
    ("mark", "x", "y"),
    [
        (Line([1, 10, 100], [1, 10, 100]), 10, 10),
        (Line([1, 100], [10, 100], stairs=True), 30, 10),
        (Dots([10], [30]), 10, 30),
        (Dots([10], [30], style="crosses"), 10, 30),
        (Band([1, 100], [0, 0], [50, 50]), 13, 13),
        (Band(np.linspace(1, 100, 50_000), [0, 30] * 25_000, [50] * 50_000), 13, 13),
        (Columns([30], [40], width=20), 30, 13),
        (Histogram([30.0] * 40 + [1.0]), 29.5, 13),
        (Rule(33, "a rule", role="result"), 33, 13),
        (Level(33, role="result"), 13, 33),
    ],
)
def test_each_mark_is_drawn_at_its_values_until_it_is_hidden(explore, theme, mark, x, y):
    reach = Dots([1, 100], [100, 1], name="corners")
    plot = explore(chart_of(mark, reach), theme=THEMES[theme]).plot
    paper = THEMES[theme][Ink.PAPER].lightness()
    for place in (x, y), (math.log10(x), math.log10(y)):
        drawn = colour_at(plot, *place).lightness()
        press("1")
        assert abs(drawn - paper) > abs(colour_at(plot, *place).lightness() - paper) + 20
        press("1", "X", "Y")


def test_the_wheel_a_pinch_a_drag_and_keys_move_the_view_and_a_button_returns(explore):
    explorer = explore(every_mark())
    plot = explorer.plot
    whole, place = plot.box.viewRect(), pixel(plot, 7, 30)
    turn_wheel(plot, place, 3)
    width = plot.box.viewRect().width()
    assert width < whole.width() / 2
    pinch(plot, place, 1)
    assert plot.box.viewRect().width() == pytest.approx(width / 2)
    assert (pixel(plot, 7, 30) - place).manhattanLength() <= 6
    spin(15)
    drag(plot, place, place + QPoint(-80, 40), place + QPoint(-80, 40))
    assert (pixel(plot, 7, 30) - place - QPoint(-80, 40)).manhattanLength() <= 8
    left = plot.box.viewRect().left()
    press("Ctrl+Right")
    assert plot.box.viewRect().left() == pytest.approx(left + width / 10)
    press("+", "+", "-")
    assert plot.box.viewRect().width() == pytest.approx(width / 2 / 1.25**2)
    click(explorer.bar.button(explorer.whole))
    assert plot.box.viewRect() == whole


def test_the_legend_reads_the_nearest_values(explore):
    explorer = explore(every_mark())
    point_at(explorer.plot, 2.2, 75)
    assert readings(explorer) == {
        "squares": "4 at 2",
        "steps": "6 at 2",
        "bound": "80 at 2",
        "rings": "50 at 2",
        "crosses": "60 at 3",
        "interval": "62 to 72 at 2",
        "columns": "12 at 4",
        "counts": "1 at 2",
        "{m} = <b>6</b>": "6",
        "level": "90",
    }
    press("Right", "Right", "Left")
    assert readings(explorer)["squares"] == "9 at 3"


def test_the_readings_follow_a_drag_that_enlarges(explore):
    explorer = explore(chart_of(Line(range(1001), range(1001), name="a")))
    plot = explorer.plot
    start, end = pixel(plot, 300, 500), pixel(plot, 600, 500)
    hold(plot, start, RIGHT)
    spin(15)
    hover(plot, end)
    under = plot.box.mapSceneToView(plot.mapToScene(end)).x()
    assert under < 400
    assert int(readings(explorer)["a"].split()[0]) == pytest.approx(under, abs=1)
    let_go(plot, end, RIGHT)


def test_a_band_is_read_under_its_line(explore):
    explorer = explore(chart_of(Line([1], [3], name="a"), Band([1], [2], [4])))
    assert readings(explorer) == {"a": "3 at 1\n2 to 4 at 1"}


def test_a_formula_in_a_name_is_typeset(explore):
    pictures = []
    for name in r"$\varepsilon_t$", r"$\varepsilon_{t}$", "$x$":
        explorer = explore(chart_of(Line([1], [3], name=name)))
        pictures.append(explorer.legend.entries[0].name.grab().toImage())
    assert pictures[0] == pictures[1] != pictures[2]


def test_a_log_axis_says_so_and_counts_what_it_cannot_show(explore):
    chart = chart_of(Line([0, 1, 2, 3], [0, -1, 0.001, 1000], name="a"))
    explorer = explore(chart, language="de")
    press("Y")
    assert explorer.axis_titles[1].text() == "log. Skala"
    assert explorer.notice.text().endswith(": 2")
    assert {"0,01", "1", "100"} <= set(labels(explorer.plot, 1))
    point_at(explorer.plot, 2, 0)
    assert readings(explorer) == {"a": "0,001 bei 2"}
    press("Y")
    assert (explorer.axis_titles[1].text(), explorer.notice.text()) == ("", "")


def test_categories_keep_their_names_and_have_no_logarithm(explore):
    explorer = explore(chart_of(Columns([0, 1], [2, 5], name="a"), x=Axis(names=["<i>", "dry"])))
    press("X")
    assert labels(explorer.plot, 0) == ["<i>", "dry"]
    assert readings(explorer) == {"a": "5 at dry"}


@pytest.mark.parametrize(
    "mark",
    [
        Line([0], [0]),
        Line([0, 1, 2], [np.inf, np.nan, 1]),
        Line([1, 2], [1e-250, 1e250]),
        Dots([-1, -2], [-1, -2]),
        Band([0, 1], [0, 0], [0, np.inf]),
        Band([0], [0], [1]),
        Columns([0], [0]),
        Histogram([0.0]),
        Rule(0, ""),
        Level(0),
    ],
)
def test_odd_numbers_survive_every_key(explore, mark):
    explorer = explore(chart_of(mark))
    for keys in ["X"], ["Y"], ["+"] * 40, ["Right", "Left"], ["-"] * 60, ["X", "Y", "1", "Right"]:
        press(*keys)
        hover(explorer.plot)
        explorer.grab()
        assert np.isfinite(explorer.plot.box.viewRange()).all()


def test_a_redrawn_plot_keeps_none_of_its_old_items(explore):
    plot = explore(every_mark()).plot
    gc.collect()
    count = len(plot.scene().items())
    press("X", "Y", "X", "Y")
    assert len(plot.scene().items()) == count


def test_the_ticked_series_are_copied_and_saved(explore, tmp_path, monkeypatch):
    explorer = explore(chart_of(Line([1], [0.1], name="ε"), Line([1], [2], name="other")))
    click(explorer.legend.entries[1])
    expected = '"series","round","A title"\r\n"ε",1,0.1\r\n'
    press("Ctrl+C")
    assert QApplication.clipboard().text() == expected
    paths = [tmp_path / "gone" / "a.csv", tmp_path / "a.csv"]
    monkeypatch.setattr(module, "choose_new_file", lambda *_: paths.pop())
    press("Ctrl+S")
    assert (tmp_path / "a.csv").read_bytes() == expected.encode("utf-8-sig")
    press("Ctrl+S")
    assert explorer.notice.text() == "“a.csv” could not be saved: No such file or directory"


def test_the_key_goes_round_the_charts_of_a_step(explore):
    explorer = explore(*(chart_of(Line([0], [1]), title=title) for title in "ab"))
    titles = []
    for _ in range(3):
        titles.append(explorer.title.text())
        press("Ctrl+G")
    assert titles == ["a", "b", "a"]


@pytest.mark.parametrize("size", [(1024, 768), (1366, 700), (1920, 1080)])
def test_all_of_it_fits_and_is_large_enough_for_a_projector(explore, size):
    explorer = explore(every_mark(), every_mark())
    explorer.parentWidget().resize(*size)
    until(lambda: explorer.size().toTuple() == size)
    spin(20)
    buttons = [explorer.bar.button(action) for action in explorer.bar.actions() if action.text()]
    for widget in explorer.title, explorer.legend.entries[0].reading, *buttons:
        assert widget.visibleRegion().boundingRect() == widget.rect()
        assert widget.font().pixelSize() >= 0.022 * size[1]
    assert explorer.plot.height() > 0.7 * size[1]
