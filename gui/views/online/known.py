"""A run as far as the audience has been shown it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from engine.arrays import Floats, Ints, Mask
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.version_space import VersionSpace, Votes
from engine.hypotheses.weights import Shares
from engine.lesson.schema import Scene
from engine.online.learners.contract import Learner
from engine.online.learners.hedge import Hedge
from engine.online.record import Round
from engine.online.sources import Strategy
from engine.online.state import Instance, LearnerState, Prediction
from engine.online.trace import Trace
from engine.setups.plane import Point
from engine.topics.online.regret import Studies
from gui.frames.points import ShownSample
from gui.views.online.drawings import Drawing

NO_STUDIES = Studies()


@dataclass(frozen=True, kw_only=True, eq=False)
class Run:
    """Its arrays end with the last label that has been shown, and its functions refuse more."""

    scene: Scene
    learner: Learner
    hypotheses: VersionSpace
    strategy: Strategy | None
    labels_see_predictions: bool
    planned_rounds: int
    # How many points it has, each counted once however many passes it makes.
    point_count: int
    # Whether a search of all orders has shown that none causes more mistakes.
    is_hardest: bool

    # The round in play, from 0. Between rounds, the number of rounds played.
    t: int
    # How many labels have been shown, and how many rounds have done their eliminating.
    labelled: int
    settled: int
    # The round that a skimming step began with.
    first_skimmed: int

    # By the number of rounds. A display may add counts of its own, such as "best".
    mistakes_after: Ints
    misses_after: Ints
    survivors_after: Ints
    counts: Mapping[str, Ints | Floats]
    bound_after: Callable[[int], float | None]
    state_after: Callable[[int], LearnerState]
    drawing: Callable[[int], Drawing]
    # A round, from 0, whose label has been shown.
    played: Callable[[int], Round]
    # The numbers of rounds at which somebody was eliminated, up to the settled ones.
    drops: Ints
    # For each round, whether the learner was told its label.
    seen: Mask
    # The rounds, from 0, that brought another truth, and those that restarted the learner.
    changes: Sequence[int]
    restarts: Sequence[int]
    # The value of the guarantee, even if it is withdrawn, and a display's own values.
    guaranteed: float | None
    values: Mapping[str, Any]
    # The numbers of rounds of the two `drawings`.
    drawn: tuple[int, int]
    # The earlier rounds' points: x, y, label and whether it was a mistake.
    rows: Floats
    sample: ShownSample

    # Of the round in play, each from its phase on.
    phase: str | None = None
    point: Instance | None = None
    votes: Votes | None = None
    shares: Shares | None = None
    dimensions: tuple[int, int] | None = None
    prediction: Prediction | None = None
    label: int | None = None
    # Whether the run goes no further until the audience calls the prediction or the label.
    is_waiting: bool = False
    # The unlabelled points that end the run, by their letters, if they are put to the vote.
    poll: Mapping[str, Point] | None = None
    # Whether the stage hides how the learner decides, as it does without the vote.
    is_opaque: bool = False

    # Once all the rounds are over: their record, and the name of the step that studies them.
    record: Trace | None = None
    study: str | None = None
    studies: Studies = NO_STUDIES
    is_closing: bool = False

    @property
    def drawings(self) -> tuple[Drawing, Drawing]:
        """The learner at the start of the round, and now."""
        return self.drawing(self.drawn[0]), self.drawing(self.drawn[1])

    @property
    def mistaken(self) -> bool:
        return self.label is not None and self.played(self.t).mistake

    @property
    def mistakes(self) -> int:
        return int(self.mistakes_after[-1])

    @property
    def misses(self) -> int:
        return int(self.misses_after[-1])

    @property
    def false_alarms(self) -> int:
        return self.mistakes - self.misses

    @property
    def labels_seen(self) -> int:
        return int(self.seen.sum())

    @property
    def is_label_hidden(self) -> bool:
        """Whether the audience has seen this round's label, and the learner has not."""
        return self.label is not None and not self.seen[self.t]

    @property
    def best_mistakes(self) -> int:
        return int(self.counts["best"][-1])

    @property
    def regret(self) -> int:
        return self.mistakes - self.best_mistakes

    @property
    def survivors(self) -> int:
        return int(self.survivors_after[self.settled])

    @property
    def bound(self) -> float | None:
        """The guarantee so far. A contradicting label withdraws it before the elimination."""
        return self.bound_after(self.labelled)

    @property
    def conflict(self) -> tuple[int, ...]:
        """The rounds that no hypothesis fits together, while they are marked."""
        return self.record.conflict if self.record and not self.is_closing else ()

    @property
    def claimed(self) -> Hypothesis | None:
        """The survivor that a realizable adversary names as h* at the end."""
        if self.record and self.is_closing and self.strategy not in (None, "free"):
            return self.record.last_survivors.smallest()
        return None

    @property
    def must_stay_realizable(self) -> bool:
        """Whether the audience is the adversary, with labels that some hypothesis must fit."""
        return bool(self.scene.goal) and not self.learner.allows_any_label

    @property
    def impossible_label(self) -> int | None:
        """The label that the audience may not call, since no survivor says it."""
        if self.must_stay_realizable and self.votes and 0 in self.votes:
            return self.votes.index(0)
        return None

    @property
    def doublings(self) -> list[int]:
        """The rounds, from 2 to the next one, in which Hedge's doubling makes the weights equal."""
        if not (isinstance(self.learner, Hedge) and self.learner.eta == "doubling"):
            return []
        return [1 << power for power in range(1, (self.settled + 1).bit_length())]

    def queries_among(self, t: int) -> int:
        """How many of the first t rounds are queries."""
        return max(t - len(self.scene.points_before_queries), 0) if self.scene.has_queries else 0

    def is_query(self, t: int) -> bool:
        return self.queries_among(t + 1) > 0
