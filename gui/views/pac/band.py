"""Hoeffding's band for a fixed hypothesis, ERM's pick outside it, and the band for all."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.language import say
from engine.progress import Progress, piece_of
from engine.topics.pac import experiments
from engine.topics.pac.result import not_fair
from engine.words import percent
from gui.frames import scales
from gui.frames.geometry import Plane, Rect
from gui.frames.marks import Series
from gui.frames.motion import eased
from gui.frames.parts import Figure, Ink, Packed, Part, Stroke, Swatch
from gui.frames.plots import Chart
from gui.frames.titles import titled
from gui.views.common.blocks import figures_block
from gui.views.common.placeholders import NO_VALUE
from gui.views.common.plane import FIT, GUESS, Keys
from gui.views.pac import evidence, plane
from gui.views.pac.argument import Argument, Drawing, Moment, Slide

_MOST_DOTS = 100
_EDGE = Stroke(Ink.TEXT, 1.6, dashed=True)


class Band(Argument):
    placeholders: ClassVar = {
        "band": ("width", "fixed_outside"),
        "winner": ("pick_outside",),
        "uniform": ("uniform_width", "pick_outside_uniform"),
    }

    def prepare(self, name: str, progress: Progress) -> None:
        fixed = self.result.fixed.hypothesis
        self._fixed = experiments.gaps(self.scene, fixed, piece_of(progress, 0, 2))
        if name != "band":
            self._picked = experiments.gaps(self.scene, None, piece_of(progress, 1, 2))
            _ = self.result.fit

    def _gaps(self, name: str) -> Floats:
        return self._fixed if name == "band" else self._picked

    def _covered(self, name: str) -> int:
        """How many hypotheses the step's band is for."""
        return self.result.erm.size if name == "uniform" else 1

    def _width(self, name: str) -> str:
        width = self.result.width(self._covered(name))
        return evidence.chance(width, is_bound=True) if self.result.fair else NO_VALUE

    def _outside(self, name: str) -> int:
        return self.result.outside(self._gaps(name), self._covered(name))

    def values(self, name: str) -> tuple[str, ...]:
        outside = words.count(self._outside(name))
        return (outside,) if name == "winner" else (self._width(name), outside)

    def slide(self, moment: Moment) -> Slide:
        result, name, trials = self.result, moment.name, self.scene.trials
        outside = self._outside(name)
        is_often = outside > self.scene.delta * trials
        shown = [
            Figure(percent(outside / trials), say("outside"), Ink.ERROR if is_often else Ink.TEXT)
        ]
        if result.fair and name == "uniform":
            shown.insert(0, Figure("±" + self._width(name), say("band for all")))
        if result.fair:
            shown.insert(0, Figure("±" + self._width("band"), say("band for one")))
        counts = {"count": outside, "trials": trials}
        if name == "band":
            tally = say("The fixed h left the band in {count} of {trials} trials.", **counts)
            promise = say("Hoeffding bounds that chance by δ.")
        else:
            tally = say("ERM’s pick left the band in {count} of {trials} trials.", **counts)
            promise = say("It depends on the sample, so this band promises nothing.")
        if name == "uniform":
            promise = say("This band holds for all hypotheses at once, with chance at least 1 − δ.")
        caption = words.sentences(tally, promise if result.fair else not_fair())
        count = words.CLASS_SIZE * (name == "uniform")
        tex = rf"|L_S - L_D| \le \sqrt{{\ln(2{count}/\delta) \,/\, (2m)}}"
        last = [evidence.formula(tex)] * (name != "winner")
        last = last if result.fair else [evidence.warning(not_fair())]
        chart = partial(self._chart, moment)
        if name == "uniform":
            table = evidence.table(say("At m = {m}", m=result.sample.size), shown)
            return Slide(caption, [table, *last], chart=chart)
        blocks = [figures_block(*shown), evidence.chart("band", chart), *last]
        return Slide(caption, blocks, partial(self._drawing, moment))

    def _drawing(self, moment: Moment, on: Plane) -> Drawing:
        result, shown = self.result, eased(moment.progress, 0, 0.3)
        subject, key = result.fixed, (GUESS, "h")
        if moment.name == "winner":
            subject, key = result.fit.chosen, (FIT, say("fit"))
        return plane.drawing(result, on, result.sample, subject, key, shown, is_hatched=False)

    def _chart(self, moment: Moment, area: Rect) -> Iterator[Part]:
        result, name, grown = self.result, moment.name, eased(moment.progress)
        gaps, narrow = self._gaps(name)[:_MOST_DOTS], result.width(1)
        wide, last = result.width(self._covered(name)), len(gaps) + 1
        width = narrow + grown * (wide - narrow)
        rows = np.column_stack([np.arange(1, last), gaps])
        rows = rows if name == "uniform" else rows[: round(grown * len(rows))]
        is_out, ink = np.abs(rows[:, 1]) > width, Ink.CHOSEN if name == "band" else Ink.POSITIVE
        band = Packed.of([(0, -width, width), (last, -width, width)])
        # For a biased sample, the band only marks where the gaps would have stayed.
        series = [Series("band", band, Stroke(Ink.FAINT))] * result.fair
        if name == "uniform" or not result.fair:
            edge = narrow if result.fair else width
            series += [Series("line", Packed.of([(0, y), (last, y)]), _EDGE) for y in (-edge, edge)]
        radius = 4.5 if name == "uniform" else 3
        series += [
            Series("dots", Packed.of(rows[~is_out]), Stroke(ink, radius)),
            Series("rings", Packed.of(rows[is_out]), Stroke(Ink.ERROR, radius + 1)),
        ]
        keys: Keys = [
            (Swatch(ink), "h" if name == "band" else say("fit")),
            (Swatch(Ink.ERROR, "ring"), say("outside")),
        ]
        if name == "uniform" and result.fair:
            keys.append((_EDGE, say("band for one")))
        parts, room = titled(area, say("Sample error − true error"), keys)
        yield from parts
        reach = min(max(1.1 * wide, 1.75 * narrow, 1.05 * float(np.abs(gaps).max())), 1.05)
        across = scales.linear(0, last, 5, say("trial"), whole=True)
        yield Chart(room, across, scales.linear(-reach, reach, 6), tuple(series))
