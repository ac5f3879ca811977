"""What-ifs as rows of buttons and sliders, beside the editor's stage and the presenter's."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeySequence, QMouseEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QSizePolicy,
    QSlider,
    QStyle,
    QToolButton,
    QWidget,
)

from engine.lesson.schema import Scene
from gui.panels.widgets.actions import escape_ampersands, shortcut_text
from gui.panels.widgets.layouts import hbox, vbox
from gui.state.session import Session
from gui.views.controls.items import WhatIf

_HANDLE = 16
_CHIP_PADDING = 16
# With this much room left, a slider stands on the line of its heading. A few stops need less.
_SHORTEST_SLIDER, _ROOM_FOR_A_STOP = 180, 14


class JumpingSlider(QSlider):
    """A slider whose handle jumps to the place of a press, and can be dragged on from there."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            x, span = round(event.position().x()) - _HANDLE // 2, self.width() - _HANDLE
            self.setSliderPosition(QStyle.sliderValueFromPosition(0, self.maximum(), x, span))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def abort(self) -> None:
        """Ends a drag without reporting it."""
        with QSignalBlocker(self):
            self.setSliderDown(False)


def chip(text: str, focus: Qt.FocusPolicy) -> QToolButton:
    """A button that shares a line with others."""
    made = QToolButton()
    made.setText(escape_ampersands(text))
    made.setProperty("role", "chip")
    made.setFocusPolicy(focus)
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return made


class Section(QWidget):
    """A heading over lines of controls."""

    def __init__(self, parent: QWidget, title: str = "") -> None:
        super().__init__(parent)
        self.ensurePolished()
        self.heading = QLabel(title, textFormat=Qt.TextFormat.PlainText)
        self.heading.setProperty("role", "chips")
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.lines = vbox(self.heading, on=self, spacing=3)

    def fill(self, chips: Sequence[QToolButton], line_width: int) -> None:
        """Adds as many buttons to a line as fit. A lone line begins with the heading if it can."""
        measure = self.fontMetrics().horizontalAdvance
        widths = [measure(each.text()) + _CHIP_PADDING for each in chips]
        line, room = QHBoxLayout(), 0
        heading = measure(self.heading.text()) + _CHIP_PADDING // 2
        is_only_heading = self.lines.count() == 1 and self.lines.indexOf(self.heading) == 0
        if is_only_heading and heading + sum(widths) <= line_width:
            line.addWidget(self.heading, heading)
            self.lines.addLayout(line)
            self.lines.setContentsMargins(0, 5, 0, 0)
            room = line_width
        for each, width in zip(chips, widths, strict=True):
            if width > room:
                self.lines.addLayout(line := QHBoxLayout())
                room = line_width
            line.addWidget(each, width)
            room -= width


class _Row(Section):
    """One what-if: a button for each option, or a slider with a button for each of its marks."""

    def __init__(self, what_if: WhatIf, name: str, rows: "WhatIfRows") -> None:
        super().__init__(rows)
        self.what_if, self._name, self._rows = what_if, name, rows
        measure = self.fontMetrics().horizontalAdvance
        self._chips: dict[Any, QToolButton] = {}
        self.slider = JumpingSlider(Qt.Orientation.Horizontal) if what_if.is_slider else None
        if self.slider:
            self.slider.setAccessibleName(what_if.name)
            self.slider.setMaximum(len(what_if.options) - 1)
            self.slider.setFocusPolicy(rows.focus)
            self.slider.setProperty("role", "marked" if what_if.marks else "")
            self.slider.sliderMoved.connect(self._preview)
            self.slider.sliderReleased.connect(self._commit)
            self.slider.actionTriggered.connect(self._commit)
            texts = what_if.unset, *what_if.options.values()
            longest = self._titled(name, max(texts, key=len), what_if.key)
            left = rows.line_width - measure(longest)
            if left > min(_SHORTEST_SLIDER, _ROOM_FOR_A_STOP * max(len(what_if.options), 9)):
                self.lines.addLayout(hbox((self.heading, 1), self.slider))
                self.slider.setFixedWidth(min(left, _SHORTEST_SLIDER) - _HANDLE)
            else:
                self.lines.addWidget(self.slider)
        for value, text in (what_if.marks if self.slider else what_if.options).items():
            made = self._chips[value] = chip(text, rows.focus)
            made.setAccessibleName(f"{what_if.name}: {text}")
            made.setCheckable(True)
            made.clicked.connect(partial(self._choose, value))
        # Buttons that take several lines can be folded into one that names the choice.
        self._opener: QToolButton | None = None
        widths = (measure(each.text()) + _CHIP_PADDING for each in self._chips.values())
        if sum(widths) > rows.line_width:
            self._opener = chip("", rows.focus)
            self._opener.setAccessibleName(f"{what_if.name}: all options")
            self._opener.setCheckable(True)
            self._opener.clicked.connect(partial(rows.open_row, what_if.name))
            title = measure(self._titled(name, "", what_if.key)) + _CHIP_PADDING // 2
            rest = min(max(rows.line_width - title, 1), rows.line_width // 2)
            self.lines.addLayout(hbox((self.heading, rows.line_width - rest), (self._opener, rest)))
            self._opener.hide()
        self.display(what_if, name)
        self.fill(list(self._chips.values()), rows.line_width)
        self.full_height = self.sizeHint().height()

    def fold(self, is_folding: bool, is_open: bool) -> None:
        if self._opener:
            self._opener.setVisible(is_folding)
            self._opener.setChecked(is_open)
            for each in self._chips.values():
                each.setVisible(is_open or not is_folding)

    def can_show(self, what_if: WhatIf, name: str) -> bool:
        """Its layout suits one name, and one list of options."""
        is_dragged = self.slider is not None and self.slider.isSliderDown()
        has_options = list(what_if.options.items()) == list(self.what_if.options.items())
        return is_dragged or (has_options and name == self._name)

    def _titled(self, name: str, value: str, key: str) -> str:
        key = shortcut_text(QKeySequence(key))
        return name + (value and f": {value}") + (key and f"  ({key})")

    def display(self, what_if: WhatIf, name: str) -> None:
        value = what_if.options[what_if.chosen[0]] if self.slider and what_if.chosen else ""
        value = value if what_if.chosen else what_if.unset
        self.heading.setText(self._titled(name, value, what_if.key))
        for option, each in self._chips.items():
            each.setChecked(option in what_if.chosen)
        if self._opener:
            chosen = [text for each, text in what_if.options.items() if each in what_if.chosen]
            self._opener.setText(escape_ampersands(f"{', '.join(chosen) or '…'}  ▾"))
        if self.slider and self.slider.isSliderDown():
            return
        self.what_if = what_if
        if self.slider:
            stops = list(what_if.options)
            self.slider.setValue(stops.index(what_if.chosen[0] if what_if.chosen else 0))
            if self.slider.property("unset") != (not what_if.chosen):
                self.slider.setProperty("unset", not what_if.chosen)
                self.slider.style().polish(self.slider)

    def _choose(self, value: Any) -> None:
        self._rows.chosen.emit(self.what_if, value)

    def _preview(self, stop: int) -> None:
        what_if, session = self.what_if, self._rows.session
        value = list(what_if.options)[stop]
        at = what_if.after(session.anchor) if what_if.after else None
        session.preview(lambda scene: what_if.write(scene, value), at)

    def _commit(self) -> None:
        assert self.slider
        if not self.slider.isSliderDown():
            self._choose(list(self.what_if.options)[self.slider.sliderPosition()])


class WhatIfRows(QWidget):
    """A row for each what-if of the session's scene. It follows the scene while it is in sight."""

    # A WhatIf, and the value that was chosen.
    chosen = Signal(object, object)

    def __init__(
        self,
        session: Session,
        named_what_ifs: Callable[[Scene], Iterable[tuple[str, WhatIf]]],
        line_width: int,
        focus: Qt.FocusPolicy,
    ) -> None:
        super().__init__()
        self.session, self.line_width, self.focus = session, line_width, focus
        self._named_what_ifs = named_what_ifs
        self._rows: dict[str, _Row] = {}
        self._column = vbox(on=self, spacing=2)
        # The height that there is for the rows, and the one long row that stays open without it.
        self._room, self._open = self.maximumHeight(), ""
        session.scene_changed.connect(self._follow)
        session.document.changed.connect(self._abort_drags)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def set_room(self, height: int) -> None:
        """If the rows would be taller, the long ones are folded."""
        self._room = height
        self._fold()

    def open_row(self, name: str) -> None:
        """Opens a folded row in the place of any other, or closes it again."""
        self._open = "" if name == self._open else name
        self._fold()

    def _fold(self) -> None:
        needed = sum(row.full_height + self._column.spacing() for row in self._rows.values())
        for name, row in self._rows.items():
            row.fold(needed > self._room, name == self._open)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        earlier, self._rows = self._rows, {}
        for place, (name, what_if) in enumerate(self._named_what_ifs(self.session.scene)):
            row = earlier.get(what_if.name)
            if row and row.can_show(what_if, name):
                earlier.pop(what_if.name).display(what_if, name)
            else:
                row = _Row(what_if, name, self)
            if self._column.indexOf(row) != place:
                self._column.insertWidget(place, row)
            self._rows[what_if.name] = row
        for row in earlier.values():
            self._column.removeWidget(row)
            row.hide()
            row.deleteLater()
        self._fold()

    def _abort_drags(self) -> None:
        """Ends a drag without applying it, when a key has changed the scene meanwhile."""
        for row in self._rows.values():
            if row.slider and row.slider.isSliderDown():
                row.slider.abort()
        self._follow()
