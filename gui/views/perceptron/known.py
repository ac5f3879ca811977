"""What the audience knows of the Perceptron's runs, and where the run on stage has come to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.arrays import Ints
from engine.batch.sampling import Sample
from engine.topics.perceptron.result import Played
from gui.frames.motion import eased
from gui.show.slide import Moment

# These replay the run, update by update.
_REPLAYS = "run", "along", "length"


@dataclass(frozen=True)
class Known:
    # Every point of the scene, with −1 for no label, and those that play.
    points: Sample
    playing: Ints
    # The scene's own run: first without its margin, and then with it.
    run: Played | None
    is_separable: bool | None
    with_margin: Played | None
    # From the widest margin to the scene's own, and the scene's run in several orders.
    narrowing: Sequence[Played] | None = None
    orders: Sequence[Played] | None = None


class OnStage(NamedTuple):
    # The runs that a step passes through, and how many of them it has come to.
    runs: Sequence[Played]
    reached: int
    # The mistakes so far in the last of those. Between two whole numbers, w is on its way.
    made: float

    @property
    def played(self) -> Played:
        return self.runs[self.reached - 1]


def on_stage(known: Known, at: Moment) -> OnStage | None:
    if not (own := known.with_margin or known.run):
        return None
    narrowing = known.narrowing or []
    of_step = {"wide": narrowing[:1], "narrow": narrowing, "orders": known.orders}
    runs = of_step.get(at.name) or [own]
    reached = min(int(at.progress * len(runs)) + 1, len(runs))
    made = float(runs[reached - 1].run.mistakes)
    if at.name in _REPLAYS:
        whole, rest = divmod(made * at.progress, 1)
        made = whole + eased(rest)
    return OnStage(runs, reached, made)
