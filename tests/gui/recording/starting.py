"""Starting a recording in the presenter, as a lecturer does."""

from PySide6.QtWidgets import QApplication

from tests.gui.driving import (
    press,
    until,
)
from tests.gui.export.dialogs import answering, confirm


def start(window, path, check=lambda dialog: True):
    def answer(dialog):
        dialog.path = path
        return check(dialog) and confirm(dialog)

    answering(lambda: press("F9"), answer)
    front = window.presenter.screens.front
    front.activateWindow()
    until(lambda: QApplication.activeWindow() is front)
    return window.recordings.recorder
