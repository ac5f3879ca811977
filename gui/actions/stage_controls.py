"""The few controls beside the stage: what a click does, and the settings that the view lists."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from engine.lesson.schema import Scene
from gui.actions.menu_bar import Menus
from gui.panels.setting_edits import set_what_if
from gui.panels.widgets.actions import plain_name
from gui.panels.widgets.layouts import GAP, Scrolling, hbox, vbox
from gui.panels.widgets.what_ifs import Section, WhatIfRows, chip
from gui.state.session import Session
from gui.state.tools import table
from gui.theme import Theme
from gui.views.controls.items import WhatIf
from gui.views.shows import controls_of

_WIDTH = 212
_MARGIN = 8
_CLICKS = "Click points in"
_TAB_FOCUS = Qt.FocusPolicy.TabFocus


def _named_what_ifs(scene: Scene) -> list[tuple[str, WhatIf]]:
    sources = controls_of(scene.traits).beside_stage
    return [(each.name, each._replace(key="")) for source in sources for each in source(scene)]


class StageControls(Scrolling):
    def __init__(self, session: Session, commands: Menus, window: QWidget) -> None:
        super().__init__()
        self.setParent(window)  # Its rows measure their words in the window's font.
        self._commands = commands
        self.setAccessibleName("Beside the stage")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._buttons: dict[QAction, QToolButton] = {}
        tools, edit = commands.tools, commands.edit
        self._clicks = Section(self)
        labels = self._chips([tools[table.POSITIVE], tools[table.NEGATIVE]])
        for each in labels:
            each.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        by_truth = self._chips([tools[table.BY_TRUTH]])
        removing = self._chips([tools[table.ERASE], edit.clear_points])
        self.more = chip("More ▾", _TAB_FOCUS)
        for line in labels, by_truth, [*removing, self.more]:
            self._clicks.lines.addLayout(hbox(*line, spacing=3))
        self._others = QMenu(self)
        self._others.addActions([each for each in tools.values() if each not in self._buttons])
        self._others.addAction(edit.random)
        self.more.setAccessibleName("More tools")
        self.more.setCheckable(True)
        self.more.setMenu(self._others)
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._truth = Section(self, "Truth")
        tools[table.TRUTH].setIconText("Draw")
        self._truth.fill(self._chips([commands.screens.truth, tools[table.TRUTH]]), _WIDTH)
        self._rows = WhatIfRows(session, _named_what_ifs, _WIDTH, _TAB_FOCUS)
        self._rows.chosen.connect(partial(set_what_if, session))
        content, margins = QWidget(), (_MARGIN, 2, _MARGIN, 4)
        vbox(self._clicks, self._truth, self._rows, GAP, on=content, margins=margins, spacing=2)
        self.setWidget(content)
        for action in *tools.values(), commands.screens.truth, edit.clear_points:
            action.changed.connect(self._follow_tools)
        self._follow_tools()

    def set_theme(self, theme: Theme) -> None:
        width = round(_WIDTH * theme.text_scale)
        self._rows.line_width = width
        self.setFixedWidth(width)

    def _chips(self, actions: Sequence[QAction]) -> list[QToolButton]:
        for action in actions:
            self._buttons[action] = chip("", _TAB_FOCUS)
            self._buttons[action].setDefaultAction(action)
        return [self._buttons[action] for action in actions]

    def _follow_tools(self) -> None:
        for action, made in self._buttons.items():
            made.setVisible(action.isVisible())
        has_truth = self._commands.screens.truth.isVisible()
        self._truth.setVisible(has_truth)
        drawing = self._commands.tools[table.TRUTH]
        others = [each for each in self._others.actions() if not (has_truth and each is drawing)]
        chosen = next((each for each in others if each.isChecked()), None)
        self._clicks.heading.setText(f"Tool: {plain_name(chosen)}" if chosen else _CLICKS)
        self.more.setChecked(chosen is not None)
        self.setVisible(any(each.isVisible() for each in self._commands.tools.values()))
