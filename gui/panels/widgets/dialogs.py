"""Modal dialogs: a question with buttons, and the choice of a file to write."""

import os
from collections.abc import Collection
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
    if Button.No in buttons:  # Enter must not replace a file.
        box.setDefaultButton(Button.No)
    answer = Button(box.exec())
    box.deleteLater()
    return answer


def confirm(parent: QWidget, question: str) -> bool:
    return ask(parent, question, Button.Yes | Button.No) == Button.Yes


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
