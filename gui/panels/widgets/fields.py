"""Editors of single values. `display` sets one, and it emits `committed` after a user's change."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QSlider, QWidget

from gui.panels.widgets.layouts import vbox
from gui.panels.widgets.notes import FittedNote
from gui.panels.widgets.text_fields import Paragraphs, TextField

_TICK_WIDTH = 22


class Choice(QComboBox):
    committed = Signal()

    def __init__(
        self, options: Mapping[Any, str] | None = None, chosen: Any = None, name: str = ""
    ) -> None:
        """It begins with the chosen option, or else the first."""
        super().__init__()
        self._values: list[Any] = []
        self.offer(options or {})
        if chosen in self._values:
            self.display(chosen)
        self.setAccessibleName(name)
        self.setMaxVisibleItems(16)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.activated.connect(self.committed)

    def offer(self, options: Mapping[Any, str]) -> None:
        self._values = list(options)
        if [self.itemText(i) for i in range(self.count())] != list(options.values()):
            self.clear()
            self.addItems(list(options.values()))

    def display(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The key of a command that is disabled, such as Redo, must not pick an option."""
        if event.text() and event.modifiers() == Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling the panel must not change what passes under the pointer.


class Tick(QCheckBox):
    committed = Signal()

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.clicked.connect(self.committed)

    def display(self, value: bool) -> None:
        self.setChecked(value)

    def value(self) -> bool:
        return self.isChecked()


class Slider(QSlider):
    """A slider over a list of values. During a drag it emits `dragged`, for a preview."""

    committed = Signal()
    dragged = Signal()

    def __init__(self, values: Sequence[float]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._values = values
        self.setMaximum(len(values) - 1)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.sliderReleased.connect(self.committed)
        self.actionTriggered.connect(self._report)

    def _report(self) -> None:
        (self.dragged if self.isSliderDown() else self.committed).emit()

    def display(self, value: float) -> None:
        if not self.isSliderDown():
            self.setValue(min(bisect_left(self._values, value), self.maximum()))

    def value(self) -> Any:
        return self._values[self.sliderPosition()]

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Ticks(QWidget):
    """Check boxes for several keys, each with its name and a line that explains it."""

    committed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._column = vbox(on=self, spacing=1)
        self._ticks: dict[str, Tick] = {}

    def offer(self, options: Mapping[str, tuple[str, str]]) -> None:
        """The keys stay those of the first call, and only their names change."""
        for key, (name, about) in options.items():
            if key not in self._ticks:
                tick = self._ticks[key] = Tick(name)
                tick.setAccessibleDescription(about)
                self.setFocusProxy(self.focusProxy() or tick)
                tick.committed.connect(self.committed)
                self._column.addWidget(tick)
                tick.show()  # Qt would wait for the event loop, and a search could not find it.
                self._column.addWidget(note := FittedNote(about, role="about"))
                note.setContentsMargins(_TICK_WIDTH, 0, 0, 4)
            self._ticks[key].setText(name)
            self._ticks[key].setObjectName(name)

    def display(self, value: Sequence[str]) -> None:
        for name, tick in self._ticks.items():
            tick.display(name in value)

    def value(self) -> tuple[str, ...]:
        return tuple(name for name, tick in self._ticks.items() if tick.value())


Field = TextField | Choice | Tick | Slider | Paragraphs | Ticks
