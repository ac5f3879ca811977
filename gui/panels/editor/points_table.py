"""The points as a table, for typing and reordering."""

import csv
import io
import math
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QToolBar, QWidget

from engine import edits, words
from engine.axes import AxisSpec
from engine.lesson.points import played_points
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.setups.plane import Point
from gui.export.spreadsheet import escape_formula
from gui.panels.widgets.actions import new_action
from gui.panels.widgets.icons import icon
from gui.panels.widgets.layouts import vbox
from gui.panels.widgets.notes import Note, plain_tooltip
from gui.panels.widgets.numerals import parse_number, typed
from gui.show.message import MessageShow
from gui.state import point_edits
from gui.state.session import Session

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_LABEL_COLUMN = 2
_ROW_HEIGHT = 24
# The room for a label's symbol, and the least width of its column.
_BESIDE_LABEL, _LEAST_LABEL = 34, 60
Role = Qt.ItemDataRole


def _parse_label(scene: Scene, text: str) -> int | None:
    names, wanted = scene.names, text.strip().casefold()
    known = {"": None, "?": None, "0": 0, "1": 1}
    known |= {names.of(label).casefold(): label for label in (0, 1)}
    if wanted not in known:
        choices = f"{names.positive} (1), {names.negative} (0) or ?"
        raise LessonError(f"“{text}” is not a label; type {choices}")
    return known[wanted]


def _parse_values(axis: AxisSpec, text: str) -> float:
    """The place that a cell's text names. A value may hold a comma itself."""
    places = {words.measured(axis, cell): cell + 0.5 for cell in range(axis.cells)}
    return places.get(text.strip()) or axis.place_of(text.split(","))


class _Points(QAbstractTableModel):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.points: tuple[Point, ...] = ()

    def refresh(self) -> None:
        session = self._session
        # While the stage has no result, working one out here would stall the window.
        scene = session.show.scene
        points = scene.points if isinstance(session.show, MessageShow) else played_points(scene)
        if len(points) != len(self.points):
            self.beginResetModel()
            self.points = points
            self.endResetModel()
        elif points:
            self.points = points
            self.dataChanged.emit(self.index(0, 0), self.index(len(points) - 1, _LABEL_COLUMN))
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, _LABEL_COLUMN)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.points)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else 3

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == Role.ToolTipRole:
            return plain_tooltip(str(self.headerData(section, orientation, Role.DisplayRole)))
        if role != Role.DisplayRole:
            return None
        space = self._session.scene.space
        across = orientation == Qt.Orientation.Horizontal
        return (space.x.name, space.y.name, "Label")[section] if across else section + 1

    def data(self, index: Index, role: int = 0) -> Any:
        point, column = self.points[index.row()], index.column()
        if role == Role.DecorationRole and column == _LABEL_COLUMN and point.label is not None:
            return icon("circle" if point.label else "triangle")
        if role == Role.ToolTipRole:
            return plain_tooltip(self.data(index, Role.DisplayRole))
        if role not in (Role.DisplayRole, Role.EditRole):
            return None
        if column == _LABEL_COLUMN:
            return "?" if point.label is None else self._session.scene.names.of(point.label)
        space = self._session.scene.space
        value, axis = (point.y, space.y) if column else (point.x, space.x)
        if axis.attributes:
            return words.measured(axis, value)
        # More digits on a narrow axis far from 0, where all points share the first ones.
        digits = 6 + int(math.log10(max(abs(value) / (axis.max - axis.min), 1)))
        return typed(value) if role == Role.EditRole else f"{value:.{digits}g}"

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        row, column = index.row(), index.column()
        point = self.points[row]

        def change(scene: Scene) -> Scene:
            if column == _LABEL_COLUMN:
                return edits.label_point(scene, row, _parse_label(scene, value))
            axis = scene.space.y if column else scene.space.x
            number = _parse_values(axis, value) if axis.attributes else parse_number(value)
            return edits.move_point(
                scene, row, *((point.x, number) if column else (number, point.y))
            )

        untouched = value == self.data(index, Role.EditRole)
        return not untouched and self._session.edit("change a point", change)


class PointsTable(QWidget):
    # The current row, or None.
    selected = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._model = _Points(session, self)
        self.table = table = QTableView(self)
        table.setAccessibleName("Points")
        table.setModel(self._model)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.horizontalHeader().setSectionResizeMode(_LABEL_COLUMN, QHeaderView.ResizeMode.Fixed)
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        table.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        table.selectionModel().selectionChanged.connect(self._report_selection)
        self._model.modelReset.connect(self._report_selection)

        bar = QToolBar(self)
        for text, picture, keys, act in (
            ("Add a point", "plus", "Ins Ctrl+Shift+A", self._add),
            ("Erase the selected points", "minus", "Del Backspace", self._erase),
            ("Copy the selected points", "content-copy", "Ctrl+C", self._copy),
            ("Play it earlier", "arrow-up", "Alt+Up", partial(self._shift, -1)),
            ("Play it later", "arrow-down", "Alt+Down", partial(self._shift, 1)),
        ):
            action = new_action(self, text, act, keys, picture=picture)
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            bar.addAction(action)
            self.addAction(action)

        hint = Note("Double-click a cell to type. A label of ? waits for the audience.")
        vbox(bar, table, hint, on=self, margins=(8, 4, 8, 8))
        session.show_changed.connect(self._refresh)

    def showEvent(self, event: object) -> None:
        self._refresh()

    def hideEvent(self, event: object) -> None:
        self.table.clearSelection()

    def _refresh(self) -> None:
        if self.isVisible():
            self._model.refresh()
            # The panel is narrow, so the values of attributes may need a line each.
            space = self._session.scene.space
            lines = max(len(space.x.columns), len(space.y.columns))
            height = _ROW_HEIGHT + (lines - 1) * self.table.fontMetrics().lineSpacing()
            self.table.verticalHeader().setDefaultSectionSize(height)
            names, metrics = self._session.scene.names, self.table.fontMetrics()
            widest = max(metrics.horizontalAdvance(names.of(label)) for label in (0, 1))
            width = min(max(widest + _BESIDE_LABEL, _LEAST_LABEL), self.width() * 2 // 5)
            self.table.setColumnWidth(_LABEL_COLUMN, width)

    def _rows(self) -> list[int]:
        spans = self.table.selectionModel().selection().toList()
        return sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})

    def _report_selection(self) -> None:
        self.selected.emit(next(iter(self._rows()), None))

    def _add(self) -> None:
        x, y = (
            a.rounded((a.min + a.max) / 2)
            for a in (self._session.scene.space.x, self._session.scene.space.y)
        )
        row = self._model.rowCount()
        change = partial(edits.insert_points, index=row, new=[Point(x=x, y=y, label=1)])
        # In a slow scene, the new row comes only with the result.
        if self._session.edit("add a point", change) and row < self._model.rowCount():
            self.table.setCurrentIndex(self._model.index(row, 0))
            self.table.edit(self.table.currentIndex())

    def _erase(self) -> None:
        if rows := self._rows():
            point_edits.erase(self._session, set(rows))
            self.table.selectRow(min(rows[0], self._model.rowCount() - 1))

    def _copy(self) -> None:
        """Copies the selected points as cells, for a spreadsheet or for “Paste a table”."""
        if not (rows := self._rows()):
            return
        scene, points = self._session.scene, self._model.points
        writer = csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n")
        x, y = scene.space.x, scene.space.y
        writer.writerow(map(escape_formula, (*x.columns, *y.columns, scene.names.positive)))
        for point in (points[row] for row in rows):
            cells = *x.entries(point.x), *y.entries(point.y), point.label
            writer.writerow(map(escape_formula, cells))
        QApplication.clipboard().setText(text.getvalue())

    def _shift(self, by: int) -> None:
        rows = self._rows()
        if rows and 0 <= rows[0] + by < self._model.rowCount():
            change = partial(edits.reorder_point, index=rows[0], destination=rows[0] + by)
            self._session.edit("reorder the points", change)
            self.table.selectRow(rows[0] + by)
