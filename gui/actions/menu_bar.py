"""The menu bar, and the toolbar with its main commands."""

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMainWindow, QWidget

from gui.actions.edit import EditMenu
from gui.actions.file import FileMenu
from gui.actions.help import HelpMenu
from gui.actions.play import PlayMenu
from gui.actions.scene import SceneMenu
from gui.actions.screens import Screens
from gui.actions.tools import ToolsMenu
from gui.actions.view import ViewMenu
from gui.actions.write import WriteMenu
from gui.panels.editor.crosshair import Crosshair
from gui.panels.editor.file_commands import FileCommands
from gui.panels.exporting.commands import ExportCommands
from gui.panels.widgets.buttons import FittingBar
from gui.state.preferences import Preferences
from gui.state.session import Session
from gui.state.tools.toolbox import Toolbox


class Menus:
    def __init__(
        self,
        window: QMainWindow,
        session: Session,
        toolbox: Toolbox,
        file_commands: FileCommands,
        exporting: ExportCommands,
        crosshair: Crosshair,
        preferences: Preferences,
    ) -> None:
        self.file = FileMenu(window, session, file_commands, exporting)
        self.edit = EditMenu(window, session)
        self.scene = SceneMenu(window, session)
        self.tools_menu = ToolsMenu(window, session, toolbox, crosshair)
        self.play = PlayMenu(window, session)
        self.view = ViewMenu(window, session, toolbox, preferences)
        self.view.addSeparator()
        self.screens = Screens(self.view, session, toolbox)
        self.write = WriteMenu(window, session, self.view)
        menus = self.file, self.edit, self.scene, self.write, self.tools_menu, self.play, self.view
        self.help = HelpMenu(window, session, file_commands, preferences, menus)
        in_bar = *menus, self.help
        for menu in in_bar:
            window.menuBar().addMenu(menu)
        self.actions = [action for menu in in_bar for action in menu.actions()]
        # A group disables its actions without forgetting which were disabled already.
        self._group = QActionGroup(window)
        self._group.setExclusive(False)
        for action in self.actions:
            if action.actionGroup() is None and action is not self.file.quit:
                self._group.addAction(action)
        self.tools = self.tools_menu.tools

    def set_enabled(self, enabled: bool) -> None:
        """Disables every command but Quit, or restores them."""
        for group in self._group, self.tools_menu.group:
            group.setEnabled(enabled)


class Toolbar(FittingBar):
    def __init__(self, commands: Menus, window: QWidget) -> None:
        super().__init__("Main commands", window)
        file, view, play = commands.file, commands.view, commands.play
        screens = [commands.screens.voting, commands.screens.erm]
        self.addActions([file.start_page, view.scene_list, commands.edit.undo])
        self.add_gap()
        self.addActions(screens)
        self.add_gap()
        self.addActions([commands.help.search, file.export, play.present, view.inspector])
        self.button(play.present).setProperty("role", "main")
        for screen in screens:
            self.button(screen).setProperty("role", "screen")
        for fold in view.scene_list, view.inspector:
            self.button(fold).setProperty("role", "fold")
        main = [*screens, file.export, play.present]
        panels = [file.start_page, view.scene_list, view.inspector]
        self.set_labelled([main, panels, [commands.help.search], [commands.edit.undo]])
        view.scene_list.changed.connect(self.fit)
