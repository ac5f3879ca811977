"""The source that plays the same points again and again."""

from engine.model import MAX_POINTS, LessonError
from engine.online.sources import Scripted, Source
from engine.online.state import Instance, LearnerState
from engine.space import Cell


class Passes(Source):
    """It finishes after a pass without a mistake, or after the most passes."""

    def __init__(self, script: Scripted, passes: int) -> None:
        self._script, self._length = script, script.rounds
        self.rounds = script.rounds * passes
        self._last_mistake = -1

    def planned(self, played: int, waiting: bool) -> int:
        """The passes that were begun."""
        return -(-max(played + waiting, 1) // self._length) * self._length if self._length else 0

    def instance(self, t: int, learner: LearnerState) -> Instance | None:
        if t % self._length == 0 and self._last_mistake < t - self._length:
            return None
        if t == MAX_POINTS:
            raise LessonError(
                f"A run has at most {MAX_POINTS:,} rounds, and this one still makes mistakes then. "
                f"Set Passes to {MAX_POINTS // self._length:,} or fewer."
            )
        return self._script.instances[t % self._length]

    def label(self, t: int, x: Cell, prediction: int) -> int | None:
        y = self._script.labels[t % self._length]
        if y != prediction:
            self._last_mistake = t
        return y
