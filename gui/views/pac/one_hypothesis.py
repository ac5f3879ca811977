"""One bad hypothesis, and a sample that may miss the region where it errs."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

import numpy as np

from engine import words
from engine.batch.sampling import Sample
from engine.language import say
from engine.progress import Progress
from engine.topics.pac.result import not_fair
from engine.words import percent
from gui.frames import scales
from gui.frames.column import Block
from gui.frames.geometry import Plane, Rect
from gui.frames.marks import Series
from gui.frames.motion import eased
from gui.frames.parts import Figure, Ink, Meter, Meters, Packed, Part, Stroke
from gui.frames.plots import Chart
from gui.frames.titles import titled
from gui.views.common.blocks import figures_block
from gui.views.common.placeholders import NO_VALUE
from gui.views.common.plane import GUESS, Keys
from gui.views.pac import evidence, plane
from gui.views.pac.argument import Argument, Drawing, Moment, Slide

_EXACT, _BOUND = Stroke(Ink.CHOSEN, 3.5), Stroke(Ink.TEXT, 2.2, dashed=True)


class OneHypothesis(Argument):
    placeholders: ClassVar = {"guess": ("risk",), "hiding": ("hiding", "exposed")}

    def prepare(self, name: str, progress: Progress) -> None:
        _ = self.result.fixed

    def sample(self, moment: Moment) -> Sample:
        sample = self.result.sample
        return sample.first(round(sample.size * moment.progress) * (moment.name == "hiding"))

    def values(self, name: str) -> tuple[str, ...]:
        result = self.result
        if name == "guess":
            return (percent(result.fixed.true_risk or 0),)
        return (
            percent(result.hiding_chance(result.sample.size)) if result.fair else NO_VALUE,
            words.count(result.exposed_by) if result.exposed_by else NO_VALUE,
        )

    def slide(self, moment: Moment) -> Slide:
        result, (risk,) = self.result, self.values("guess")
        is_bad, size = result.is_bad(result.fixed), self.sample(moment).size
        known = Figure(risk, say("true error"), Ink.ERROR if is_bad else Ink.TEXT)
        drawing = partial(self._drawing, moment)
        if moment.name == "guess":
            verdict = (
                say("The true error of h is {risk}, which is above ε: h is bad.", risk=risk)
                if is_bad
                else say("The true error of h is {risk}, at most ε: h is not bad.", risk=risk)
            )
            limit = Figure(percent(self.scene.epsilon), "ε")
            blocks = [
                figures_block(known, limit),
                Block("chart", 106, 158, partial(self._one_point, moment), "one point"),
                evidence.formula(r"L_D(h) = P(h(x) \neq y)"),
            ]
            return Slide(verdict, blocks, drawing)
        errors = int(result.fixed.wrong[:size].sum())
        counts = Figure(words.count(size), say("sample size m")), Figure(str(errors), say("errors"))
        blocks = [figures_block(known, *counts)]
        if result.fair:
            tex = r"(1 - L_D(h))^m" + r" \le e^{-\varepsilon m}" * is_bad
            blocks += [evidence.chart("hiding", partial(self._chart, size)), evidence.formula(tex)]
        else:
            blocks.append(evidence.warning(not_fair()))
        return Slide(self._caption(), blocks, drawing)

    def _caption(self) -> str:
        result, (hiding, exposed) = self.result, self.values("hiding")
        points = self.scene.names.counted(result.sample.size)
        fate = say("{points}, and h gets none wrong.", points=points)
        if result.exposed_by:
            fate = say("Point number {number} is the first that h gets wrong.", number=exposed)
        odds = say("Its chance to survive a sample of this size is {chance}.", chance=hiding)
        return words.sentences(fate, odds * result.fair)

    def _drawing(self, moment: Moment, on: Plane) -> Drawing:
        shown = eased(moment.progress) if moment.name == "guess" else 1
        result = self.result
        return plane.drawing(result, on, self.sample(moment), result.fixed, (GUESS, "h"), shown)

    def _one_point(self, moment: Moment, area: Rect) -> Iterator[Part]:
        risk, grown = self.result.fixed.true_risk or 0, eased(moment.progress)
        rows = (
            (say("A point from D exposes h"), risk, Ink.ERROR),
            (say("A point from D lets h survive"), 1 - risk, Ink.CHOSEN),
        )
        yield Meters(
            area, tuple(Meter(n, (0, float(p) * grown), percent(p), i) for n, p, i in rows)
        )

    def _chart(self, size: int, area: Rect) -> Iterator[Part]:
        result, largest = self.result, max(1.5 * self.result.sample.size, 10)
        sizes = np.linspace(0, largest, 120)
        keys: Keys = [(_EXACT, say("exact"))]
        curve = np.column_stack([sizes, result.hiding_chance(sizes)])
        series = [Series("line", Packed.of(curve), _EXACT)]
        if result.is_bad(result.fixed):
            keys.append((_BOUND, say("bound")))
            curve = np.column_stack([sizes, np.exp(-self.scene.epsilon * sizes)])
            series.append(Series("line", Packed.of(curve), _BOUND))
        now = Packed.of([(size, result.hiding_chance(size))])
        series.append(Series("dots", now, Stroke(Ink.CHOSEN, 7)))
        parts, room = titled(area, say("The chance that h survives"), keys)
        yield from parts
        across = scales.linear(0, largest, 5, say("sample size m"), whole=True)
        yield Chart(room, across, scales.percents(scales.linear(0, 1, 4)), tuple(series))
