"""The display of the Perceptron: its three weights, and its mistakes under (R/γ)²."""

import math
from collections.abc import Iterator
from functools import partial

from engine import words
from engine.language import message, say, say_in, say_n
from engine.online.learners.perceptron import Margin, margins_of
from engine.words import sentences
from gui.frames import scales
from gui.frames.column import ROOMY, Block, column_width
from gui.frames.frame import Layer
from gui.frames.geometry import Plane, Rect
from gui.frames.layout import Layout
from gui.frames.marks import Series
from gui.frames.parts import Figure, Formula, Ink, Key, Legend, Part
from gui.frames.plots import Chart
from gui.frames.titles import TITLE
from gui.show.rounds import SKIM
from gui.views.common.placeholders import NO_VALUE
from gui.views.online import curves
from gui.views.online.displays import vectors
from gui.views.online.displays.predictions import Display
from gui.views.online.displays.vector_table import (
    HEIGHT,
    in_brackets,
    in_short,
    table,
    weights_after,
)
from gui.views.online.drawings import Drawing
from gui.views.online.moment import Moment
from gui.views.online.phrases import mistakes_counted, so_far
from gui.views.online.steps import Pacing, Phase

# A long run shows this many updates in full, and skims the rest.
_UPDATES_IN_FULL = 8
# By the label, and by whether w is 0 before the update and after it.
_UPDATES = {
    (1, False, False): message("A mistake: z is added to w, and the line moves."),
    (0, False, False): message("A mistake: z is subtracted from w, and the line moves."),
    (1, True, False): message("A mistake: z is added to w, which gives the first weights."),
    (0, True, False): message("A mistake: z is subtracted from w, which gives the first weights."),
    (1, False, True): message("A mistake: z is added to w, which brings w back to 0."),
    (0, False, True): message("A mistake: z is subtracted from w, which brings w back to 0."),
}


class PerceptronDisplay(Display):
    phase_names = (
        message("Point"),
        message("Score"),
        message("Predict"),
        message("Label"),
        message("Update"),
    )

    def pacing(self) -> Pacing:
        rounds, mistakes = self.trace.rounds, self.trace.mistakes_after

        def is_quiet(t: int) -> bool:
            told = rounds[t].mistake and mistakes[t] < _UPDATES_IN_FULL
            return not (told or self._loses_the_separator(t))

        def stretches(quiet: range) -> int:
            return 1 if mistakes[quiet.start] == mistakes[quiet.stop] else 4

        closing = "Margin" if self.trace.bound is not None else "End"
        return Pacing(is_quiet, stretches, closing, update_seconds=1.4)

    def results(self, moment: Moment) -> dict[str, str]:
        margin = self._margin(moment)
        gamma, radius = (margin.gamma, margin.radius) if margin else (None, None)
        return {
            "weights": in_brackets(self.trace, weights_after(self.trace, moment.settled).w),
            "margin": words.decimal(gamma, ".3g") if gamma else say_in("margin", "none"),
            "radius": words.decimal(radius, ".3g") if radius else say_in("margin", "none"),
        }

    def _margin(self, moment: Moment) -> Margin | None:
        return margins_of(self.trace).after(moment.labelled)

    def _is_separable(self, t: int) -> bool:
        return bool(self.trace.survivors_after[t])

    def _loses_the_separator(self, t: int) -> bool:
        return self._is_separable(t) and not self._is_separable(t + 1)

    # The plane

    def plane_area(self, layout: Layout) -> Rect:
        """Only on a square is w drawn at right angles to its line."""
        return layout.square_plane

    def _draw(self, t: int) -> Drawing:
        return vectors.LineDrawing(self.scene, weights_after(self.trace, t))

    def _picture(self, moment: Moment, plane: Plane) -> vectors.VectorPicture:
        shows_margin = moment.is_closing and "bound" not in moment.hidden
        earlier = weights_after(
            self.trace, max(moment.t - 1, 0) if moment.phase == Phase.POINT else moment.t
        )
        return vectors.VectorPicture(
            moment,
            plane,
            (
                earlier,
                weights_after(self.trace, moment.t),
                weights_after(self.trace, moment.settled),
            ),
            self._margin(moment) if shows_margin else None,
        )

    def background(self, moment: Moment, plane: Plane) -> Iterator[Part | Layer]:
        return self._picture(moment, plane).background()

    def foreground(self, moment: Moment, plane: Plane) -> Iterator[Part | Layer]:
        return self._picture(moment, plane).arrows()

    def keys(self, moment: Moment) -> list[tuple[Key, str]]:
        plane = Plane(self.plane_area(moment.layout), self.scene.space)
        return self._picture(moment, plane).keys()

    # The column of evidence

    def blocks(self, moment: Moment) -> list[Block]:
        is_narrow = column_width(moment.layout) < ROOMY
        return [
            Block("vote-bar", HEIGHT, HEIGHT, partial(table, moment), is_subject=is_narrow),
            *super().blocks(moment),
        ]

    def _introduction(self, area: Rect) -> Iterator[Part]:
        yield from super()._introduction(area)
        yield Formula(area.inset(0, TITLE + 58, 0, 0), r"w \leftarrow w + (2 y_t - 1) \, z_t")

    def chart(self, moment: Moment, area: Rect) -> Iterator[Part]:
        """On a logarithmic scale, since the bound is often a hundred times the mistakes."""
        trace, last = self.trace, moment.labelled
        rounds = curves.sampled_rounds(last)
        mistakes = curves.stairs(rounds, trace.mistakes_after[rounds], last)
        series = [Series("line", mistakes, curves.MISTAKES)]
        keys = [(curves.MISTAKES, say("mistakes"))]
        highest = max(moment.mistakes, 10)
        if "bound" not in moment.hidden and len(bounds := curves.bound_curve(trace, last).array):
            ends = int(min(last + 1, margins_of(trace).valid.stop))
            series.append(
                Series("line", curves.stairs(bounds[:, 0], bounds[:, 1], ends), curves.BOUND)
            )
            keys.append((curves.BOUND, say("bound (R/γ)²")))
            highest = max(highest, math.ceil(bounds[-1, 1]))
        yield Legend(area.row(0, TITLE), tuple(keys))
        up = scales.counts(1, 10 ** math.ceil(math.log10(highest)), 4)
        across = curves.rounds_scale(trace.planned_rounds, last)
        yield Chart(area.inset(0, TITLE + 4, 0, 0), across, up, tuple(series))

    def figures(self, moment: Moment) -> tuple[Figure, ...]:
        if "bound" in moment.hidden:
            return super().figures(moment)
        if margin := self._margin(moment):
            bound = Figure(words.at_most(margin.bound), say("bound so far"))
            return (
                self._mistakes(moment),
                bound,
                Figure(words.decimal(margin.gamma, ".3g"), say("margin γ, rounded")),
            )
        cause = say("a bound needs both labels")
        if not self._is_separable(moment.labelled):
            cause = say("no line separates, so no bound")
        return self._mistakes(moment), Figure(NO_VALUE, cause, Ink.MUTED)

    def _formula(self, moment: Moment, area: Rect) -> Iterator[Part]:
        assert self.learner.guarantee
        margin, tex = self._margin(moment), self.learner.guarantee.tex
        if moment.phase in (Phase.POINT, Phase.VOTE, Phase.PREDICT):
            yield Formula(area, self.learner.rule_tex())
        elif moment.mistaken:
            yield Formula(area, rf"w \leftarrow w {'+' if moment.label else '-'} z_t")
        elif margin and not (moment.step.name == SKIM and moment.progress < 1):
            radius, gamma = (words.tex_decimal(x, ".5g") for x in (margin.radius, margin.gamma))
            yield Formula(area, rf"{tex} \approx ({radius} \,/\, {gamma})^2")
        else:
            withdrawn = not self._is_separable(moment.labelled)
            yield Formula(area, tex, ink=Ink.MUTED if withdrawn else Ink.TEXT, struck=withdrawn)

    # The captions

    def opening(self, moment: Moment) -> str:
        return say(
            "The Perceptron keeps three weights w. At 0, they predict {label} everywhere.",
            label=self.scene.names.of(1),
        )

    def vote(self, moment: Moment) -> str:
        sign, score = in_short(
            weights_after(self.trace, moment.t).score(moment.question.point.cell)
        )
        equation = f"w·z {sign} {score}"
        sentence = say(
            "The {point}’s place, from the middle, and a constant 1 make z. So {equation}.",
            point=self.scene.names.noun(1),
            equation=equation,
        )
        return words.opening(sentence)

    def update(self, moment: Moment) -> str:
        if self._loses_the_separator(moment.t):
            return say(
                "No line separates these points, so there is no bound. The Perceptron plays on."
            )
        if not moment.mistaken:
            return sentences(say("No mistake, so the weights stay as they are."), moment.tally)
        before, after = (
            weights_after(self.trace, moment.t),
            weights_after(self.trace, moment.settled),
        )
        label, point = self.trace.rounds[moment.t].label, self.scene.names.noun(1)
        change = say(_UPDATES[label, not any(before.whole), not any(after.whole)])
        if (after.score(moment.question.point.cell) >= 0) == label:
            verdict = say("The {point} is now on the correct side.", point=point)
        else:
            verdict = say("The {point} is still on the wrong side.", point=point)
        return sentences(change, words.opening(verdict))

    def skimmed(self, moment: Moment) -> str:
        updates = moment.mistakes - int(self.trace.mistakes_after[moment.step.first_round])
        if not updates:
            return sentences(say("no mistake, so the line stays."), so_far(moment.mistakes))
        return say_n(
            "{n} update, which makes {mistakes}.",
            "{n} updates, which makes {mistakes}.",
            updates,
            mistakes=mistakes_counted(moment.mistakes),
        )

    def closing(self, moment: Moment) -> str:
        if not self._is_separable(moment.t):
            return say(
                "{score}. No line separates these points, so it would never settle.",
                score=moment.score,
            )
        margin = self._margin(moment)
        if margin is None or "bound" in moment.hidden:
            return self._outcome(moment)
        allowed = say("The widest margin allows up to {bound}.", bound=words.at_most(margin.bound))
        return sentences(self._outcome(moment), allowed)

    def _outcome(self, moment: Moment) -> str:
        trace = self.trace
        says_one = weights_after(self.trace, moment.t).prediction_map()[tuple(trace.cells.T)]
        one_pass = len(self.scene.points) if self.scene.passes > 1 else None
        errs = (says_one != trace.labels)[:one_pass]
        if not errs.any():
            return say_n(
                "After {n} mistake, the line gets every point right.",
                "After {n} mistakes, the line gets every point right.",
                moment.mistakes,
            )
        # Translators: {points} is a number with the lecturer's noun, which cannot be inflected.
        return say_n(
            "After {n} mistake, the line still errs on {wrong} of {points}.",
            "After {n} mistakes, the line still errs on {wrong} of {points}.",
            moment.mistakes,
            wrong=int(errs.sum()),
            points=self.scene.names.counted(len(errs)),
        )
