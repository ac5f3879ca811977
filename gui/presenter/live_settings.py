"""The settings of a sample that the lecturer can change live."""

from collections.abc import Callable
from typing import NamedTuple

from engine import edits
from engine.lesson.schema import Scene
from engine.model import LessonError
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
            session.refuse(LessonError(unavailable.reason(scene, self.shortcut)))
        elif value >= self.values[-1] if direction > 0 else value <= self.values[0]:
            session.refuse(LessonError(unavailable.at_its_limit(scene)))
        else:
            index = self.nearest_index(value) + direction * self.stride
            session.edit(f"change the {self.key}", self.set_to(index))


_SIZES = (*range(20), *range(20, 50, 2), *range(50, 100, 5), *range(100, 300, 20))
SIZE = LiveSetting(
    "Sample size", "size", "+", (*_SIZES, *range(300, 1001, 50)), 5, "m = {:,}".format
)
BIAS = LiveSetting("Bias", "bias", "[", tuple(n / 20 for n in range(21)), 2, "bias {:.0%}".format)
