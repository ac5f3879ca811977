"""What dialogs share: buttons, previews and progress, questions, and the choice of a file."""

import os
from collections.abc import Collection, Mapping
from functools import reduce
from operator import or_
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLabel,
    QMessageBox,
    QProgressBar,
    QSizePolicy,
    QWidget,
)

from gui.frames.frame import Frame
from gui.stage.stage import Stage

Button = QMessageBox.StandardButton
# The buttons of a question, each with its caption, or with "" for the system's.
Answers = Mapping[Button, str]
_BoxButton = QDialogButtonBox.StandardButton
# Room for a window's frame and title bar.
_FRAME = QSize(20, 40)


def fit_to_screen(window: QWidget, width: int, height: int) -> None:
    """Gives a window that size, or as much of it as its screen has room for."""
    window.resize(QSize(width, height).boundedTo(window.screen().availableSize() - _FRAME))


class Dialog(QDialog):
    """A dialog with a main button, `go`. Only its parent waits, so the manual can still be read."""

    def __init__(
        self, title: str, parent: QWidget | None, go: str, way_out: _BoxButton = _BoxButton.Cancel
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.buttons = QDialogButtonBox(way_out)
        self.cancel_button = self.buttons.button(way_out)
        self.go = self.buttons.addButton(go, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)


class ProgressBar(QProgressBar):
    def __init__(self, name: str, shows_percent: bool = False) -> None:
        super().__init__(maximum=1000, textVisible=shows_percent)
        self.setAccessibleName(name)

    def display(self, share: float) -> None:
        self.setValue(round(self.maximum() * share))


class Preview(QLabel):
    """A picture that takes the room that is left, and is to be drawn again when that changes."""

    resized = Signal()

    def __init__(self) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(200, 120)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()

    def show_frame(self, stage: Stage, frame: Frame, shape: tuple[int, int]) -> None:
        """Shows a frame as large as fits, in the shape of an export of that width and height."""
        size = QSize(*shape).scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        self.setPixmap(stage.pixmap(frame, size, self.devicePixelRatio()))


def message_box(parent: QWidget, text: str, answers: Answers) -> QMessageBox:
    buttons = reduce(or_, answers)
    box = QMessageBox(QMessageBox.Icon.Warning, "Version Space Lab", text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    for button, caption in answers.items():
        if caption:
            box.button(button).setText(caption)
    if Button.No in answers:  # Enter must not replace a file.
        box.setDefaultButton(Button.No)
    return box


def ask(parent: QWidget, text: str, answers: Answers | None = None) -> Button:
    """Waits for one of the answers, or without any for OK."""
    box = message_box(parent, text, answers or {Button.Ok: ""})
    answer = Button(box.exec())
    box.deleteLater()
    return answer


def confirm(parent: QWidget, question: str) -> bool:
    return ask(parent, question, {Button.Yes: "", Button.No: ""}) == Button.Yes


def choose_file(parent: QWidget, title: str, start: Path, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(start), kinds)
    return Path(name) if name else None


def choose_new_file(
    parent: QWidget, title: str, suggestion: Path, kind: str, suffixes: Collection[str]
) -> Path | None:
    """Asks where to write. A name with none of the suffixes gets the suggestion's suffix."""
    dialog = QFileDialog(parent, title, str(suggestion), f"{kind} (*{suggestion.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if chosen is None or chosen.suffix.lower() in suffixes:
        return chosen
    # Qt takes the end of “figure 3.1” for a suffix, and so has not asked about this name.
    chosen = chosen.with_name(chosen.name + suggestion.suffix)
    question = f"“{chosen.name}” exists already. Replace it?"
    if os.path.lexists(chosen) and not confirm(parent, question):
        return None
    return chosen
