"""The explorer: a chart of the stage in a plot of its own, with its legend, buttons and keys."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QKeyCombination, QObject, QSaveFile, QSize, Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from engine.language import ENGLISH, say, speaking
from gui.export.chart_table import csv_of
from gui.frames.chart_data import axis_title
from gui.frames.layout import SHORT_SIDE
from gui.frames.parts import Ink
from gui.frames.plots import Chart
from gui.frames.zooming import PANS
from gui.panels import chart_keys
from gui.panels.explorer.items import Look
from gui.panels.explorer.label import ChartLabel
from gui.panels.explorer.legend import SeriesList
from gui.panels.explorer.plot import ChartPlot
from gui.panels.widgets.actions import new_action
from gui.panels.widgets.buttons import FittingBar
from gui.panels.widgets.dialogs import choose_new_file
from gui.panels.widgets.focus_keys import is_shortcut_override
from gui.panels.widgets.layout_keys import trigger_unmatched
from gui.panels.widgets.notes import Note
from gui.theme import LIGHT, Theme

# In units of the stage.
_LEAST_WIDTH, _LEGEND_WIDTH = 960, 240
_TEXT_SIZES = {"QLabel": 18, "QToolButton": 16, 'QLabel[role="headline"]': 26}
_Modifier = Qt.KeyboardModifier


class Explorer(QFrame):
    """It covers its host and takes the keys. A window of its own could open on the wrong screen,
    or behind a full one."""

    closed = Signal()

    def __init__(self, host: QWidget, live_actions: Sequence[QAction]) -> None:
        super().__init__(host)
        self.hide()
        self._host, self._live_actions = host, live_actions
        self._charts: list[Chart] = []
        self._look, self._language = Look(LIGHT, 1), ENGLISH
        self._folder = Path.home()
        self._commands: list[QAction] = []
        self.plot, self.legend = ChartPlot(), SeriesList()
        self.title, self.notice = ChartLabel("headline"), Note()
        self.axis_titles = ChartLabel(align="centre"), ChartLabel()
        self.bar = FittingBar("Chart", self)
        self.setAccessibleName("Chart explorer")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFocusProxy(self.plot)
        self._add_commands()
        self._lay_out()
        self.plot.read.connect(self._show_readings)
        self.legend.toggled.connect(self._hide_series)
        host.installEventFilter(self)

    def open(self, charts: Sequence[Chart], theme: Theme, language: str) -> None:
        """Shows the first of a step's charts."""
        self._charts, self._language = list(charts), language
        self._look = self._look._replace(theme=theme)
        for label in self.title, *self.axis_titles:
            label.theme = theme
        self.next_chart.setVisible(len(charts) > 1)
        self._show_chart()
        self._fit()
        self.show()
        self.raise_()
        self.activateWindow()
        self.plot.setFocus()

    def leave(self) -> None:
        self.hide()
        self.closed.emit()

    def _command(self, text: str, act: Callable[[], object], keys: str, icon: str = "") -> QAction:
        action = new_action(self, text, act, keys, picture=icon)
        # The keys come through `keyPressEvent`, and must not compete with those of the host.
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._commands.append(action)
        if icon:
            action.setAutoRepeat(False)
            self.bar.addAction(action)
            self.bar.button(action).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return action

    def _add_commands(self) -> None:
        plot, add = self.plot, self._command
        # A clicker has no Esc.
        back = add("Back", self.leave, "Esc PgDown PgUp", "arrow-left")
        self.next_chart = add("Next chart", self._show_next, chart_keys.OPEN, "chart-multiple")
        self.bar.add_gap()
        self.whole = add("Whole", plot.show_whole, "Z Home Ctrl+0", "fit-to-screen-outline")
        self.logs = [
            add("Log x", partial(self._set_log, 0), "X", "arrow-left-right"),
            add("Log y", partial(self._set_log, 1), "Y", "arrow-up-down"),
        ]
        for action in self.logs:
            action.setCheckable(True)
        self.bar.addSeparator()
        self.copy = add("Copy CSV", self._copy, "Ctrl+C", "content-copy")
        self.save = add("Save CSV…", self._save, "Ctrl+S", "content-save-outline")
        self._labelled = [self.logs, [back, self.whole], [self.next_chart], [self.copy, self.save]]
        add("Zoom in", partial(plot.enlarge, 2), "+ = Ctrl++ Ctrl+=")
        add("Zoom out", partial(plot.enlarge, -2), "- Ctrl+-")
        add("Previous value", partial(plot.step, -1), "Left")
        add("Next value", partial(plot.step, 1), "Right")
        for side, by in PANS.items():
            add(f"Move {side.lower()}", partial(plot.pan, *by), f"Ctrl+{side}")
        for index in range(9):
            add("Hide or show a series", partial(self.legend.toggle, index), str(index + 1))

    def _lay_out(self) -> None:
        below, above = self.axis_titles
        below.setAlignment(Qt.AlignmentFlag.AlignCenter)
        grid = QGridLayout(self)
        grid.setContentsMargins(18, 12, 18, 6)
        grid.setVerticalSpacing(2)
        grid.addWidget(self.title, 0, 0, 1, 2)
        grid.addWidget(above, 1, 0)
        grid.addWidget(self.plot, 2, 0)
        grid.addWidget(below, 3, 0)
        grid.addWidget(self.legend, 2, 1, 2, 1)
        grid.addWidget(self.notice, 4, 0, 1, 2)
        grid.addWidget(self.bar, 5, 0, 1, 2)
        grid.setRowStretch(2, 1)
        grid.setColumnStretch(0, 1)

    def _fit(self) -> None:
        """It grows with its host, as the stage does."""
        self.setGeometry(self._host.rect())
        unit = max(min(self.width() / _LEAST_WIDTH, self.height() / SHORT_SIDE), 0.7)
        self._look = look = self._look._replace(unit=unit)
        paper = look.theme.colours[Ink.PAPER]
        rules = [f"Explorer, SeriesList, SeriesList > QWidget > QWidget {{ background: {paper}; }}"]
        for selector, size in _TEXT_SIZES.items():
            rules.append(f"{selector} {{ font-size: {look.font(size).pixelSize() + 1}px; }}")
        # A light chart may stand among dark controls.
        rules.append(f"QLabel {{ color: {look.theme.colours[Ink.TEXT]}; }}")
        rules.append(f'QLabel[role="note"] {{ color: {look.theme.colours[Ink.MUTED]}; }}')
        rules.append("QToolBar { background: palette(window); border-radius: 6px; }")
        rules.append('QLabel[role="reading"] { font-weight: bold; }')
        rules.append("QToolButton { padding: 4px 6px; }")
        self.setStyleSheet("\n".join(rules))
        self.legend.setFixedWidth(round(_LEGEND_WIDTH * unit * look.theme.text_scale))
        self.bar.setIconSize(QSize(22, 22) * unit)
        self.bar.set_labelled(self._labelled)
        self.plot.set_look(look)
        for entry in self.legend.entries:
            entry.set_look(look)

    def _show_chart(self) -> None:
        chart, plot = self._charts[0], self.plot
        self.plot.setFocus()
        self.title.setText(chart.title)
        plot.set_chart(chart, self._look, self._language)
        self.legend.set_series(plot.series)
        for entry in self.legend.entries:
            entry.set_look(self._look)
        self._show_readings()
        self._follow_axes()

    def _show_next(self) -> None:
        self._charts.append(self._charts.pop(0))
        self._show_chart()

    def _set_log(self, side: int) -> None:
        self.plot.set_log(side, self.logs[side].isChecked())
        self._follow_axes()

    def _hide_series(self, index: int, is_hidden: bool) -> None:
        self.plot.set_hidden(index, is_hidden)
        self._follow_axes()

    def _follow_axes(self) -> None:
        with speaking(self._language):
            for axis, log, note in zip(self.plot.axes, self.logs, self.axis_titles, strict=True):
                log.setEnabled(axis.can_be_log)
                log.setChecked(axis.is_log)
                note.setText(axis_title(axis.scale, axis.is_log))
            count = self.plot.left_out
            said = say("Values of 0 or less, which a log scale cannot show: {count}", count=count)
        self.notice.setText(said if count else "")

    def _show_readings(self) -> None:
        for entry, text in zip(self.legend.entries, self.plot.readings, strict=False):
            # An empty label keeps its line, so that the entries stay where they are.
            entry.reading.setText(text or " ")
            entry.box.setAccessibleDescription(text)

    def _csv(self) -> str:
        plot = self.plot
        shown = [series for index, series in enumerate(plot.series) if index not in plot.hidden]
        return csv_of(plot.chart, shown)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._csv())
        self.notice.setText("Copied the numbers of the ticked series.")

    def _save(self) -> None:
        text, stem = self._csv(), "-".join(re.findall(r"\w+", self.title.text().lower()))[:60]
        suggestion = self._folder / f"{stem or 'chart'}.csv"
        path = choose_new_file(self._host, "Save the numbers", suggestion, "CSV", [".csv"])
        if path is None:
            return
        file = QSaveFile(str(path))
        if file.open(QSaveFile.OpenModeFlag.WriteOnly):
            # With the byte-order mark, Excel reads the file as UTF-8.
            file.write(text.encode("utf-8-sig"))
            if file.commit():
                self._folder = path.parent
                self.notice.setText(f"Saved the numbers of the ticked series as “{path.name}”.")
                return
        self.notice.setText(f"“{path.name}” could not be saved: {file.errorString()}")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.isVisible():
            self._fit()
        return False

    def event(self, event: QEvent) -> bool:
        if is_shortcut_override(event):
            event.setAccepted(_action_for(event, self._live_actions) is None)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action = _action_for(event, self._commands)
        if action is None:
            trigger_unmatched(event, [*self._commands, *self._live_actions])
        elif action.isEnabled() and (action.autoRepeat() or not event.isAutoRepeat()):
            action.trigger()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab stays among its own controls, and never reaches those that it covers."""
        if not self.isVisible():  # Qt asks too, as the explorer is hidden.
            return False
        buttons = (self.bar.button(action) for action in self._commands if action.icon())
        stops: list[QWidget] = [self.plot, *(entry.box for entry in self.legend.entries), *buttons]
        stops = [stop for stop in stops if stop.isVisible() and stop.isEnabled()]
        now = next((index for index, stop in enumerate(stops) if stop.hasFocus()), 0)
        stop = stops[(now + (1 if forward else -1)) % len(stops)]
        stop.setFocus(Qt.FocusReason.TabFocusReason)
        if self.legend.isAncestorOf(stop):
            self.legend.ensureWidgetVisible(stop)
        return True


def _action_for(event: QKeyEvent, actions: Sequence[QAction]) -> QAction | None:
    """Whether + or a digit needs Shift, or comes from the keypad, makes no difference."""
    modifiers = event.modifiers() & ~(_Modifier.ShiftModifier | _Modifier.KeypadModifier)
    keys = QKeySequence(QKeyCombination(modifiers, event.keyCombination().key()))
    return next((action for action in actions if keys in action.shortcuts()), None)
