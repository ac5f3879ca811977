"""A run at one position. Its properties give what the audience has been shown by then."""

from collections.abc import Collection
from dataclasses import dataclass

from engine.hypotheses.hypothesis import Hypothesis
from engine.language import say, say_n
from engine.lesson.schema import Scene
from engine.online.record import Question
from engine.online.trace import Trace
from gui.frames.layout import WIDESCREEN, Layout
from gui.show.rounds import OPENING, REVEAL, SKIM, STUDY_ROUND
from gui.show.steps import Step
from gui.views.online.phrases import mistakes_counted
from gui.views.online.steps import Phase, hides_learner


@dataclass(frozen=True)
class Moment:
    scene: Scene
    trace: Trace
    step: Step
    progress: float
    hidden: Collection[str] = ()
    # The round that the step before this one finished, while the stage still moves on from it.
    just_finished: int | None = None
    layout: Layout = WIDESCREEN

    @property
    def is_closing(self) -> bool:
        return self.step.anchor == REVEAL.anchor

    @property
    def study(self) -> str | None:
        """The name of the step, if it studies the finished run."""
        return self.step.name if self.step.anchor.round == STUDY_ROUND else None

    @property
    def must_stay_realizable(self) -> bool:
        """Whether the audience is the adversary, with labels that some hypothesis must fit."""
        return bool(self.scene.goal) and not self.trace.learner.allows_any_label

    @property
    def phase(self) -> Phase | None:
        """The phase of the round, or None at the opening, while skimming, and at the end."""
        if self.step == OPENING or self.is_closing or self.study or self.step.name == SKIM:
            return None
        return Phase(int(self.step.anchor.phase))

    def has_reached(self, phase: Phase) -> bool:
        return self.phase is not None and self.phase >= phase

    def arrival(self, phase: Phase) -> float:
        """How far a phase has got: 0 before it, 1 after it."""
        return self.progress if self.phase == phase else float(self.has_reached(phase))

    @property
    def t(self) -> int:
        """The round in play, from 0; between rounds, the number of rounds played."""
        if self.step.name == SKIM:
            return self.step.rounds_skimmed(self.progress)
        return min(max(self.step.anchor.round, 0), len(self.trace.rounds))

    @property
    def labelled(self) -> int:
        """How many labels have been shown."""
        return self.t + self.has_reached(Phase.LABEL)

    @property
    def settled(self) -> int:
        """How many rounds have done their eliminating."""
        return self.t + self.has_reached(Phase.ELIMINATE)

    @property
    def question(self) -> Question:
        return self.trace.question(self.t)

    @property
    def label(self) -> int | None:
        return self.trace.rounds[self.t].label if self.has_reached(Phase.LABEL) else None

    @property
    def mistaken(self) -> bool:
        return self.has_reached(Phase.LABEL) and self.trace.rounds[self.t].mistake

    @property
    def mistakes(self) -> int:
        return int(self.trace.mistakes_after[self.labelled])

    @property
    def score(self) -> str:
        mistakes = mistakes_counted(self.mistakes)
        # Translators: {mistakes} is a number with its noun, such as "3 mistakes".
        return say_n(
            "{mistakes} in {n} round", "{mistakes} in {n} rounds", self.labelled, mistakes=mistakes
        )

    @property
    def tally(self) -> str:
        """The score as a sentence."""
        # Translators: {score} is such as "3 mistakes in 8 rounds".
        return say("That makes {score}.", score=self.score)

    @property
    def survivors(self) -> int:
        return int(self.trace.survivors_after[self.settled])

    @property
    def bound(self) -> float | None:
        """The guarantee so far. A contradicting label withdraws it before the elimination."""
        return self.trace.bound_after(self.labelled)

    @property
    def best_mistakes(self) -> int:
        return int(self.trace.best_after[self.labelled])

    @property
    def claimed(self) -> Hypothesis | None:
        """The survivor that a realizable adversary names as h* at the end."""
        claims = self.is_closing and self.trace.strategy not in (None, "free")
        return self.trace.last_survivors.smallest() if claims else None

    @property
    def contradicted(self) -> bool:
        return bool(self.trace.conflict) and self.survivors == 0 and not self.is_closing

    @property
    def hides_learner(self) -> bool:
        return hides_learner(self.scene)

    @property
    def is_poll(self) -> bool:
        """Whether the unlabelled points that end the run are put to the vote together."""
        return self.phase is not None and self.t == len(self.trace.rounds) and self.hides_learner

    @property
    def is_opaque(self) -> bool:
        """Whether the stage hides how the learner decides, as it does without the vote."""
        return "vote" in self.hidden and not (
            self.trace.learner.is_played_live or self.hides_learner
        )
