"""The race of queries against random points: which leaves one hypothesis sooner?"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from engine import words
from engine.language import say, say_n
from engine.lesson.schema import Scene
from engine.progress import Progress
from engine.topics.race.identification import over_all_truths
from engine.topics.race.queries import run_both
from gui.frames.blocks import figures
from gui.frames.marks import Line
from gui.frames.motion import eased
from gui.frames.parts import Figure, Ink, Stroke
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.show.rounds import OPENING, skim_steps
from gui.show.slide import Moment, Slide
from gui.show.steps import Step
from gui.views.common.plane import Keys
from gui.views.online import curves
from gui.views.online.concepts.display import ConceptDisplay
from gui.views.online.concepts.drawing import tone_keys
from gui.views.online.concepts.evidence import fall
from gui.views.online.evidence import Blocks
from gui.views.online.history import History
from gui.views.race.lanes import Lane, LaneSlides, Race, Racer, Result, class_examples, lanes_slide

_STROKES = Stroke(Ink.CHOSEN, 4.5), Stroke(Ink.TEXT, 2.4)
# The most steps for the rounds in which both play, and for those that the slower one plays alone.
_TOGETHER, _ALONE = 6, 2
_MOST_CHARTED = 120


class Chances(NamedTuple):
    """How soon the two sources identify h*, with each hypothesis as the truth in turn."""

    means: Sequence[float]
    most_queries: int
    # Numbers of labels, and for each source the chance that so many identify the truth.
    labels: Sequence[int]
    shares: Sequence[Sequence[float]]


def _chances(scene: Scene, progress: Progress) -> Chances:
    queries, random = over_all_truths(scene, progress)
    last = max(math.ceil(3 * random.mean), max(queries.counts) + 1)
    spaced = np.linspace(0, last, _MOST_CHARTED).round().astype(int).tolist()
    labels = sorted({*spaced, *queries.counts})
    shares = [[float(each.share_within(n)) for n in labels] for each in (queries, random)]
    return Chances([float(queries.mean), float(random.mean)], max(queries.counts), labels, shares)


class QueryRaceSlides(LaneSlides[Chances]):
    reveals = {"spread": ("queries_mean", "random_mean", "queries_most")}

    def work_out(self, progress: Progress) -> Result[Chances]:
        scene, names = self.scene, (say("Queries"), say("Random"))
        runs = (
            History(scene, run, ConceptDisplay(), progress) for run in run_both(scene, progress)
        )
        return Result([*map(Racer, names, _STROKES, runs)])

    def applies(self, name: str) -> bool:
        return name == "spread"

    def experiment(self, name: str, progress: Progress) -> Mapping[str, Any]:
        return {"spread": _chances(self.scene, progress)} if name == "spread" else {}

    def round_by_round(self) -> Iterator[Step]:
        both = min(len(history.trace.rounds) for history in self.histories)
        yield from skim_steps(self.scene, range(both), _TOGETHER)
        yield from skim_steps(self.scene, range(both, self.length), _ALONE)

    @staticmethod
    def slide(known: Race[Chances], at: Moment) -> Slide:
        def keys() -> Keys:
            return [*known.lanes[0].run.drawings[1].keys] or tone_keys()

        caption, source = _caption(known, at), say("Queries against random points")
        return lanes_slide(known, at, caption, _evidence(known, at), source, keys, _lane_scores)

    def placeholders_after(self, lanes: Sequence[Lane], t: int) -> dict[str, str]:
        queries, random = (words.count(lane.run.t) for lane in lanes)
        results = {"rounds": words.count(t), "queries": queries, "random": random}
        results["hypotheses"] = words.count(lanes[0].run.hypotheses.size)
        if chances := self.result.spread:
            results["queries_mean"], results["random_mean"] = _written_means(chances)
            results["queries_most"] = words.count(chances.most_queries)
        return results


def _written_means(chances: Chances) -> list[str]:
    return [words.decimal(round(mean, 2), ",") for mean in chances.means]


def _lane_scores(lane: Lane) -> tuple[str, str]:
    return say_n("{n} left", "{n} left", lane.run.survivors), words.count(lane.run.survivors)


def _evidence(race: Race[Chances], at: Moment) -> Blocks:
    lanes, chances = race.lanes, race.spread
    if at.step == OPENING:
        return class_examples(at.scene)
    if not chances:
        return [fall(*(curves.fall(lane.run, lane.name, lane.stroke) for lane in lanes))]
    labels, shown = chances.labels, eased(at.progress)
    lines = (
        Line(labels, shares, name=lane.name, role=lane.stroke, stairs=True, shown=shown)
        for lane, shares in zip(lanes, chances.shares, strict=True)
    )
    x, y = Axis(say("labels"), "count", high=labels[-1]), Axis(unit="percent", high=1.03)
    chart = plot(say("The chance that h* is identified"), *lines, x=x, y=y, heights=(220, 560))
    means = (
        Figure(mean, say("mean, {learner}", learner=lane.name), lane.stroke.ink)
        for lane, mean in zip(lanes, _written_means(chances), strict=True)
    )
    return [chart, figures(*means, content="means")]


def _standing(lane: Lane) -> str:
    return say_n(
        "{source}: {count} left after {n} label.",
        "{source}: {count} left after {n} labels.",
        lane.run.t,
        source=lane.name,
        count=words.count(lane.run.survivors),
    )


def _caption(race: Race[Chances], at: Moment) -> str:
    if at.step == OPENING:
        return say("One learner asks where the vote is most even. The other gets random points.")
    if not race.spread:
        return words.sentences(*map(_standing, race.lanes))
    queries, random = _written_means(race.spread)
    return say(
        "With each of {hypotheses} as the truth, the mean is {queries} by queries and "
        "{random} by random points. Both are computed, not sampled.",
        hypotheses=at.scene.hypotheses.counted(race.lanes[0].run.hypotheses.size),
        queries=queries,
        random=random,
    )
