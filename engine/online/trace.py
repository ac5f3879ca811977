"""Playing a learner against a source of labels, with the votes of a class in each round."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise, takewhile

import numpy as np

from engine.hypotheses.version_space import VersionSpace
from engine.online.learners.contract import Learner
from engine.online.protocol import turns
from engine.online.record import Question, Record, Round
from engine.online.sources import Classification, Scripted, Source
from engine.online.state import Prediction, RebuiltState
from engine.progress import Progress, no_progress


@dataclass(frozen=True, eq=False, kw_only=True)
class Trace(Record):
    """The record of a run, with the learner that played it and so with its bound."""

    learner: Learner

    @property
    def bound(self) -> float | None:
        return self.bound_after(len(self.rounds))

    def bound_after(self, t: int) -> float | None:
        """The learner's guarantee for the first t rounds, unless its assumption is broken."""
        guarantee = self.learner.guarantee
        if guarantee is None or (guarantee.in_expectation and self.labels_see_predictions):
            return None
        if self.game.is_one_sided and not guarantee.allows_hidden_labels:
            return None
        if guarantee.realizable and (self.strategy == "free" or t > self.realizable_rounds):
            return None
        return self.learner.mistake_bound(self, t)

    @cached_property
    def realizable_rounds(self) -> int:
        """How many first rounds some hypothesis fits, with the labels that were hidden.

        For a learner that restarts, each change of the truth allows another hypothesis.
        """
        if not (self.game.is_one_sided or self.learner.restarts):
            return int((self.survivors_after > 0).sum()) - 1

        def is_contradictory(first: int, last: int) -> bool:
            rounds = slice(first, last + 1)
            return not self.hypotheses.agreeing_with(self.cells[rounds], self.labels[rounds]).size

        count = len(self.rounds)
        changes = self.game.source.changes if self.learner.restarts else ()
        for first, stop in pairwise([0, *(t for t in changes if t < count), count]):
            if is_contradictory(first, stop - 1):
                key = partial(is_contradictory, first)
                return first + bisect_left(range(first, stop), True, key=key)
        return count


def play(
    H: VersionSpace,
    learner: Learner,
    source: Source,
    seed: int = 0,
    progress: Progress = no_progress,
    earlier: Trace | None = None,
    is_one_sided: bool = False,
) -> Trace:
    """Records a run. The votes of H only observe it, so they are there whatever the learner keeps.

    `earlier` is a run of the same class, learner, seed and feedback, whose rounds may be reused.
    """
    start = state = learner.start(H, progress).for_horizon(source.rounds)
    game, V, rounds, waiting = Classification(source, is_one_sided), H, list[Round](), None
    is_reusable = earlier is not None and earlier.start.horizon == start.horizon
    if isinstance(source, Scripted) and (
        quicker := learner.start_on_script(start, H, source, progress)
    ):
        state = quicker
    elif earlier and is_reusable and (t := _rounds_in_common(earlier, source)):
        rounds, state = list(earlier.rounds[:t]), earlier.state_after(t)
        V = earlier.version_space_after(t)
    stops_when_empty = learner.needs_survivors and source.strategy != "free"
    keeps_states = not isinstance(start, RebuiltState)
    for x, decision, outcome, after in turns(state, game, seed, range(len(rounds), source.rounds)):
        progress(len(rounds) / source.rounds)
        assert decision is None or isinstance(decision, Prediction)
        question = Question(x, V.votes(x.cell), decision)
        if outcome is None:
            waiting = question
            break
        if outcome.feedback is not None:
            V = V.after(x.cell, outcome.feedback)
        restarts = False
        if not V.size and learner.restarts:
            V = H.after(x.cell, outcome.event)
            restarts = V.size > 0
        kept = after if keeps_states else None
        rounds.append(Round(question, outcome, after.best_mistakes, kept, V.size, restarts))
        if V.size == 0 and stops_when_empty:
            break
    planned = source.planned(len(rounds), waiting is not None)
    trace = Trace(H, game, start, planned, tuple(rounds), waiting, learner=learner)
    if V.size == 0 and stops_when_empty:
        return replace(trace, conflict=_minimal_conflict(trace, progress))
    return trace


def _rounds_in_common(earlier: Trace, source: Source) -> int:
    if not isinstance(source, Scripted):
        return 0
    # The round of a contradiction is played again, so that it stops the run.
    reusable = earlier.rounds[:-1] if earlier.conflict else earlier.rounds
    both = zip(reusable, source.instances, source.labels, strict=False)
    same = (old.question.point == point and old.label == label for old, point, label in both)
    return sum(takewhile(bool, same))


def _minimal_conflict(run: Record, progress: Progress) -> tuple[int, ...]:
    """Rounds that no hypothesis fits, although one fits as soon as any of them is dropped.

    The shortest run of first rounds that contradicts the culprits found so far must end in another
    culprit. Rounds that eliminated nobody follow from earlier ones, and need no trial.
    """
    suspects = run.drops - 1
    culprits = [int(suspects[-1])]

    def contradictory(first: int) -> bool:
        progress(1.0)
        rounds = np.append(suspects[:first], culprits)
        return run.hypotheses.agreeing_with(run.cells[rounds], run.labels[rounds]).size == 0

    remaining = len(suspects) - 1
    while remaining:
        # Where every point is needed, this test saves a whole bisection for each.
        if contradictory(remaining - 1):
            remaining = bisect_left(range(remaining), True, key=contradictory)
        if remaining:
            remaining -= 1
            culprits.append(int(suspects[remaining]))
    return tuple(sorted(culprits))
