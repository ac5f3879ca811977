"""The manual's window."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QToolButton, QWidget

import resources
from gui.panels.manual import pages
from gui.panels.manual.browser import PageBrowser
from gui.panels.manual.page_list import PageList
from gui.panels.widgets.actions import Key, new_action
from gui.panels.widgets.dialogs import fit_to_screen
from gui.panels.widgets.layouts import hbox
from gui.panels.widgets.style import apply_theme
from gui.state.preferences import Preferences

_LIST_WIDTH = 250


class ManualWindow(QWidget):
    """It has no parent, so that it can lie behind the editor while the reader tries things."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._preferences = preferences
        self.browser, self.page_list = PageBrowser(), PageList()
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        self.back = new_action(self, "Back", self.browser.backward, Key.Back, picture="arrow-left")
        self.forward = new_action(
            self, "Forward", self.browser.forward, Key.Forward, picture="arrow-right"
        )
        self.addActions([self.back, self.forward])
        self.addAction(new_action(self, "Search", self._start_search, Key.Find))
        self.addAction(new_action(self, "End the search, or close", self._escape, "Esc"))
        self.addAction(new_action(self, "Close", self.close, "Ctrl+W"))
        self._lay_out()
        self.page_list.chosen.connect(self.browser.go_to)
        self.page_list.clicked.connect(lambda: self.browser.setFocus())
        self.browser.page_changed.connect(self._follow_page)
        self.browser.backwardAvailable.connect(self.back.setEnabled)
        self.browser.forwardAvailable.connect(self.forward.setEnabled)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self.page_list.choose_next)
        preferences.theme_changed.connect(self._apply_theme)
        self._apply_theme()

    def open(self, path: Path | None = None) -> None:
        """Comes to the front: with that page, or else where the reader left off."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        if path or self.browser.source().isEmpty():
            self.search.clear()
            self.browser.go_to(path or pages.CONTENTS)
        self.raise_()
        self.activateWindow()
        self.browser.setFocus()

    def _lay_out(self) -> None:
        top = hbox(margins=(6, 8, 8, 6), spacing=2)
        for action in self.back, self.forward:
            top.addWidget(button := QToolButton())
            button.setDefaultAction(action)
            button.setAccessibleName(action.text())
        top.addWidget(self.search)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        grid.addLayout(top, 0, 0)
        grid.addWidget(self.page_list, 1, 0)
        grid.addWidget(self.browser, 0, 1, 2, 1)
        grid.setColumnStretch(1, 1)
        fit_to_screen(self, 1110, 860)

    def _apply_theme(self) -> None:
        theme = self._preferences.theme
        apply_theme(self, theme)
        self.page_list.setFixedWidth(round(_LIST_WIDTH * theme.text_scale))
        self.browser.set_theme(theme)

    def _follow_page(self) -> None:
        title = pages.read(self.browser.path).title
        self.setWindowTitle(f"{title} — Manual of vslab {resources.version()}")
        self.page_list.follow(self.browser.path)

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _search(self, text: str) -> None:
        self.page_list.fill(text.split())
        self.page_list.follow(self.browser.path)
        self.browser.mark(text.split())

    def _escape(self) -> None:
        if self.search.text():
            self.search.clear()
            self.browser.setFocus()
        else:
            self.close()
