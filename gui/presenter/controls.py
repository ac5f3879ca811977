"""The presenter's buttons, and the settings of a sample that keys and sliders change live."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from engine import edits
from engine.lesson.schema import Scene
from gui.panels.widgets.buttons import button
from gui.panels.widgets.layouts import hbox, vbox
from gui.panels.widgets.what_ifs import JumpingSlider
from gui.state.session import Change, Session
from gui.views import unavailable


class LiveSetting(NamedTuple):
    name: str
    key: str
    # One of the two keys that nudge it.
    shortcut: str
    values: tuple[float, ...]
    # How many values one press of a key moves.
    stride: int
    label: Callable[[float], str]

    def value(self, scene: Scene) -> float | None:
        """None where the scene has no such setting."""
        if not scene.traits.fits_sample:
            return None
        return (
            edits.drawn_size(scene) if self.key == "size" else getattr(scene.sample, self.key, None)
        )

    def nearest_index(self, value: float) -> int:
        return min(range(len(self.values)), key=lambda index: abs(self.values[index] - value))

    def set_to(self, index: int) -> Change:
        value = self.values[min(max(index, 0), len(self.values) - 1)]
        return lambda scene: scene.revised(sample=scene.sample.revised(**{self.key: value}))

    def nudge(self, session: Session, direction: int) -> None:
        scene = session.scene
        if (value := self.value(scene)) is None:
            session.refuse(unavailable.reason(scene, self.shortcut))
        elif value >= self.values[-1] if direction > 0 else value <= self.values[0]:
            session.refuse(unavailable.at_its_limit(scene))
        else:
            index = self.nearest_index(value) + direction * self.stride
            session.edit(f"change the {self.key}", self.set_to(index))


_SIZES = (*range(20), *range(20, 50, 2), *range(50, 100, 5), *range(100, 300, 20))
SIZE = LiveSetting(
    "Sample size", "size", "+", (*_SIZES, *range(300, 1001, 50)), 5, "m = {:,}".format
)
BIAS = LiveSetting("Bias", "bias", "[", tuple(n / 20 for n in range(21)), 2, "bias {:.0%}".format)


class _LiveSlider(QWidget):
    def __init__(self, setting: LiveSetting, session: Session) -> None:
        super().__init__()
        self._setting, self._session = setting, session
        self._label = QLabel()
        self.has_room = True
        self.slider = slider = JumpingSlider(Qt.Orientation.Horizontal)
        slider.setAccessibleName(setting.name)
        slider.setMaximum(len(setting.values) - 1)
        slider.setMinimumWidth(60)
        slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        slider.sliderMoved.connect(self._preview)
        slider.sliderReleased.connect(self._commit)
        slider.actionTriggered.connect(self._commit)
        vbox(self._label, slider, on=self, margins=(6, 0, 8, 0), spacing=0)
        session.scene_changed.connect(self.follow)
        session.document.changed.connect(self._abort_drag)

    def follow(self) -> None:
        value = self._setting.value(self._session.scene)
        self.setVisible(self.has_room and value is not None)
        if value is not None:
            self._label.setText(self._setting.label(value))
            if not self.slider.isSliderDown():
                self.slider.setValue(self._setting.nearest_index(value))

    def _preview(self, index: int) -> None:
        self._session.preview(self._setting.set_to(index))

    def _commit(self) -> None:
        if not self.slider.isSliderDown():
            change = self._setting.set_to(self.slider.sliderPosition())
            self._session.edit(f"change the {self._setting.key}", change)

    def _abort_drag(self) -> None:
        """Ends a drag without applying it, when a key has changed the scene meanwhile."""
        self.slider.abort()
        self.follow()


class LiveControls(QFrame):
    """A row of sliders and buttons, or if it is `upright` a column of buttons alone."""

    def __init__(self, session: Session, actions: Sequence[QAction], upright: bool = False) -> None:
        super().__init__()
        self.setCursor(Qt.CursorShape.ArrowCursor)
        # A click that misses a button must not land on the stage underneath.
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        layout = (
            vbox(on=self, spacing=1) if upright else hbox(on=self, margins=(6, 5, 6, 5), spacing=1)
        )
        self._sliders = [] if upright else [_LiveSlider(each, session) for each in (SIZE, BIAS)]
        for slider in self._sliders:
            layout.addWidget(slider, 1)
            slider.follow()
        layout.addStretch()
        self._buttons = [button(action, 24) for action in actions]
        for made in self._buttons:
            layout.addWidget(made)
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            made.defaultAction().visibleChanged.connect(self._follow_actions)

    def set_icon_size(self, size: int) -> None:
        for made in self._buttons:
            made.setIconSize(QSize(size, size))

    def set_has_sliders(self, has_room: bool) -> None:
        for slider in self._sliders:
            slider.has_room = has_room
            slider.follow()

    def _follow_actions(self) -> None:
        for made in self._buttons:
            made.setVisible(made.defaultAction().isVisible())
