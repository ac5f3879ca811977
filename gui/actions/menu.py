"""A menu of commands."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from gui.panels.widgets.actions import Key, new_action
from gui.panels.widgets.text_fields import settle_typing


class Menu(QMenu):
    def command(
        self,
        text: str,
        act: Callable[[], object],
        *keys: str | Key,
        picture: str = "",
        needs: str = "",
    ) -> QAction:
        def run() -> None:
            settle_typing()
            act()

        self.addAction(action := new_action(self, text, run, *keys, picture=picture, needs=needs))
        return action

    def switch(
        self,
        text: str,
        turn: Callable[[bool], object],
        *keys: str,
        picture: str = "",
        needs: str = "",
    ) -> QAction:
        action = self.command(
            text, lambda: turn(action.isChecked()), *keys, picture=picture, needs=needs
        )
        action.setCheckable(True)
        return action

    def submenu(self, title: str) -> "Menu":
        self.addMenu(menu := Menu(title, self))
        return menu
