"""The race of queries against random points: which leaves one hypothesis sooner?"""

import math
from collections.abc import Collection, Iterator
from functools import cached_property, partial
from typing import Any

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.language import say, say_n
from engine.progress import Progress
from engine.topics.race.identification import ByQueries, ByRandomPoints
from engine.topics.race.queries import Identification, over_all_truths, run_both
from gui.frames import examples, scales
from gui.frames.column import Block
from gui.frames.geometry import Rect
from gui.frames.marks import Series
from gui.frames.motion import eased
from gui.frames.parts import Figure, Figures, Ink, Key, Part, Stroke
from gui.frames.plots import Chart
from gui.frames.points import RunPoints
from gui.frames.titles import titled
from gui.show.rounds import OPENING, SKIM, skim_steps
from gui.show.slide import Moment as At
from gui.show.steps import Step
from gui.views.online import curves
from gui.views.online.concepts.display import ConceptDisplay
from gui.views.online.concepts.drawing import tone_keys
from gui.views.online.concepts.evidence import fall
from gui.views.race.lanes import Lane
from gui.views.race.side_by_side import SPREAD, LaneShow

_STROKES = Stroke(Ink.CHOSEN, 4.5), Stroke(Ink.TEXT, 2.4)
# The most steps for the rounds in which both play, and for those that the slower one plays alone.
_TOGETHER, _ALONE = 6, 2
_MOST_CHARTED = 120


class _SourceLane(Lane):
    def survivors(self, t: int) -> int:
        return int(self.trace.survivors_after[self.played(t)])

    def rows(self, t: int) -> Floats:
        return super().rows(t) * (1, 1, 1, 0)

    def scores(self, t: int) -> tuple[str, str]:
        return say_n("{n} left", "{n} left", self.survivors(t)), words.count(self.survivors(t))

    def standing(self, t: int) -> str:
        return say_n(
            "{source}: {count} left after {n} label.",
            "{source}: {count} left after {n} labels.",
            self.played(t),
            source=self.name,
            count=words.count(self.survivors(t)),
        )


class QueryRaceShow(LaneShow):
    _all_truths: Identification | None = None

    def _lanes(self, progress: Progress) -> list[Lane]:
        scene, names = self.scene, (say("Queries"), say("Random"))
        self._sources = [
            _SourceLane(name, stroke, trace, ConceptDisplay(scene, trace), RunPoints(scene, trace))
            for name, stroke, trace in zip(names, _STROKES, run_both(scene, progress), strict=True)
        ]
        return [*self._sources]

    def _experiments(self) -> list[Step]:
        return [SPREAD] * ("spread" in self.scene.chosen_steps)

    reveals = {"spread": ("queries_mean", "random_mean", "queries_most")}

    def experiment(self, name: str, progress: Progress) -> dict[str, Any]:
        if name == "spread":
            self._all_truths = over_all_truths(self.scene, progress)
        return {}

    def _round_steps(self) -> Iterator[Step]:
        both = min(len(lane.trace.rounds) for lane in self.lanes)
        yield from skim_steps(self.scene, range(both), _TOGETHER)
        yield from skim_steps(self.scene, range(both, self._length), _ALONE)

    def _source(self) -> str:
        return say("Queries against random points")

    def _keys(self, step: Step, t: int) -> list[tuple[Key, str]]:
        return [*self.lanes[0].drawing(step, t).keys] or tone_keys()

    def _blocks(self, step: Step, t: int, progress: float, hidden: Collection[str]) -> list[Block]:
        if step == SPREAD:
            chart = partial(self._identified, eased(progress))
            return [
                Block("chart", 220, 560, chart, step.name, is_subject=True),
                Block("figures", 66, 70, self._mean_figures, step.name),
            ]
        if step == OPENING:
            return [block._replace(least=160) for block in examples.blocks(self.scene)]
        runs = [(lane.trace, lane.stroke, lane.name) for lane in self.lanes]
        return [Block("chart", 220, 560, partial(fall, runs, t), SKIM, is_subject=True)]

    @cached_property
    def _shares(self) -> list[tuple[list[int], list[float]]]:
        """For each source, numbers of labels with the chance that they identify the truth."""
        assert self._all_truths
        queries, random = self._all_truths
        last = max(math.ceil(3 * random.mean), max(queries.counts) + 1)
        spaced = np.unique(np.linspace(0, last, _MOST_CHARTED).round()).astype(int).tolist()
        sources: list[ByQueries | ByRandomPoints] = [queries, random]
        places = sorted({0, *queries.counts, last}), spaced
        return [
            (labels, [float(source.share_within(count)) for count in labels])
            for source, labels in zip(sources, places, strict=True)
        ]

    def _identified(self, share: float, area: Rect) -> Iterator[Part]:
        keys = [(lane.stroke, lane.name) for lane in self.lanes]
        parts, room = titled(area, say("The chance that h* is identified"), keys)
        yield from parts
        last, series = self._shares[0][0][-1], []
        for lane, (labels, chances) in zip(self.lanes, self._shares, strict=True):
            shown = int(np.searchsorted(labels, end := round(share * last), side="right"))
            series.append(
                Series("line", curves.stairs(labels[:shown], chances[:shown], end), lane.stroke)
            )
        across = scales.linear(0, last, 5, say("labels"), whole=True)
        yield Chart(room, across, scales.percents(scales.linear(0, 1.03, 5)), tuple(series))

    def _written_means(self) -> list[str]:
        assert self._all_truths
        return [words.decimal(round(float(each.mean), 2), ",") for each in self._all_truths]

    def _mean_figures(self, area: Rect) -> Iterator[Part]:
        figures = (
            Figure(mean, say("mean, {learner}", learner=lane.name), lane.stroke.ink)
            for lane, mean in zip(self.lanes, self._written_means(), strict=True)
        )
        yield Figures(area, tuple(figures))

    def _caption(self, step: Step, t: int) -> str:
        if step == OPENING:
            return say(
                "One learner asks where the vote is most even. The other gets random points."
            )
        if step != SPREAD:
            return words.sentences(*(lane.standing(t) for lane in self._sources))
        queries, random = self._written_means()
        return say(
            "With each of {hypotheses} as the truth, the mean is {queries} by queries and "
            "{random} by random points. Both are computed, not sampled.",
            hypotheses=self.scene.hypotheses.counted(self.lanes[0].trace.hypotheses.size),
            queries=queries,
            random=random,
        )

    def _counts(self, t: int) -> dict[str, str]:
        queries, random = (words.count(lane.played(t)) for lane in self.lanes)
        return {"rounds": words.count(t), "queries": queries, "random": random}

    def totals(self) -> dict[str, str]:
        results = self._counts(self._length)
        results["hypotheses"] = words.count(self.lanes[0].trace.hypotheses.size)
        if self._all_truths:
            results["queries_mean"], results["random_mean"] = self._written_means()
            results["queries_most"] = words.count(max(self._all_truths.queries.counts))
        return results

    def placeholders(self, at: At) -> dict[str, str]:
        return self.totals() | self._counts(self._rounds_played(at.step))
