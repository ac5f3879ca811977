"""The charts of a race."""

from collections.abc import Iterator

import numpy as np

from engine import bounds
from engine.arrays import Ints
from engine.language import say, say_n
from engine.online.learners.survivors import ShownWithSurvivors
from engine.topics.race.result import WorstCases
from engine.words import CLASS_SIZE
from gui.frames import scales
from gui.frames.geometry import Rect
from gui.frames.marks import Series
from gui.frames.parts import Key, Packed, Part, Stroke, Swatch
from gui.frames.plots import Chart
from gui.frames.titles import titled
from gui.views.online import curves
from gui.views.race.lanes import Lane

_MOST_BARS = 24


def mistakes(lanes: list[Lane], t: int, planned: int, bounded: bool, area: Rect) -> Iterator[Part]:
    series, limits = [], []
    for lane in lanes:
        last = lane.played(t)
        rounds = curves.sampled_rounds(last)
        line = np.column_stack([rounds, lane.trace.mistakes_after[rounds]])
        if not lane.trace.conflict:  # An adversary that has stopped forces no more.
            line = np.vstack([line, (t, lane.mistakes(t))])
        series.append(Series("line", Packed.of(line), lane.stroke))
        if bounded and (bound := lane.trace.bound_after(last)) is not None:
            # A bound that depends on the class alone is drawn across the whole chart.
            if not isinstance(lane.trace.learner, ShownWithSurvivors):
                curve = curves.bound_curve(lane.trace, last)
            else:
                curve = Packed.of([(0, bound), (planned + 1, bound)])
            limits.append((bound, Series("line", curve, Stroke(lane.stroke.ink, 1.3, dashed=True))))
    # A bound that no run of this length can reach says nothing, and would flatten the lines.
    limits = [(bound, line) for bound, line in limits if bound <= max(planned, 5)]
    highest = max(4, *(lane.mistakes(t) for lane in lanes), *(bound for bound, _ in limits))
    keys: list[tuple[Key, str]] = [(lane.stroke, lane.name) for lane in lanes]
    bound_key = [(curves.BOUND, say("bound"))] * bool(limits)
    if len(limits) == 1 and len(lanes) > 1:
        # Or another learner would seem to break it.
        stroke = limits[0][1].stroke
        owner = next(lane for lane in lanes if lane.stroke.ink == stroke.ink)
        bound_key = [(stroke, say("bound, {learner}", learner=owner.name))]
    parts, room = titled(area, say("Mistakes"), keys + bound_key)
    yield from parts
    lines = (*(line for _, line in limits), *series)
    yield Chart(room, curves.rounds_scale(planned, t), scales.up_to(highest, 5), lines)


def spread(lanes: list[Lane], counts: Ints, shown: int, area: Rect) -> Iterator[Part]:
    """`counts` is [learner, sequence], of which the first `shown` sequences have arrived."""
    lowest, highest = int(counts.min()), int(counts.max())
    width = (highest - lowest) // _MOST_BARS + 1
    bins = (counts - lowest) // width
    tallest = max(int(np.bincount(row).max()) for row in bins)
    series, keys = [], list[tuple[Key, str]]()
    for index, (lane, row) in enumerate(zip(lanes, bins, strict=True)):
        heights = np.bincount(row[:shown])
        filled = np.flatnonzero(heights)
        left = lowest - 0.5 + (filled + 0.08 + 0.84 * index / len(lanes)) * width
        bars = np.column_stack([left, left + 0.84 * width / len(lanes), heights[filled]])
        series.append(Series("hollow bars" if index % 2 else "bars", Packed.of(bars), lane.stroke))
        keys.append((Swatch(lane.stroke.ink, "hollow" if index % 2 else "solid"), lane.name))
    name = say_n(
        "Mistakes on {n} random sequence", "Mistakes on {n} random sequences", counts.shape[1]
    )
    parts, room = titled(area, name, keys)
    yield from parts
    across = scales.linear(lowest - 0.6, highest + width - 0.4, 10, say("mistakes"), whole=True)
    yield Chart(room, across, scales.up_to(tallest, 5), tuple(series))


def scaling(lanes: list[Lane], cases: WorstCases, share: float, area: Rect) -> Iterator[Part]:
    largest = max(cases.sizes[-1], 4)
    sizes = range(1, largest + 1)
    linear = [(size, bounds.consistent_mistakes(size)) for size in sizes]
    logarithmic = curves.stairs(sizes, list(map(bounds.halving_mistakes, sizes)), largest)
    series = [
        Series("line", Packed.of(linear), curves.BOUND, f"{CLASS_SIZE} - 1"),
        Series("line", logarithmic, curves.BOUND, rf"⌊\log_2 {CLASS_SIZE}⌋"),
    ]
    keys = list[tuple[Key, str]]()
    for index, (lane, forced) in enumerate(zip(lanes, cases.mistakes, strict=False)):
        dots = np.column_stack([cases.sizes, forced])[: round(share * len(forced))]
        look = Stroke(lane.stroke.ink, 4.5 + 2 * index)
        series.append(Series("rings" if index else "dots", Packed.of(dots), look))
        keys.append((Swatch(look.ink, "ring" if index else "solid"), lane.name))
    name = say("Mistakes as the class grows: the most that were forced")
    if cases.exact:
        name = say("Mistakes as the class grows: the worst case")
    parts, room = titled(area, name, keys)
    yield from parts
    across = scales.linear(0, largest, 7, say("hypotheses in the class"), whole=True)
    yield Chart(room, across, scales.linear(0, largest * 1.08, 6, whole=True), tuple(series))
