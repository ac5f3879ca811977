"""The charts of a race of learners."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from engine import bounds
from engine.arrays import Ints
from engine.language import say, say_n
from engine.online.learners.survivors import ShownWithSurvivors
from engine.topics.race.result import WorstCases
from engine.words import CLASS_SIZE
from gui.frames.column import Block
from gui.frames.marks import Dots, Level, Line, Mark, side_by_side
from gui.frames.plots import plot
from gui.frames.scales import Axis, ticks
from gui.views.online import curves
from gui.views.race.lanes import Lane

_HEIGHTS = 220, 560


@lru_cache(maxsize=4)
def mistakes(lanes: tuple[Lane, ...], t: int, is_bounded: bool) -> Block:
    planned = max(lane.run.planned_rounds for lane in lanes)
    lines, limits = [], dict[str, Mark]()
    for lane in lanes:
        run, rounds = lane.run, curves.sampled_rounds(lane.run.t)
        # An adversary that has stopped forces no more.
        until = rounds if lane.is_out else np.append(rounds, t)
        counts = run.mistakes_after.take(until, mode="clip")
        lines.append(Line(until, counts, name=lane.name, role=lane.stroke))
        # A bound that no run of this length can reach says nothing, and would flatten the lines.
        if is_bounded and run.bound is not None and run.bound <= max(planned, 5):
            limits[lane.name] = _bound(lane, run.bound)
    marks = [*limits.values()]
    if len(marks) == 1 and len(lanes) > 1:
        # Or another learner would seem to break it.
        marks = [replace(marks[0], name=say("bound, {learner}", learner=next(iter(limits))))]
    elif marks:
        # One entry in the legend stands for the bounds in every ink.
        marks.append(Line([], [], name=say("bound"), role="bound"))
    longest = max((lane.run for lane in lanes), key=lambda run: run.t)
    x, y = curves.rounds_axis(planned, t), Axis(unit="count", at_least=4)
    return plot(
        say("Mistakes"), *lines, *marks, *curves.changes(longest), x=x, y=y, heights=_HEIGHTS
    )


def _bound(lane: Lane, bound: float) -> Mark:
    """A bound that depends on the class alone is drawn across the whole chart."""
    is_constant = len(set(curves.bounds_so_far(lane.run)[1])) == 1
    if isinstance(lane.run.learner, ShownWithSurvivors) and is_constant:
        return Level(bound, role="bound", ink=lane.stroke.ink)
    return Line(*curves.bounds_so_far(lane.run), role="bound", ink=lane.stroke.ink)


def spread(lanes: Sequence[Lane], counts: Ints, shown: float) -> Block:
    """`counts` is [learner, sequence], of which the share `shown` has arrived."""
    names, strokes = [lane.name for lane in lanes], [lane.stroke for lane in lanes]
    histograms = side_by_side([*counts], names, strokes, shown)
    name = say_n(
        "Mistakes on {n} random sequence", "Mistakes on {n} random sequences", counts.shape[1]
    )
    x = Axis(say("mistakes"), ticks=ticks(int(counts.min()), int(counts.max()), 10, whole=True))
    return plot(name, *histograms, x=x, y=Axis(unit="count"), heights=_HEIGHTS)


def scaling(lanes: Sequence[Lane], cases: WorstCases, shown: float) -> Block:
    largest = max(cases.sizes[-1], 4)
    sizes = range(1, largest + 1)
    linear = [bounds.consistent_mistakes(size) for size in sizes]
    logarithmic = [bounds.halving_mistakes(size) for size in sizes]
    forced = (
        Dots(
            cases.sizes,
            counts,
            style="rings" if index else "dots",
            radius=4.5 + 2 * index,
            name=lane.name,
            role=lane.stroke,
            shown=shown,
        )
        for index, (lane, counts) in enumerate(zip(lanes, cases.mistakes, strict=False))
    )
    name = say("Mistakes as the class grows: the most that were forced")
    if cases.exact:
        name = say("Mistakes as the class grows: the worst case")
    return plot(
        name,
        *forced,
        Line(sizes, logarithmic, role="bound", stairs=True, tex=rf"⌊\log_2 {CLASS_SIZE}⌋"),
        Line(sizes, linear, role="bound", tex=f"{CLASS_SIZE} - 1"),
        x=Axis(say("hypotheses in the class"), "count", high=largest),
        y=Axis(unit="count", high=1.08 * largest),
        heights=_HEIGHTS,
    )
