"""The steps of a scene, and the places among them."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from engine.setups.view import View


class Anchor(NamedTuple):
    """A place in a show that keeps its meaning when an edit adds or drops steps."""

    round: int
    # A question stands between two whole phases.
    phase: float


class Step(NamedTuple):
    anchor: Anchor
    name: str
    # Seconds at normal speed: of movement, and of standing still after it.
    motion: float
    hold: float
    # A skimming step begins at an earlier round than its anchor's.
    first_round: int
    mistake: bool = False
    # Playing stops here, for the audience to answer.
    pauses: bool = False
    # It takes many trials, and so a brief show leaves it out.
    slow: bool = False

    @property
    def rounds(self) -> int:
        return self.anchor.round + 1 - self.first_round

    def rounds_skimmed(self, progress: float) -> int:
        """How many rounds of the run have been played, on the way through a skimming step."""
        return self.first_round + max(1, round(progress * self.rounds))


class Insertion(NamedTuple):
    """Where new points go in the list, and where the playhead is without and with them."""

    place: int
    before: Anchor
    start: Anchor
    end: Anchor


def anchor_of(view: View, name: str) -> Anchor:
    """That of a step in a view without rounds."""
    return Anchor(view.steps.index(name), 0)


def locate(steps: Sequence[Step], anchor: Anchor) -> int:
    """The step at an anchor; if there is none, never a step of a later round."""
    index = bisect_left(steps, anchor, key=lambda step: step.anchor)
    if index == len(steps) or steps[index].first_round > anchor.round:
        index -= 1
    return max(index, 0)
