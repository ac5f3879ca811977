"""What each argument of the view provides: a picture, evidence and a caption for its steps."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from engine.batch.sampling import Sample
from engine.progress import Progress
from engine.topics.pac.result import PacResult
from gui.frames.column import Block
from gui.frames.frame import Layer
from gui.frames.geometry import Plane, Rect
from gui.frames.parts import Part
from gui.views.common.plane import Keys


class Moment(NamedTuple):
    name: str
    # A step may play several times.
    turn: int = 0
    progress: float = 1


class Drawing(NamedTuple):
    """What is on the plane, and its legend."""

    layers: Sequence[Part | Layer]
    keys: Keys


class Slide(NamedTuple):
    caption: str
    blocks: Sequence[Block]
    # The plane's content, or else a chart that takes the plane's place.
    drawing: Callable[[Plane], Drawing] | None = None
    chart: Callable[[Rect], Iterable[Part]] | None = None


class Argument(ABC):
    """One line of reasoning, which plays as a few of the view's steps."""

    # Its steps, each with the placeholders that it makes known.
    placeholders: ClassVar[Mapping[str, tuple[str, ...]]]

    def __init__(self, result: PacResult) -> None:
        self.result, self.scene = result, result.scene

    def turns(self, name: str) -> int:
        return 1

    def sample(self, moment: Moment) -> Sample:
        """The points that are on the plane."""
        return self.result.sample

    @abstractmethod
    def prepare(self, name: str, progress: Progress) -> None:
        """Works out all that a step needs, since frames must not compute."""

    @abstractmethod
    def slide(self, moment: Moment) -> Slide: ...

    @abstractmethod
    def values(self, name: str) -> tuple[str, ...]:
        """The values of a step's placeholders, in their order."""
