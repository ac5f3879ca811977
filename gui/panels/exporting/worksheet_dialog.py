"""The worksheet dialog: the choices, a preview of each sheet and its key, and the writing."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QFormLayout,
    QGridLayout,
    QLabel,
    QSlider,
    QSpinBox,
    QWidget,
)

from engine.model import LessonError
from engine.progress import Cancelled
from engine.words import counted, opening, printable
from engine.worksheets.choosing import UnfitForPaper, described, suitable_scenes
from engine.worksheets.variant import Variant
from engine.worksheets.variants import MOST_VARIANTS
from gui.export.destination import FilesExist
from gui.export.options import PAPERS
from gui.export.printing import Paper
from gui.export.worksheets import folder, pages
from gui.export.worksheets.folder import Request
from gui.frames import markup
from gui.panels.exporting.choices import LANGUAGE_NAMES
from gui.panels.widgets.buttons import push_button
from gui.panels.widgets.dialogs import Dialog, Preview, ProgressBar, confirm, fit_to_screen
from gui.panels.widgets.fields import Choice, Tick
from gui.panels.widgets.layouts import GAP, Scrolling, vbox
from gui.state.jobs import Jobs
from gui.state.session import Session


class WorksheetDialog(Dialog):
    def __init__(self, session: Session, suggestion: Path, parent: QWidget) -> None:
        """The choice of a folder starts at the suggestion."""
        super().__init__("Worksheets", parent, go="Write to a folder…")
        # Then `exec` makes every window wait, as they must while it takes events between pages.
        self.setWindowModality(Qt.WindowModality.NonModal)
        self._session, self._lesson, self._suggestion = session, session.lesson, suggestion
        self._variants: list[Variant] = []
        # The scene for which the offer of a simpler one was taken.
        self._simplified: int | None = None
        self._is_writing = self._is_cancelled = False
        self._jobs = Jobs(self)
        self._jobs.finished.connect(self._receive)
        self.finished.connect(self._jobs.close)

        names = {number: self._scene_name(number) for number in suitable_scenes(self._lesson)}
        self.scene = Choice(names, session.scene_index + 1)
        self.count = QSpinBox(minimum=1, maximum=MOST_VARIANTS, value=Request.variants)
        self.seed = QSpinBox(maximum=999_999_999)
        self.paper = Choice({name: name for name in PAPERS})
        self.language = Choice(LANGUAGE_NAMES)
        self.moodle = Tick("Also a quiz for Moodle")
        self.shows_key = Tick("Preview the key")
        self.preview = Preview()
        self.position = QSlider(Qt.Orientation.Horizontal)
        self.position.setAccessibleName("Previewed sheet")
        self.summary = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.offer = push_button("Use the simpler scene", self._take_offer)
        self.bar = ProgressBar("Worksheet progress", shows_percent=True)
        self.bar.hide()
        self._lay_out()

        for choice in self.scene, self.language:
            choice.committed.connect(self._refresh)
        for box in self.count, self.seed:
            box.valueChanged.connect(self._refresh)
        for signal in self.paper.committed, self.shows_key.committed, self.position.valueChanged:
            signal.connect(self._draw)
        self.preview.resized.connect(self._draw)
        self._jobs.progressed.connect(self._show_progress)
        self._refresh()

    def _scene_name(self, number: int) -> str:
        scene = self._lesson.scene(number)
        title = printable(markup.plain(scene.title, scene.macros))[:80]
        return f"{number}. {title or scene.traits.short_label}"

    def _lay_out(self) -> None:
        self._choices = QWidget()
        form = QFormLayout(self._choices)
        form.setContentsMargins(0, 0, 0, 8)
        form.setSpacing(8)
        form.addRow("&Scene", self.scene)
        form.addRow("&Variants", self.count)
        form.addRow("S&eed", self.seed)
        form.addRow("&Paper", self.paper)
        form.addRow("&Language", self.language)
        form.addRow("", self.moodle)
        form.addRow("", self.shows_key)
        self.cancel_button.setAutoDefault(False)
        side = QWidget()
        vbox(self._choices, self.summary, self.offer, self.bar, GAP, on=side, spacing=12)
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(18)
        grid.setColumnStretch(0, 1)
        grid.addWidget(self.preview, 0, 0)
        grid.addWidget(self.position, 1, 0)
        grid.addWidget(Scrolling(side, 340), 0, 1)
        grid.addWidget(self.buttons, 1, 1)
        fit_to_screen(self, 820, 640)

    def request(self) -> Request:
        scene = self.scene.value() if self.scene.count() else None
        choices = self.count.value(), self.seed.value(), self.paper.value(), self.language.value()
        return Request(
            scene, *choices, simplify=scene == self._simplified, moodle=self.moodle.value()
        )

    def _take_offer(self) -> None:
        self._simplified = self.scene.value()
        self.count.setFocus()  # or else Cancel would get it, and with it the Enter key
        self._refresh()

    def _refresh(self) -> None:
        self.go.setEnabled(False)
        self.offer.hide()
        self.summary.setText("Working it out…")
        self._jobs.start(partial(folder.drawn, self._lesson, self.request()))

    def _show_progress(self, share: float) -> None:
        self.bar.display(share)
        self.bar.show()

    def _receive(self, job: Future[tuple[int, list[Variant]]]) -> None:
        self.bar.hide()
        self._variants = []
        try:
            _, self._variants = job.result()
        except UnfitForPaper as error:
            self.summary.setText(f"{opening(error.reason)}.\n\nThis would fit: {error.offer}.")
            self.offer.show()
        except LessonError as error:
            self.summary.setText(f"{opening(str(error).rstrip('.'))}.")
        else:
            sheets = counted(len(self._variants), "sheet")
            self.summary.setText(f"{sheets} and a key: {described(self._variants[0].task)}.")
        self.go.setEnabled(bool(self._variants))
        self.position.setRange(0, max(len(self._variants) - 1, 0))
        self.position.setEnabled(len(self._variants) > 1)
        self._draw()

    def _draw(self) -> None:
        if not self._variants:
            self.preview.clear()
            return
        index, title = self.position.value(), self._lesson.title
        paper, ratio = Paper.named(self.paper.value()), self.devicePixelRatioF()
        room = self.preview.size() * ratio
        if self.shows_key.value():
            image = pages.key(self._variants, title, paper).picture(index, room)
        else:
            sheet = pages.sheet(self._variants[index], index + 1, title, paper)
            image = sheet.picture(0, room)
        image.setDevicePixelRatio(ratio)
        self.preview.setPixmap(QPixmap.fromImage(image))

    def accept(self) -> None:
        """The dialog closes only once the files are written."""
        title = "A folder for the worksheets"
        if chosen := QFileDialog.getExistingDirectory(self, title, str(self._suggestion)):
            self.write(Path(chosen), self.request())

    def write(self, path: Path, request: Request) -> None:
        try:
            sentence = self._written(path, request)
        except FilesExist as error:
            if confirm(self, error.question):
                self.write(path, replace(request, overwrite=True))
        except LessonError as error:
            self.summary.setText(f"{opening(str(error).rstrip('.'))}.")
        except Cancelled:
            self.summary.setText("Cancelled. Nothing was written.")
        else:
            self._session.noticed.emit(sentence, False)
            super().accept()

    def _written(self, path: Path, request: Request) -> str:
        # The painters share fonts and caches, so the pages are painted on the window's thread,
        # which takes its events between them.
        def progress(share: float) -> None:
            self._show_progress(share)
            QApplication.processEvents()
            if self._is_cancelled:
                raise Cancelled

        self._set_writing(True)
        try:
            return folder.write(self._lesson, path, request, progress, self._session.document.path)
        finally:
            self._set_writing(False)

    def _set_writing(self, is_writing: bool) -> None:
        self._is_writing, self._is_cancelled = is_writing, False
        self.bar.setVisible(is_writing)
        for widget in self._choices, self.go, self.position:
            widget.setEnabled(not is_writing)

    def reject(self) -> None:
        if self._is_writing:
            self._is_cancelled = True
        else:
            super().reject()
