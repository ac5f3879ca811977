"""A menu of commands."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QPlainTextEdit

from gui.panels.command import Key, new_action


def _settle_typing() -> None:
    """A field reports its text when it loses the focus, which a shortcut does not take."""
    if isinstance(field := QApplication.focusWidget(), QLineEdit | QPlainTextEdit):
        field.clearFocus()


class Menu(QMenu):
    def command(
        self, text: str, act: Callable[[], object], *keys: str | Key, picture: str = ""
    ) -> QAction:
        def run() -> None:
            _settle_typing()
            act()

        self.addAction(action := new_action(self, text, run, *keys, picture=picture))
        return action

    def switch(
        self, text: str, turn: Callable[[bool], object], *keys: str, picture: str = ""
    ) -> QAction:
        action = self.command(text, lambda: turn(action.isChecked()), *keys, picture=picture)
        action.setCheckable(True)
        return action

    def submenu(self, title: str) -> "Menu":
        self.addMenu(menu := Menu(title, self))
        return menu
