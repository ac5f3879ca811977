"""The game of predicting labels: every label is told, and a mistake costs 1."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.hypotheses.version_space import VersionSpace
from engine.online.protocol import Environment, Outcome
from engine.online.sources import Source
from engine.online.state import Instance, LearnerState

# [prediction][label]
_OUTCOMES = [[Outcome(y, int(y != prediction), y) for y in (0, 1)] for prediction in (0, 1)]


@dataclass(frozen=True)
class Classification(Environment[Instance, LearnerState]):
    H: VersionSpace
    source: Source

    def context(self, t: int, policy: LearnerState) -> Instance | None:
        return self.source.instance(t, policy)

    def respond(self, t: int, context: Instance, action: int) -> Outcome | None:
        y = self.source.label(t, context.cell, action)
        return None if y is None else _OUTCOMES[action][y]

    def comparator(self, played: Iterable[tuple[Instance, Outcome]]) -> Iterator[int]:
        """The mistakes of the best hypothesis in hindsight."""
        weights = self.H.weights(0)
        for point, outcome in played:
            weights = weights.after(point.cell, outcome.event)
            yield weights.fewest_errors
