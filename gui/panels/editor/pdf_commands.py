"""Inserting the pages of a PDF as slides, and replacing them when it has changed."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLabel, QLineEdit, QWidget

from engine.model import LessonError
from engine.pdf import reading, scenes
from engine.setups.words import Page
from engine.words import counted
from gui.panels.widgets.text_fields import settle_typing
from gui.state import picture_files
from gui.state.background import read_then
from gui.state.document import START
from gui.state.session import Session


def _insert(session: Session, pages: list[Page]) -> None:
    settle_typing()
    index = session.scene_index
    lesson = scenes.insert(session.lesson, index, pages)
    session.edit_lesson("insert slides", lambda _: lesson, index + 1, START)
    session.noticed.emit(f"Inserted {counted(len(pages), 'page')} after scene {index + 1}.", False)


def _replace(session: Session, takes_all: bool, pages: list[Page]) -> None:
    settle_typing()
    done = scenes.replace(session.lesson, pages, takes_all)
    index = min(session.scene_index, len(done.lesson.scenes) - 1)
    session.edit_lesson("replace the slides", lambda _: done.lesson, index, START)
    session.noticed.emit(f"{done.summary()} Undo takes it back.", False)


def replace(session: Session, path: Path, chosen: list[int] | None = None) -> None:
    read = partial(reading.read_file, path, chosen)
    read_then(session, path.name, read, partial(_replace, session, chosen is not None))


class PdfDialog(QDialog):
    """Asks which pages are wanted, and what for."""

    def __init__(self, session: Session, path: Path, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._path = session, path
        self.setWindowTitle("Slides from a PDF")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.pages = QLineEdit(placeholderText="All, or such as 2-5 or 1-4,9")
        self._note = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._note.setText(f"Each page of “{path.name}” becomes a scene after this one.")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.rejected.connect(self.reject)
        self.insert, self.replace, self.picture = (
            buttons.addButton(text, QDialogButtonBox.ButtonRole.ActionRole)
            for text in ("&Insert", "&Replace the old pages", "&Use as a picture")
        )
        self.insert.setDefault(True)
        self.replace.setVisible(any(scene.page for scene in session.lesson.scenes))
        for button in self.insert, self.replace, self.picture:
            button.clicked.connect(self._go)
        form = QFormLayout(self)
        form.addRow(self._note)
        form.addRow("&Pages", self.pages)
        form.addRow(buttons)

    def _go(self) -> None:
        session, path, text = self._session, self._path, self.pages.text().strip()
        try:
            chosen = reading.page_numbers(text) if text else None
        except LessonError as error:
            self._note.setText(f"{error}.")
            return
        if self.sender() is self.replace:
            replace(session, path, chosen)
        elif self.sender() is self.picture:
            picture_files.put_file(session, path, chosen[0] if chosen else 1)
        else:
            read = partial(reading.read_file, path, chosen)
            read_then(session, path.name, read, partial(_insert, session))
        self.accept()
