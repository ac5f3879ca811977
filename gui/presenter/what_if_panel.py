"""The panel of what-ifs, which stands beside the stage or the speaker's view."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from engine.lesson.schema import Scene
from gui.panels.widgets.layouts import vbox
from gui.panels.widgets.what_ifs import Section, WhatIfRows, chip
from gui.presenter.live_session import LiveSession
from gui.views.controls.items import WhatIf
from gui.views.differences import translated, translated_what_ifs

_WIDTH, _MARGIN = 372, 4
_LINE_WIDTH = _WIDTH - 30
_NO_FOCUS = Qt.FocusPolicy.NoFocus


def _named_what_ifs(scene: Scene) -> list[tuple[str, WhatIf]]:
    return [(translated(scene, each.name), each) for each in translated_what_ifs(scene)]


class WhatIfPanel(QScrollArea):
    def __init__(self, session: LiveSession, groups: Mapping[str, Sequence[QAction]]) -> None:
        """`groups` are further buttons, under their headings."""
        super().__init__(widgetResizable=True)
        self.setAccessibleName("What if")
        self.setFixedWidth(_WIDTH)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(_NO_FOCUS)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._rows = rows = WhatIfRows(session, _named_what_ifs, _LINE_WIDTH, _NO_FOCUS)
        self.chosen = rows.chosen
        content = QWidget()
        self._column = vbox(rows, on=content, margins=(10, _MARGIN, 10, _MARGIN), spacing=2)
        self._column.addStretch()
        self.setWidget(content)
        self._session, self._language = session, ""
        # With their English words, as translating overwrites those of the actions.
        self._buttons = {
            title: {action: action.iconText() for action in actions}
            for title, actions in groups.items()
        }
        self._groups: list[Section] = []
        session.scene_changed.connect(self._follow_language)
        self._follow_language()

    def _follow_language(self) -> None:
        if (scene := self._session.scene).language == self._language:
            return
        self._language = scene.language
        for section in self._groups:
            section.hide()
            section.deleteLater()
        self._groups = []
        for title, buttons in self._buttons.items():
            section = Section(self, translated(scene, title))
            chips = [chip("", _NO_FOCUS) for _ in buttons]
            for each, (action, text) in zip(chips, buttons.items(), strict=True):
                action.setIconText(translated(scene, text))
                each.setDefaultAction(action)
                each.setAccessibleName(action.iconText())
            section.fill(chips, _LINE_WIDTH)
            self._column.insertWidget(self._column.count() - 1, section)
            self._groups.append(section)
        self._share_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_height()

    def _share_height(self) -> None:
        taken = sum(group.sizeHint().height() + 2 for group in self._groups)
        self._rows.set_room(self.height() - taken - 2 * _MARGIN)
