"""The panel of what-ifs, which stands beside the stage or the speaker's view."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from gui.panels.widgets.actions import escape_ampersands, shortcut_text
from gui.panels.widgets.layouts import vbox
from gui.presenter.controls import JumpingSlider
from gui.presenter.live_session import LiveSession
from gui.views.controls.items import WhatIf
from gui.views.differences import translated, translated_what_ifs

_WIDTH = 372
_CHIP_PADDING = 16


def _chip(text: str) -> QToolButton:
    chip = QToolButton()
    chip.setText(escape_ampersands(text))
    chip.setProperty("role", "chip")
    chip.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    chip.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
    chip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return chip


class _Section(QWidget):
    """A heading over lines of controls."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.ensurePolished()
        self.heading = QLabel(textFormat=Qt.TextFormat.PlainText)
        self.heading.setProperty("role", "chips")
        self.lines = vbox(self.heading, on=self, spacing=3)

    def fill(self, chips: Sequence[QToolButton]) -> None:
        """Adds as many buttons to a line as their words allow."""
        line, room = QHBoxLayout(), 0
        for chip in chips:
            width = self.fontMetrics().horizontalAdvance(chip.text()) + _CHIP_PADDING
            if width > room:
                self.lines.addLayout(line := QHBoxLayout())
                room = _WIDTH - 30
            line.addWidget(chip, width)
            room -= width


class _Row(_Section):
    """One what-if, as a slider or as a button for each option."""

    def __init__(self, what_if: WhatIf, panel: "WhatIfPanel") -> None:
        super().__init__(panel)
        self.what_if, self._panel = what_if, panel
        self._chips: dict[Any, QToolButton] = {}
        self.slider = JumpingSlider(Qt.Orientation.Horizontal) if what_if.is_slider else None
        if self.slider:
            self.slider.setAccessibleName(what_if.name)
            self.slider.setMaximum(len(what_if.options) - 1)
            self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.slider.sliderMoved.connect(self._preview)
            self.slider.sliderReleased.connect(self._commit)
            self.lines.addWidget(self.slider)
            return
        for value, text in what_if.options.items():
            chip = self._chips[value] = _chip(text)
            chip.setAccessibleName(f"{what_if.name}: {text}")
            chip.setCheckable(True)
            chip.clicked.connect(partial(self._choose, value))
        self.fill(list(self._chips.values()))

    def can_show(self, what_if: WhatIf) -> bool:
        is_dragged = self.slider is not None and self.slider.isSliderDown()
        return is_dragged or list(what_if.options.items()) == list(self.what_if.options.items())

    def display(self, what_if: WhatIf) -> None:
        key = f"  ({shortcut_text(QKeySequence(what_if.key))})" if what_if.key else ""
        value = f": {what_if.options[what_if.chosen[0]]}" if self.slider else ""
        self.heading.setText(translated(self._panel.session.scene, what_if.name) + value + key)
        if self.slider and self.slider.isSliderDown():
            return
        self.what_if = what_if
        if self.slider:
            self.slider.setValue(list(what_if.options).index(what_if.chosen[0]))
        for option, chip in self._chips.items():
            chip.setChecked(option in what_if.chosen)

    def _choose(self, value: Any) -> None:
        self._panel.chosen.emit(self.what_if, value)

    def _preview(self, stop: int) -> None:
        value = list(self.what_if.options)[stop]
        self._panel.session.preview(lambda scene: self.what_if.write(scene, value))

    def _commit(self) -> None:
        assert self.slider
        self._choose(list(self.what_if.options)[self.slider.sliderPosition()])


class WhatIfPanel(QScrollArea):
    # A WhatIf, and the value that was chosen.
    chosen = Signal(object, object)

    def __init__(self, session: LiveSession, groups: Mapping[str, Sequence[QAction]]) -> None:
        """`groups` are further buttons, under their headings."""
        super().__init__(widgetResizable=True)
        self.session = session
        self.setAccessibleName("What if")
        self.setFixedWidth(_WIDTH)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._rows: dict[str, _Row] = {}
        content = QWidget()
        self._column = vbox(on=content, margins=(10, 6, 10, 8), spacing=2)
        for title, actions in groups.items():
            section, chips = _Section(self), [_chip("") for _ in actions]
            section.heading.setText(translated(session.scene, title))
            for chip, action in zip(chips, actions, strict=True):
                action.setIconText(translated(session.scene, action.iconText()))
                chip.setDefaultAction(action)
                chip.setAccessibleName(action.iconText())
            section.fill(chips)
            self._column.addWidget(section)
        self._column.addStretch()
        self.setWidget(content)
        session.scene_changed.connect(self._follow)
        session.document.changed.connect(self._abort_drags)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        earlier, self._rows = self._rows, {}
        for place, what_if in enumerate(translated_what_ifs(self.session.scene)):
            row = earlier.get(what_if.name)
            row = (
                earlier.pop(what_if.name) if row and row.can_show(what_if) else _Row(what_if, self)
            )
            if self._column.indexOf(row) != place:
                self._column.insertWidget(place, row)
            self._rows[what_if.name] = row
            row.display(what_if)
        for row in earlier.values():
            self._column.removeWidget(row)
            row.hide()
            row.deleteLater()

    def _abort_drags(self) -> None:
        """Ends a drag without applying it, when a key has changed the scene meanwhile."""
        for row in self._rows.values():
            if row.slider and row.slider.isSliderDown():
                row.slider.abort()
        self._follow()
