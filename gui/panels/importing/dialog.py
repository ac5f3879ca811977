"""The import dialog: its options, with previews of the table and of its points."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialogButtonBox,
    QFormLayout,
    QGridLayout,
    QLabel,
    QScrollArea,
    QSpinBox,
    QWidget,
)

from engine.axes import Names
from engine.lesson.schema import Lesson
from engine.progress import Progress
from engine.tables.choices import AmbiguousTable, ColumnRoles
from engine.tables.columns import Columns
from engine.tables.drafts import LessonDraft, OpenedTable, draft_lesson, open_table
from engine.tables.guess import guess_attributes, suggest_positives
from engine.tables.importing import title_of
from engine.tables.table import Table
from engine.words import opening
from gui.panels.importing.columns_choice import ColumnsChoice
from gui.panels.importing.preview import PlotPreview, TablePreview
from gui.panels.importing.read_options import ReadOptionsForm
from gui.panels.widgets.dialogs import Dialog, ProgressBar, fit_to_screen
from gui.panels.widgets.fields import Choice
from gui.panels.widgets.layouts import GAP, Scrolling, hbox, vbox
from gui.panels.widgets.notes import Note
from gui.state.jobs import Jobs
from gui.theme import LIGHT, Theme

_CAPTION_WIDTH = 100


class ImportDialog(Dialog):
    """Imports `source`, a file or pasted text. Once accepted, `lesson` holds the result."""

    lesson: Lesson
    # Whether its scenes are to join the open lesson, and not to take its place.
    joins = False

    def __init__(
        self,
        source: Path | str,
        parent: QWidget | None,
        theme: Theme = LIGHT,
        known_names: Sequence[Names] = (),
    ) -> None:
        """`known_names` are the words of the open lesson, which points copied from it keep."""
        name = source.name if isinstance(source, Path) else "pasted table"
        super().__init__(f"Import {name}", parent, go="Import")
        self._source, self._known_names = source, known_names
        self._table: Table | None = None
        self._columns: Columns | None = None
        self._last_request: tuple[object, ...] = ()
        self._jobs = Jobs(self)
        self._jobs.finished.connect(self._receive)
        self._jobs.progressed.connect(self._show_progress)
        self.finished.connect(self._jobs.cancel)

        self.rows, self.plot = TablePreview(theme), PlotPreview(theme)
        self.reading = ReadOptionsForm(pasted=isinstance(source, str))
        self.x_column, self.y_column, self.label, self.group = (Choice() for _ in range(4))
        self.kind = Choice({False: "Numbers", True: "Attributes, such as words"})
        self.across, self.up = ColumnsChoice(), ColumnsChoice()
        self.positive = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.positive.setSizeAdjustPolicy(self.label.sizeAdjustPolicy())
        # Completion would turn a typed “>” into the suggested rule.
        self.positive.setCompleter(None)  # type: ignore[arg-type]
        self.order = Choice({False: "As in the table", True: "Shuffled"})
        self.seed = QSpinBox(maximum=999_999)
        self.summary, self.verdict, self.remarks = Note(role="section"), Note(role=""), Note()
        self.progress = ProgressBar("Reading the table")
        self._lay_out()

        self.reading.changed.connect(self._open)
        self.label.committed.connect(self._suggest)
        self.kind.committed.connect(self._guess_attributes)
        self.across.committed.connect(lambda: self.up.release(self.across.value()))
        self.up.committed.connect(lambda: self.across.release(self.up.value()))
        for choice in self.x_column, self.y_column, self.label, self.group, self.order, self.kind:
            choice.committed.connect(self._refresh)
        for columns in self.across, self.up:
            columns.committed.connect(self._refresh)
        self.positive.editTextChanged.connect(self._refresh)
        self.seed.valueChanged.connect(self._refresh)
        self._open()

    def _lay_out(self) -> None:
        self._choices = QWidget()
        self._form = form = QFormLayout(self._choices)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("Axes of", self.kind)
        form.addRow("&x, across", self.x_column)
        form.addRow("&y, upwards", self.y_column)
        form.addRow("&x, across", self.across)
        form.addRow("&y, upwards", self.up)
        self._show_axis_rows()
        form.addRow("&Label", self.label)
        form.addRow("Positi&ve", self.positive)
        hint = Note("A value, or a rule: > 0")
        hint.setWordWrap(False)
        form.addRow("", hint)
        form.addRow("&Group", self.group)
        form.addRow("&Order", self.order)
        form.addRow("&Seed", self.seed)
        for widget in self._choices, self.reading:
            for caption in widget.findChildren(QLabel):
                caption.setMinimumWidth(_CAPTION_WIDTH)
        role = QDialogButtonBox.ButtonRole.ActionRole
        self.join = self.buttons.addButton("Add to the open lesson", role)
        self.join.clicked.connect(self._join)
        self.remarks.setAlignment(Qt.AlignmentFlag.AlignTop)
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(18)
        side = QWidget()
        vbox(self._choices, self.reading, GAP, on=side, margins=(0, 0, 4, 0), spacing=18)
        for row, (part, share) in enumerate(((self.rows, 3), (self.plot, 5), (self._report(), 2))):
            grid.addWidget(part, row, 0)
            grid.setRowStretch(row, share)
        grid.setColumnStretch(0, 1)
        grid.addWidget(Scrolling(side, 340), 0, 1, 3, 1)
        grid.addLayout(hbox((self.progress, 1), self.buttons), 3, 0, 1, 2)
        fit_to_screen(self, 1000, 690)

    def _report(self) -> QScrollArea:
        """The notes on the import. They scroll, since a table can give rise to any number."""
        notes = QWidget()
        vbox(self.summary, self.verdict, (self.remarks, 1), on=notes)
        self.summary.setIndent(0)
        area = Scrolling(notes)
        area.setAccessibleName("Report on the import")
        area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        return area

    def _show_axis_rows(self) -> None:
        for field in self.x_column, self.y_column, self.across, self.up:
            self._form.setRowVisible(field, isinstance(field, ColumnsChoice) == self.kind.value())

    def _guess_attributes(self) -> None:
        assert self._table
        with suppress(AmbiguousTable):  # then the lecturer chooses
            roles = guess_attributes(self._table, self.label.value())
            self.across.display(roles.across)
            self.up.display(roles.up)

    def _roles(self) -> ColumnRoles:
        label, group = self.label.value(), self.group.value()
        if not self.kind.value():
            return ColumnRoles(self.x_column.value(), self.y_column.value(), label, group)
        for columns in self.across, self.up:
            columns.release([label])
        return ColumnRoles.of_attributes(self.across.value(), self.up.value(), label, group)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter after typing a rule, a seed or a code means “show me”, not “import”.
        is_typing = self.focusWidget() in (self.positive, self.seed, self.reading.gap_codes)
        if not (is_typing and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def _join(self) -> None:
        self.joins = True
        self.accept()

    def _set_ready(self, ready: bool) -> None:
        for button in self.go, self.join:
            button.setEnabled(ready)

    def _start(self, work: Callable[[Progress], Any]) -> None:
        self._set_ready(False)
        self._jobs.start(work)

    def _show_progress(self, share: float) -> None:
        # Until the first report, the bar only shows that something is under way.
        self.progress.setMaximum(1000 if share else 0)
        self.progress.display(share)
        if self.progress.isHidden() or not self.plot.text():
            self.progress.show()
            self._show_message("Reading the table…")

    def _show_message(self, message: str) -> None:
        self.plot.explain(message)
        for note in self.summary, self.verdict, self.remarks:
            note.clear()

    def _open(self) -> None:
        self._choices.setEnabled(False)
        self._columns, self._last_request = None, ()
        self._start(partial(open_table, self._source, self.reading.reading()))

    def _receive(self, job: Future[OpenedTable | LessonDraft]) -> None:
        self.progress.hide()
        result = job.result()
        if result.error:
            self._show_message(f"{opening(result.error)}.")
        if isinstance(result, OpenedTable):
            self._show_table(result)
        else:
            self._show_draft(result)

    def _show_table(self, opened: OpenedTable) -> None:
        before, table = self._table, opened.table
        self._table = table
        self.reading.display(opened)
        if table is None or opened.roles is None:
            self.rows.empty()
            return
        # Settling a decimal mark must not undo the choice of columns.
        if before is None or _titles(before) != _titles(table):
            titles = _titles(table)
            for choice in self.x_column, self.y_column, self.label:
                choice.offer(titles)
            self.kind.display(bool(opened.roles.across))
            for columns, chosen in (self.across, opened.roles.across), (self.up, opened.roles.up):
                columns.offer(titles)
                columns.display(chosen)
            self.group.offer({None: "None", **titles})
            self.group.display(None)
            self.x_column.display(opened.roles.x)
            self.y_column.display(opened.roles.y)
            self.label.display(opened.roles.label)
            self._suggest()
        self._choices.setEnabled(True)
        self._refresh()

    def _suggest(self) -> None:
        assert self._table
        suggestions = suggest_positives(self._table, self.label.value())
        with QSignalBlocker(self.positive):
            self.positive.clear()
            self.positive.addItems(suggestions)

    def _refresh(self) -> None:
        assert self._table
        self._show_axis_rows()
        try:
            roles = self._roles()
        except AmbiguousTable as error:
            self._jobs.cancel()
            self._last_request = ()
            self.progress.hide()
            self._set_ready(False)
            self._show_message(f"{opening(str(error))}.")
            return
        asked = self.positive.currentText().strip() or None, self.order.value(), self.seed.value()
        if self._last_request == (roles, asked):
            return
        self._last_request = roles, asked
        self.rows.display(self._table, roles)
        wording = title_of(self._source), self._known_names
        self._start(partial(draft_lesson, self._table, roles, self._columns, *asked, *wording))

    def _show_draft(self, result: LessonDraft) -> None:
        self._columns = result.columns
        if (imported := result.imported) is None:
            return
        points = imported.points
        self.lesson = imported.lesson
        self.rows.display(points.columns.table, points.columns.roles, imported)
        self.plot.display(imported)
        self.seed.setEnabled(self.order.value() or points.usable > len(points.labels))
        self.summary.setText(points.summary())
        self.verdict.setText(imported.verdict)
        remarks = points.remarks()
        self.remarks.setText(
            " ".join(remarks if points.skipped else ["No row was skipped.", *remarks])
        )
        self._set_ready(True)
        self.go.setDefault(True)


def _titles(table: Table) -> dict[int, str]:
    return {column: table.title(column) for column in table.used_columns}
