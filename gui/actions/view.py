"""The View menu."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QWidget

from engine.words import spelled
from gui.actions.menu import Menu
from gui.frames.zooming import PANS
from gui.panels import chart_keys
from gui.state.preferences import THEME_CHOICES, Preferences
from gui.state.session import Session
from gui.state.tools.toolbox import Toolbox
from gui.theme import TEXT_SIZES

_NOTCHES_OF_A_KEY = 2


class ViewMenu(Menu):
    chart_wanted = Signal()

    def __init__(
        self, window: QWidget, session: Session, toolbox: Toolbox, preferences: Preferences
    ) -> None:
        super().__init__("&View", window)
        self._session, self._toolbox = session, toolbox
        # These two have no handler here: the window connects to their `toggled`.
        self.scene_list = self.switch("&Scene list", bool, "Ctrl+1", picture="dock-left")
        self.inspector = self.switch(
            "Settings (the &inspector)", bool, "Ctrl+2", picture="dock-right"
        )
        self.inspector.setIconText("Settings")
        self.ghosts = self.switch("&Unplayed points", lambda on: toolbox.point(sees_ghosts=on))
        self.ghosts.setChecked(True)
        self.addSeparator()
        self.command(
            "Explore a &chart", self.chart_wanted.emit, chart_keys.OPEN, picture="chart-line"
        )
        self._add_zoom()
        self.addSeparator()
        self._choice("&Theme", THEME_CHOICES, preferences.theme_name, preferences.choose_theme)
        self._choice("Te&xt size", TEXT_SIZES, preferences.text_size, preferences.choose_text_size)
        session.document.changed.connect(self._follow_document)
        self._follow_document()

    def _add_zoom(self) -> None:
        toolbox, zoom = self._toolbox, self._toolbox.zoom

        def zoom_in() -> None:
            zoom.enlarge(_NOTCHES_OF_A_KEY, toolbox.pointer.hover)

        def zoom_out() -> None:
            zoom.enlarge(-_NOTCHES_OF_A_KEY, toolbox.pointer.hover)

        self.command(
            "Zoom i&n on the plane", zoom_in, "Ctrl++ Ctrl+=", picture="magnify-plus-outline"
        )
        self.command("Zoom &out", zoom_out, "Ctrl+-", picture="magnify-minus-outline")
        self.command("&Zoom in, or show all", lambda: zoom.toggle(toolbox.pointer.hover), "Z")
        self.whole_plane = self.command(
            "&Whole plane", zoom.reset, "Ctrl+0", picture="fit-to-screen-outline"
        )
        self._pans = self.submenu("&Move the plane")
        for side, by in PANS.items():
            self._pans.command(side, partial(zoom.pan, *by), f"Ctrl+{side}")
        zoom.changed.connect(self._follow_zoom)
        self._follow_zoom()

    def _follow_zoom(self) -> None:
        for action in self.whole_plane, self._pans.menuAction(), *self._pans.actions():
            action.setWhatsThis("a plane that you have zoomed into")
            action.setEnabled(self._toolbox.zoom.is_on)

    def _choice(
        self, title: str, names: Iterable[str], chosen: str, choose: Callable[[str], None]
    ) -> None:
        menu = self.submenu(title)
        exclusive = QActionGroup(menu)
        for name in names:
            action = menu.command(spelled(name), partial(choose, name))
            action.setCheckable(True)
            exclusive.addAction(action).setChecked(name == chosen)

    def _follow_document(self) -> None:
        count = len(self._session.lesson.scenes)
        place = f" {self._session.scene_index + 1}/{count}" if count > 1 else ""
        self.scene_list.setIconText(f"Scenes{place}")
