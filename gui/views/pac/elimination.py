"""All hypotheses by their true risk, and those that survive a growing sample."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import pairwise
from typing import ClassVar

import numpy as np

from engine import words
from engine.batch.erm import ScoredFit
from engine.batch.sampling import Sample
from engine.batch.union import Survivors
from engine.language import say, say_n
from engine.progress import Progress
from engine.topics.erm.union import member_risks
from engine.topics.pac.result import PacResult
from engine.words import count, percent
from gui.frames import scales
from gui.frames.geometry import Plane, Rect
from gui.frames.marks import Series
from gui.frames.parts import Figure, Ink, Packed, Part, Stroke, Swatch
from gui.frames.plots import Chart
from gui.frames.titles import titled
from gui.views.common.blocks import figures_block
from gui.views.common.plane import GUESS, Keys
from gui.views.pac import evidence, plane
from gui.views.pac.argument import Argument, Drawing, Moment, Slide

_STAGES_A_TURN = 9


class Elimination(Argument):
    placeholders: ClassVar = {"risks": ("bad",), "dying": ("survivors", "bad_survivors")}

    def __init__(self, result: PacResult) -> None:
        super().__init__(result)
        # For each size, the survivors and the worst of them.
        self._stages: dict[int, tuple[Survivors, ScoredFit | None]] = {}

    @cached_property
    def _sizes(self) -> list[list[int]]:
        """For each turn, the sizes that the sample passes through."""
        size = self.result.sample.size
        ends = sorted({size // 8, 3 * size // 8} - {0} | {size})
        spans = (np.linspace(*span, _STAGES_A_TURN) for span in pairwise([0, *ends]))
        return [span.round().astype(int).tolist() for span in spans]

    def turns(self, name: str) -> int:
        return len(self._sizes) if name == "dying" else 1

    def prepare(self, name: str, progress: Progress) -> None:
        result, all_risks = self.result, member_risks(self.scene)
        self._edges, self._good_bins = all_risks.edges, all_risks.good_bins
        sizes = {0, *(size for turn in self._sizes for size in turn if name == "dying")}
        for done, size in enumerate(sorted(sizes - self._stages.keys())):
            progress(done / len(sizes))
            alive = all_risks.survivors(result.sample.first(size))
            self._stages[size] = alive, None if alive.worst is None else result.scored(alive.worst)

    def sample(self, moment: Moment) -> Sample:
        size = self._sizes[moment.turn][round(moment.progress * (_STAGES_A_TURN - 1))]
        return self.result.sample.first(size * (moment.name == "dying"))

    def values(self, name: str) -> tuple[str, ...]:
        if name == "risks":
            return (count(self._stages[0][0].bad),)
        alive, _ = self._stages[self.result.sample.size]
        return count(alive.size), count(alive.bad)

    def slide(self, moment: Moment) -> Slide:
        size = self.sample(moment).size
        alive, worst = self._stages[size]
        shown = [
            Figure(count(alive.size - alive.bad), say("good")),
            Figure(count(alive.bad), say("bad"), Ink.ERROR),
        ]
        if worst:
            shown.append(Figure(percent(worst.true_risk or 0), say("the worst"), Ink.CHOSEN))
        blocks = [figures_block(*shown), evidence.chart("risks", partial(self._chart, size))]
        return Slide(self._caption(moment), blocks, partial(self._drawing, moment))

    def _caption(self, moment: Moment) -> str:
        size = self.sample(moment._replace(progress=1)).size
        alive, _ = self._stages[size]
        if moment.name == "risks":
            return say(
                "Bad hypotheses, whose true error is above ε: {bad} of {all}.",
                bad=alive.bad,
                all=alive.size,
            )
        tally = say_n(
            "After {points}, {n} hypothesis survives.",
            "After {points}, {n} hypotheses survive.",
            alive.size,
            points=self.scene.names.counted(size),
        )
        if not alive.size:
            return words.sentences(tally, say("ERM must now pick a hypothesis that has erred."))
        if alive.bad:
            return words.sentences(
                tally, say("Bad ones among them: {bad}. ERM might pick one.", bad=alive.bad)
            )
        return words.sentences(tally, say("None is bad, so ERM cannot fail on this sample."))

    def _drawing(self, moment: Moment, on: Plane) -> Drawing:
        sample = self.sample(moment)
        _, worst = self._stages[sample.size]
        return plane.drawing(self.result, on, sample, worst, (GUESS, say("the worst")))

    def _chart(self, size: int, area: Rect) -> Iterator[Part]:
        all_members, alive = self._stages[0][0].counts, self._stages[size][0].counts
        spans = np.column_stack([self._edges[:-1], self._edges[1:]])
        is_bad = np.arange(len(alive)) >= self._good_bins
        dead = np.column_stack([spans, all_members])[all_members > alive]
        bars = np.column_stack([spans, alive])
        up = scales.counts(1, max(int(all_members.max()), 2), 4)
        up = up._replace(high=up.high * (up.high / up.low) ** 0.08)
        limit = Packed.of([(self.scene.epsilon, up.high / (up.high / up.low) ** 0.04)])
        series = (
            Series("hollow bars", Packed.of(dead), Stroke(Ink.FAINT)),
            Series("bars", Packed.of(bars[~is_bad & (alive > 0)]), Stroke(Ink.TEXT)),
            Series("bars", Packed.of(bars[is_bad & (alive > 0)]), Stroke(Ink.ERROR)),
            Series("rule", limit, Stroke(Ink.TEXT, 2, dashed=True), text="ε"),
        )
        keys: Keys = [(Swatch(Ink.TEXT), say("good")), (Swatch(Ink.ERROR), say("bad"))]
        if size:
            keys.append((Swatch(Ink.FAINT, "hollow"), say("eliminated")))
        parts, room = titled(area, say("Hypotheses by true error"), keys)
        yield from parts
        filled = spans[all_members > 0]
        reach = min(filled.min(), 0), max(filled.max(), 1.2 * self.scene.epsilon)
        yield Chart(room, scales.percents(scales.linear(*reach, 5, say("true error"))), up, series)
