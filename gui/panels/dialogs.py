"""Small questions that wait for their answer."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

Button = QMessageBox.StandardButton


def ask(
    parent: QWidget,
    text: str,
    buttons: Button = Button.Ok,
    captions: dict[Button, str] | None = None,
) -> Button:
    box = QMessageBox(QMessageBox.Icon.Warning, "Version Space Lab", text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    for button, caption in (captions or {}).items():
        box.button(button).setText(caption)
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
