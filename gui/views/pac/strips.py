"""The four strips: why the tightest rectangle needs no more data on a finer grid."""

import math
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from engine import bounds, words
from engine.batch.sampling import Sample
from engine.language import say
from engine.progress import Progress
from engine.space import as_typed
from engine.topics.pac import experiments
from engine.topics.pac.result import not_fair
from engine.words import percent
from gui.frames import scales
from gui.frames.frame import Layer
from gui.frames.geometry import Plane, Rect
from gui.frames.marks import Series
from gui.frames.motion import eased
from gui.frames.parts import Figure, Ink, Packed, Part, Stroke, Swatch
from gui.frames.plots import Chart
from gui.frames.scales import Scale
from gui.frames.strips import ShadedStrip
from gui.frames.titles import titled
from gui.views.common.blocks import figures_block
from gui.views.common.placeholders import NO_VALUE
from gui.views.common.plane import FIT, Keys
from gui.views.pac import evidence, plane
from gui.views.pac.argument import Argument, Drawing, Moment, Slide

_STRIP, _MISSED = Stroke(Ink.CHOSEN, 1.4), Stroke(Ink.ERROR, 2.6, dashed=True)
# The share of the step in which the points arrive. The fit follows them.
_ARRIVING = 0.75


class Strips(Argument):
    placeholders: ClassVar = {
        "strips": ("strip",),
        "hits": ("strips_needed", "missed", "tightest_error"),
        "grids": ("strips_needed", "finest_needed", "finest_sufficed"),
    }

    def prepare(self, name: str, progress: Progress) -> None:
        self._needed = bounds.strips_size(self.scene.epsilon, self.scene.delta)
        _ = self.result.strips, self.result.tightest
        if name == "grids":
            self._grids = experiments.grids(self.scene, progress)

    def sample(self, moment: Moment) -> Sample:
        share = min(moment.progress / _ARRIVING, 1) * (moment.name != "strips")
        return self.result.sample.first(round(self.result.sample.size * share))

    def _hits(self, sample: Sample) -> list[int]:
        return [strip.hits(sample) for strip in self.result.strips]

    def values(self, name: str) -> tuple[str, ...]:
        result = self.result
        if name == "strips":
            return (words.exact_percent(as_typed(self.scene.epsilon) / 4),)
        needed = words.signed(self._needed) if result.fair else NO_VALUE
        if name == "hits":
            missed = self._hits(result.sample).count(0)
            return needed, str(missed), percent(result.tightest.true_risk or 0)
        _, _, counted, enough, _ = self._grids[-1]
        return needed, words.signed(counted), NO_VALUE if enough is None else words.signed(enough)

    def slide(self, moment: Moment) -> Slide:
        if moment.name == "grids":
            return self._on_grids(moment)
        result, space = self.result, self.scene.space
        sides = say("left"), say("right"), say("bottom"), say("top")
        (share,), (needed, missed, risk) = self.values("strips"), self.values("hits")
        drawing = partial(self._drawing, moment)
        if moment.name == "strips":
            widths = [(space.x, s.right - s.left) for s in result.strips[:2]]
            widths += [(space.y, s.top - s.bottom) for s in result.strips[2:]]
            rows = [
                Figure(f"{words.decimal(width, '.3g')} {axis.unit}".strip(), side)
                for (axis, width), side in zip(widths, sides, strict=True)
            ]
            caption = say(
                "Each strip has probability ε/4 = {share}. They depend on the truth and on D, "
                "not on the sample.",
                share=share,
            )
            blocks = [
                figures_block(Figure(share, say("probability of each strip"), Ink.CHOSEN)),
                evidence.table(say("Their widths, in the axes’ units"), rows),
                evidence.note(say("A strip grows inwards from its side until it holds ε/4 of D.")),
            ]
            return Slide(caption, blocks, drawing)
        rows = [
            Figure(words.count(hits), side, Ink.TEXT if hits else Ink.ERROR)
            for hits, side in zip(self._hits(self.sample(moment)), sides, strict=True)
        ]
        tex = rf"m \ge ⌈\,(4/\varepsilon) \ln(4/\delta)\,⌉ = {words.tex_number(needed)}"
        last = evidence.formula(tex) if result.fair else evidence.warning(not_fair())
        verdict = say("All four strips are hit, so the true error is at most ε.")
        if 0 in self._hits(result.sample):
            verdict = say("Strips missed: {count}, so the true error may exceed ε.", count=missed)
        caption = words.sentences(verdict, say("The tightest fit errs on {risk}.", risk=risk))
        shown = [Figure(words.count(self.sample(moment).size), say("sample size m"))]
        if moment.progress > _ARRIVING:
            ink = Ink.ERROR if result.is_bad(result.tightest) else Ink.TEXT
            shown.append(Figure(risk, say("true error"), ink))
        blocks = [figures_block(*shown), evidence.table(say("Points in each strip"), rows), last]
        return Slide(caption, blocks, drawing)

    def _drawing(self, moment: Moment, on: Plane) -> Drawing:
        result, sample, has_sample = self.result, self.sample(moment), moment.name == "hits"
        strokes = [_MISSED if has_sample and not hits else _STRIP for hits in self._hits(sample)]
        marks = [
            Layer(
                ShadedStrip(on, strip, stroke),
                1 if has_sample else eased(moment.progress, turn / 4, (turn + 1) / 4),
            )
            for turn, (strip, stroke) in enumerate(zip(result.strips, strokes, strict=True))
        ]
        fit, shown = result.tightest if has_sample else None, eased(moment.progress, _ARRIVING)
        layers, keys = plane.drawing(
            result, on, sample, fit, (FIT, say("fit")), shown, marks, False
        )
        # With the sample and the fit, the legend has no room left for the density.
        keys = [*keys[:4], (Swatch(Ink.CHOSEN, "hollow"), say("strip"))]
        return Drawing(layers, keys + [(_MISSED, say("missed"))] * (_MISSED in strokes))

    def _on_grids(self, moment: Moment) -> Slide:
        trials, first, last = self.scene.trials, self._grids[0], self._grids[-1]
        rows = [
            Figure(
                percent(grid.failures / trials),
                say("{side} × {side}, ln |H| = {log}", side=grid.side, log=_log(grid.hypotheses)),
            )
            for grid in self._grids
        ]
        heading = say("Failures at m = {m}", m=self.result.sample.size)
        caption = say(
            "ln |H| grows from {first} to {last}, but m = {m} is enough for the tightest fit on "
            "every grid.",
            first=_log(first.hypotheses),
            last=_log(last.hypotheses),
            m=self._needed,
        )
        return Slide(caption, [evidence.table(heading, rows)], chart=partial(self._chart, moment))

    def _chart(self, moment: Moment, area: Rect) -> Iterator[Part]:
        grids = self._grids[: max(1, round(eased(moment.progress) * len(self._grids)))]
        measured = say("measured in {trials} trials", trials=self.scene.trials)
        lines = (
            (Stroke(Ink.TEXT, 2.5, dashed=True), say("ln(|H|/δ)/ε"), [g.needed for g in grids]),
            (Stroke(Ink.CHOSEN, 3.5), say("four strips"), [self._needed for _ in grids]),
            (Stroke(Ink.ERROR, 3.5), measured, [g.sufficed for g in grids]),
        )
        series = []
        for stroke, _, sizes in lines:
            pairs = zip(grids, sizes, strict=True)
            rows = Packed.of([(grid.side, float(m)) for grid, m in pairs if m is not None])
            series += [Series("line", rows, stroke), Series("dots", rows, Stroke(stroke.ink, 5))]
        keys: Keys = [line[:2] for line in lines]
        parts, room = titled(area, say("The sample size that suffices"), keys)
        yield from parts
        sides = experiments.SIDES
        marks = tuple((float(side), str(side)) for side in sides)
        across = Scale(sides[0] / 1.2, sides[-1] * 1.2, marks, say("cells a side"), log=True)
        highest = 1.03 * max(self._needed, self._grids[-1].needed)
        yield Chart(room, across, scales.up_to(highest, 6), tuple(series))


def _log(hypotheses: int) -> str:
    return words.decimal(math.log(hypotheses), ".1f")
