"""The display of weights: the weighted vote, and the mistakes against the best hypothesis's."""

import math
from collections.abc import Iterator

from engine import words
from engine.language import message, say, say_n
from engine.online.learners.randomized_majority import RandomizedLearner
from engine.online.learners.weighted_majority import WeightedLearner
from engine.topics.online.weighted_votes import is_slow, weighted_vote
from engine.words import sentences
from gui.frames.geometry import Rect
from gui.frames.parts import Figure, Ink, Part
from gui.show.rounds import SKIM, end_of
from gui.show.slides import SlowPicture
from gui.show.steps import Step
from gui.views.online import curves
from gui.views.online.displays.votes import VoteDisplay
from gui.views.online.drawings import Drawing, WeightDrawing
from gui.views.online.moment import Moment
from gui.views.online.steps import Pacing

_MAPS_A_STEP = 6


def _leap(step: Step) -> int:
    """A weighted map takes a frame's time or more, so a skim redraws it only every few rounds."""
    return math.ceil(step.rounds / _MAPS_A_STEP)


class WeightDisplay(VoteDisplay):
    phase_names = (
        message("Point"),
        message("Vote"),
        message("Predict"),
        message("Label"),
        message("Reweigh"),
    )
    formula_height = 62
    learner: WeightedLearner

    def pacing(self) -> Pacing:
        # Every round changes the weights, so a long run shows only its first in full.
        return Pacing(lambda t: t > 0, lambda quiet: 4)

    def facts(self) -> list[str]:
        return [f"β = {words.number(self.learner.beta)}"]

    def results(self, moment: Moment) -> dict[str, str]:
        results = {"best_mistakes": words.count(moment.best_mistakes)}
        if isinstance(self.learner, RandomizedLearner):
            expected = self.trace.expected_after[moment.labelled]
            results["expected_mistakes"] = words.decimal(expected, ",.1f")
        return results

    def drawing(self, t: int, step: Step | None = None) -> Drawing:
        if step and t <= step.anchor.round:
            t -= (t - step.first_round) % _leap(step)
        return self._drawn(t)

    def _draw(self, t: int) -> Drawing:
        return WeightDrawing(self.scene, self.trace.hypotheses, weighted_vote(self.trace, t))

    def drawings(self, moment: Moment) -> tuple[Drawing, Drawing]:
        before, now = super().drawings(moment)
        if moment.is_closing and isinstance(now, WeightDrawing):
            before = now = now.beside_truth
        return before, now

    def slow_pictures(self, step: Step) -> Iterator[SlowPicture]:
        if not is_slow(self.trace):
            return
        t = min(max(step.anchor.round, 0), len(self.trace.rounds))
        later = min(step.anchor.round + 1, len(self.trace.rounds))
        drawn = [later, t] if step.anchor == end_of(t) else [t]
        if step.name == SKIM:
            drawn = [later, *range(step.first_round, later, _leap(step))]
        yield from (SlowPicture(self._draw_ahead, each) for each in drawn)

    def _draw_ahead(self, t: int) -> object:
        return weighted_vote(self.trace, t)

    def chart(self, moment: Moment, area: Rect) -> Iterator[Part]:
        return curves.mistakes(moment, area, with_best=True)

    def figures(self, moment: Moment) -> tuple[Figure, ...]:
        regret = words.signed(moment.mistakes - moment.best_mistakes)
        best = Figure(words.count(moment.best_mistakes), say("best in hindsight, k"), Ink.CHOSEN)
        return self._mistakes(moment), best, Figure(regret, say("regret"))

    def opening(self, moment: Moment) -> str:
        hypotheses = self.scene.hypotheses.counted(moment.survivors)
        start = say("{hypotheses}, all of one weight.", hypotheses=hypotheses)
        return sentences(start, self.learner.describe())

    def vote(self, moment: Moment) -> str:
        assert moment.question.shares
        share, label = words.percent(moment.question.shares.positive), self.scene.names.of(1)
        return say("Each votes with its weight: {share} says {label}.", share=share, label=label)

    def update(self, moment: Moment) -> str:
        return say(
            "Nobody is eliminated: all that said {label} have their weight multiplied by {beta}.",
            label=self.scene.names.of(1 - self.trace.rounds[moment.t].label),
            beta=words.number(self.learner.beta),
        )

    def skimmed(self, moment: Moment) -> str:
        return say_n(
            "{n} mistake so far, where the best hypothesis has {best}.",
            "{n} mistakes so far, where the best hypothesis has {best}.",
            moment.mistakes,
            best=moment.best_mistakes,
        )

    def realized(self, moment: Moment) -> str:
        return say("The hidden h* never erred, so no hypothesis is heavier.")
