"""The display of a version space: its vote, its cards, and its fall under the proof's envelope."""

from collections.abc import Iterator

import numpy as np

from engine import words
from engine.hypotheses.version_space import VersionSpace
from engine.language import message, say, say_n
from engine.lesson.schema import Scene
from engine.online.learners.halving import Halving
from engine.online.learners.survivors import ShownWithSurvivors
from engine.online.trace import Trace
from engine.progress import Progress
from engine.results.runs import trace_of
from engine.words import sentences
from gui.frames.geometry import Rect
from gui.frames.parts import Figure, Part
from gui.show.steps import Step
from gui.views.online import curves
from gui.views.online.displays.votes import VoteDisplay
from gui.views.online.drawings import Drawing, VoterDrawing
from gui.views.online.moment import Moment
from gui.views.online.phrases import mistakes_counted, so_far
from gui.views.online.steps import Pacing


def _remain(survivors: int) -> str:
    # Translators: a clause about the hypotheses, which ends the sentences that have {remain}.
    return say_n("{n} remains", "{n} remain", survivors)


def _elimination(eliminated: int, blame: str | None, **fields: str) -> str:
    """`blame` is the sentence on a mistake, if there was one."""
    if blame is None and eliminated == 2:
        return say("No mistake, yet both that said {label} are eliminated: {remain}.", **fields)
    if blame is None:
        return say_n(
            "No mistake, yet the one that said {label} is eliminated: {remain}.",
            "No mistake, yet all {n} that said {label} are eliminated: {remain}.",
            eliminated,
            **fields,
        )
    if eliminated == 2:
        return sentences(
            blame, say("Both that said {label} are eliminated, and {remain}.", **fields)
        )
    leaving = say_n(
        "The one that said {label} is eliminated, and {remain}.",
        "All {n} that said {label} are eliminated, and {remain}.",
        eliminated,
        **fields,
    )
    return sentences(blame, leaving)


class SurvivorDisplay(VoteDisplay):
    phase_names = (
        message("Point"),
        message("Vote"),
        message("Predict"),
        message("Label"),
        message("Eliminate"),
    )
    learner: ShownWithSurvivors

    def __init__(self, scene: Scene, trace: Trace) -> None:
        super().__init__(scene, trace)
        self._last_change = np.searchsorted(-trace.survivors_after, -trace.survivors_after)
        self._latest = 0, trace.hypotheses

    def pacing(self) -> Pacing:
        return Pacing(lambda t: not self.trace.rounds[t].eliminated)

    def drawing(self, t: int, step: Step | None = None) -> Drawing:
        return self._drawn(int(self._last_change[t]))

    def _draw(self, t: int) -> Drawing:
        return VoterDrawing(self.scene, self._survivors(t), self.learner.tie_label())

    def _survivors(self, t: int) -> VersionSpace:
        """The version space after t rounds. One step from the last that was drawn is quickest."""
        trace, (then, voters) = self.trace, self._latest
        if t and then == self._last_change[t - 1]:
            played = trace.rounds[t - 1]
            voters = voters.after(played.question.point.cell, played.label)
        else:
            voters = trace.version_space_after(t)
        self._latest = t, voters
        return voters

    def voter_count(self, t: int) -> int:
        return int(self.trace.survivors_after[t])

    def _vote_title(self) -> str:
        return self.learner.vote_title

    def _is_worth_charting(self, t: int) -> bool:
        has_halved = 2 * self.voter_count(t) <= self.trace.hypotheses.size
        return has_halved or super()._is_worth_charting(t)

    def chart(self, moment: Moment, area: Rect) -> Iterator[Part]:
        return curves.survivors(moment, self.learner, area)

    def figures(self, moment: Moment) -> tuple[Figure, ...]:
        meaning = say_n("survivor", "survivors", moment.survivors)
        survivors = Figure(words.count(moment.survivors), meaning)
        return super().figures(moment) + (survivors,) * (not moment.is_opaque)

    def _bound_meaning(self) -> str:
        return say("at most, ever")

    def _bound_formula(self, moment: Moment) -> tuple[str, int]:
        value = words.at_most(self.learner.mistake_bound(self.trace, moment.labelled) or 0)
        return (
            f"{self.learner.bound_tex(self.trace.hypotheses.size)} = {words.tex_number(value)}",
            25,
        )

    def opening(self, moment: Moment) -> str:
        hypotheses = self.scene.hypotheses.counted(moment.survivors)
        start = say("{hypotheses}, and none ruled out yet.", hypotheses=hypotheses)
        return sentences(start, self.learner.describe())

    def vote(self, moment: Moment) -> str:
        votes, names, voters = moment.question.votes, self.scene.names, moment.survivors
        if voters == 0:
            return say("Nobody is left to vote.")
        if 0 in votes:
            label = names.of(votes.positive > 0)
            if voters == 2:
                return say("Both survivors say {label}.", label=label)
            return say_n(
                "One hypothesis is left to vote. It says {label}.",
                "All {n} survivors say {label}.",
                voters,
                label=label,
            )
        if voters > 1000:
            return say_n(
                "The {n} survivor votes: {share} say {label}.",
                "All {n} survivors vote: {share} say {label}.",
                voters,
                share=words.share(votes.positive, voters),
                label=names.of(1),
            )
        ones, zeros = (
            say_n("{n} says {label}", "{n} say {label}", votes[side], label=names.of(side))
            for side in (1, 0)
        )
        if voters == 2:
            # Translators: {ones} and {zeros} are clauses such as "3 say rain".
            return say("Both survivors vote: {ones}, {zeros}.", ones=ones, zeros=zeros)
        return say_n(
            "The {n} survivor votes: {ones}, {zeros}.",
            "All {n} survivors vote: {ones}, {zeros}.",
            voters,
            ones=ones,
            zeros=zeros,
        )

    def prediction(self, moment: Moment) -> str:
        if moment.survivors or self.learner.is_played_live:
            return super().prediction(moment)
        label = self.scene.names.of(0)
        return say("With nobody left to follow, the learner guesses {label}.", label=label)

    def update(self, moment: Moment) -> str:
        played, goal = self.trace.rounds[moment.t], self.scene.goal
        if not played.survivors:
            return say(
                "{score}. No hypothesis fits, and the adversary goes on all the same.",
                score=moment.score,
            )
        if goal and played.mistake and moment.mistakes == goal:
            return say_n(
                "Goal reached: {n} mistake forced, and a hypothesis still fits.",
                "Goal reached: {n} mistakes forced, and a hypothesis still fits.",
                goal,
            )
        remain = _remain(played.survivors)
        if not played.eliminated:
            return say("Nobody was wrong, so nobody is eliminated: {remain}.", remain=remain)
        blame = self.learner.blame(played.eliminated, played.survivors) if played.mistake else None
        wrong = self.scene.names.of(1 - played.label)
        return _elimination(played.eliminated, blame, label=wrong, remain=remain)

    def skimmed(self, moment: Moment) -> str:
        if not moment.survivors:
            return sentences(say("the adversary contradicts every guess."), so_far(moment.mistakes))
        has_dropped = moment.survivors < self.trace.survivors_after[moment.step.first_round]
        if self.scene.stride > 1 or has_dropped:
            return say_n(
                "{mistakes} so far, and {n} survivor.",
                "{mistakes} so far, and {n} survivors.",
                moment.survivors,
                mistakes=mistakes_counted(moment.mistakes),
            )
        remain = _remain(moment.survivors)
        return say("every survivor is right, so nothing changes. {remain}.", remain=remain)

    def realized(self, moment: Moment) -> str:
        if moment.survivors == 1:
            return say("The hidden h* is the only survivor: it has been identified.")
        return say_n(
            "The hidden h* is one of {n} survivor: {mistakes}, yet not identified.",
            "The hidden h* is one of {n} survivors: {mistakes}, yet not identified.",
            moment.survivors,
            mistakes=mistakes_counted(moment.mistakes),
        )


class AudienceDisplay(SurvivorDisplay):
    """The audience has no bound, so Halving's mistakes stand beside its own."""

    def prepare(self, progress: Progress) -> None:
        self._rival = trace_of(self.scene, progress, Halving(kind="halving"))

    def _yardstick(self, moment: Moment) -> Figure:
        mistakes = self._rival.mistakes_after[min(moment.labelled, len(self._rival.rounds))]
        return Figure(words.count(int(mistakes)), say("by Halving"))
