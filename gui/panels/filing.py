"""New, open and save, with the questions that keep work from being lost."""

from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from engine.lesson import edits, files
from engine.lesson.model import LessonError
from gui.state.session import Session

_FILTER = f"Lessons (*{files.SUFFIX} *.json);;All files (*)"
_MOST_RECENT = 10
Button = QMessageBox.StandardButton


def settle_typing() -> None:
    """A field reports its text when it loses the focus, which a shortcut does not take."""
    if focused := QApplication.focusWidget():
        focused.clearFocus()


def ask(parent: QWidget, text: str, buttons: Button = Button.Ok) -> Button:
    box = QMessageBox(QMessageBox.Icon.Warning, "Version Space Lab", text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    answer = Button(box.exec())
    box.deleteLater()
    return answer


def choose_new_file(parent: QWidget, title: str, suggestion: Path, kind: str) -> Path | None:
    dialog = QFileDialog(parent, title, str(suggestion), f"{kind} (*{suggestion.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


class Filing(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._document, self._window = session, session.document, window

    def recent(self) -> list[Path]:
        names: list[str] = QSettings().value("recent", [], type=list)  # type: ignore[assignment]
        return [Path(name) for name in names]

    def remember(self) -> None:
        if path := self._document.path:
            paths = [path, *(other for other in self.recent() if other != path)]
            QSettings().setValue("recent", [str(path) for path in paths[:_MOST_RECENT]])

    def suggestion(self, suffix: str) -> Path:
        """A name for a new file, beside the lesson or else beside the last one."""
        known = [path for path in [self._document.path, *self.recent()] if path]
        title = "".join(c if c.isalnum() else " " for c in self._document.name.lower())
        stem = self._document.path.stem if self._document.path else "-".join(title.split())[:60]
        return (known[0].parent if known else Path.home()) / f"{stem or 'lesson'}{suffix}"

    def may_discard(self) -> bool:
        settle_typing()
        if not self._document.modified:
            return True
        question = f"Save the changes to “{self._document.name}”?"
        answer = ask(self._window, question, Button.Save | Button.Discard | Button.Cancel)
        return self.save() if answer == Button.Save else answer == Button.Discard

    def new(self) -> None:
        if self.may_discard():
            self._document.replace(edits.blank_lesson())

    def choose_and_open(self) -> None:
        folder = str(self.suggestion("").parent)
        name, _ = QFileDialog.getOpenFileName(self._window, "Open a lesson", folder, _FILTER)
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        if not self.may_discard():
            return
        try:
            self._document.open(path)
        except LessonError as error:
            ask(self._window, f"Could not open {error}")
        else:
            self.remember()

    def save(self) -> bool:
        settle_typing()
        return self._save_to(self._document.path) if self._document.path else self.save_as()

    def save_as(self) -> bool:
        settle_typing()
        suggestion = self.suggestion(files.SUFFIX)
        path = choose_new_file(self._window, "Save the lesson", suggestion, "Lessons")
        return path is not None and self._save_to(path)

    def _save_to(self, path: Path) -> bool:
        try:
            self._document.save(path)
        except LessonError as error:
            ask(self._window, f"{error}\n\nYour work is still open. Try Save As.")
            return False
        self.remember()
        self._session.noticed.emit(f"Saved {path}", False)
        return True
