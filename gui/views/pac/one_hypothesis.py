"""One bad hypothesis, and a sample that may miss the region where it errs."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from engine import words
from engine.batch.erm import ScoredFit
from engine.batch.sampling import Sample
from engine.language import message, say
from engine.progress import Progress
from engine.topics.pac.result import not_fair
from engine.words import percent
from gui.frames.blocks import bar, bars, derivation, figures, warning
from gui.frames.column import Block
from gui.frames.marks import Dots, Line
from gui.frames.motion import eased
from gui.frames.parts import Figure, Ink
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.show.slide import Moment, Slide
from gui.views.common.placeholders import NO_VALUE
from gui.views.common.plane import GUESS
from gui.views.common.world_picture import NO_POINTS
from gui.views.pac.argument import Finding, Source, plane_slide


@dataclass(frozen=True)
class OneHypothesis(Finding):
    placeholders: ClassVar = {"guess": ("risk",), "hiding": ("hiding", "exposed")}

    fixed: ScoredFit
    is_bad: bool
    sample: Sample = NO_POINTS
    # The number, from 1, of the first point that it gets wrong.
    exposed_by: int | None = None

    @classmethod
    def work_out(cls, result: Source, name: str, progress: Progress) -> list[Self]:
        fixed, is_bad = result.fixed, result.is_bad(result.fixed)
        if name == "guess":
            unscored = fixed._replace(wrong=fixed.wrong[:0], empirical_risk=None)
            return [cls(result.setting, unscored, is_bad)]
        return [cls(result.setting, fixed, is_bad, result.sample, result.exposed_by)]

    @property
    def _right_share(self) -> float:
        """The chance that it gets one point right."""
        return float(1 - (self.fixed.true_risk or 0))

    def values(self, name: str) -> tuple[str, ...]:
        if name == "guess":
            return (percent(self.fixed.true_risk or 0),)
        return (
            percent(self._right_share**self.sample.size) if self.setting.is_fair else NO_VALUE,
            words.count(self.exposed_by) if self.exposed_by else NO_VALUE,
        )

    def slide(self, at: Moment) -> Slide:
        (risk,) = self.values("guess")
        true_error = Figure(risk, say("true error"), Ink.ERROR if self.is_bad else Ink.TEXT)
        return (self._guess if at.name == "guess" else self._hiding)(at, true_error)

    def _guess(self, at: Moment, true_error: Figure) -> Slide:
        setting, risk, grown = self.setting, self.fixed.true_risk or 0, eased(at.progress)
        if self.is_bad:
            verdict = message("The true error of h is {risk}, which is above ε: h is bad.")
        else:
            verdict = message("The true error of h is {risk}, at most ε: h is not bad.")
        outcomes = (
            (say("h is wrong on a new point"), risk, Ink.ERROR),
            (say("h is right on a new point"), 1 - risk, Ink.CHOSEN),
        )
        evidence = [
            figures(true_error, Figure(percent(setting.scene.epsilon), "ε")),
            bars("", *(bar(n, float(p) * grown, percent(p), ink) for n, p, ink in outcomes)),
            derivation(r"L_D(h) = P(h(x) \neq y)"),
        ]
        picture = setting.world_with(self.fixed, GUESS, "h", grown)
        caption = say(verdict, risk=percent(risk))
        return plane_slide(setting, at, caption, evidence, picture, NO_POINTS)

    def _hiding(self, at: Moment, true_error: Figure) -> Slide:
        setting, size = self.setting, round(self.sample.size * at.progress)
        errors = Figure(str(self.fixed.wrong[:size].sum()), say("errors"))
        evidence = [figures(true_error, Figure(words.count(size), say("sample size m")), errors)]
        if setting.is_fair:
            tex = r"(1 - L_D(h))^m" + (r" \le e^{-\varepsilon m}" if self.is_bad else "")
            evidence += [self._chart(size), derivation(tex)]
        else:
            evidence.append(warning(not_fair()))
        picture, sample = setting.world_with(self.fixed, GUESS, "h"), self.sample.first(size)
        return plane_slide(setting, at, self._fate(), evidence, picture, sample, self.fixed.wrong)

    def _fate(self) -> str:
        chance, exposed = self.values("hiding")
        if self.exposed_by:
            fate = say("Point number {number} is the first that h gets wrong.", number=exposed)
        else:
            points = self.setting.scene.names.counted(self.sample.size)
            fate = say("After {points}, h has made no error.", points=points)
        odds = say("Its chance to survive a sample of this size is {chance}.", chance=chance)
        return words.sentences(fate, odds) if self.setting.is_fair else fate

    def _chart(self, size: int) -> Block:
        sizes = np.linspace(0, max(1.5 * self.sample.size, 10), 120)
        bound = np.exp(-self.setting.scene.epsilon * sizes)
        return plot(
            say("The chance that h survives"),
            Dots([size], [self._right_share**size], role="chosen", radius=7),
            Line(sizes, self._right_share**sizes, name=say("exact"), role="chosen"),
            Line(sizes, bound, name=say("bound"), role="bound") if self.is_bad else None,
            x=Axis(say("sample size m"), "count", high=sizes[-1]),
            y=Axis(unit="percent", high=1),
        )
