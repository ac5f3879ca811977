"""The chart of a run: survivors under the proof's envelope, or mistakes under their bound."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from engine.arrays import Ints
from engine.language import say
from engine.online.learners.survivors import ShownWithSurvivors
from engine.online.trace import Trace
from engine.words import CLASS_SIZE, tex_count
from gui.frames import scales
from gui.frames.geometry import Rect
from gui.frames.marks import Series
from gui.frames.parts import Formula, Ink, Legend, Packed, Part, Stroke
from gui.frames.plots import Chart
from gui.frames.scales import Scale
from gui.frames.titles import TITLE, legend_height, title_and_room
from gui.views.online.moment import Moment

BOUND = Stroke(Ink.MUTED, 1.6, dashed=True)
MISTAKES = Stroke(Ink.ERROR, 3)
_BEST = Stroke(Ink.CHOSEN, 1.8)
_MOST_SAMPLES = 120
_ENVELOPE_WIDTH = 170


def stairs(rounds: Any, heights: Any, end: int) -> Packed:
    across = np.repeat([*rounds, end], 2)[1:-1]
    return Packed.of(np.column_stack([across, np.repeat(heights, 2)]).astype(float))


def rounds_scale(planned: int, played: int) -> Scale:
    """The axis of rounds. It widens in steps, so that it does not foretell a contradiction."""
    reach = 10 if played < 10 else 50
    while reach <= played:
        reach *= 8
    return scales.linear(0, max(min(planned + 1, reach), 5), 5, say("round"), whole=True)


def are_worth_charting(mistakes: int, rounds: int) -> bool:
    """Whether a chart of mistakes would show more than a speck at its origin."""
    return mistakes > 0 or rounds >= 5


def sampled_rounds(last: int) -> Ints:
    """The rounds that a curve passes through. They stay put, so that it does not flicker."""
    stride = 1 << (last // _MOST_SAMPLES).bit_length()
    return np.minimum(np.arange(0, last + stride, stride), last)


def bound_curve(trace: Trace, last: int) -> Packed:
    """The guarantee against the rounds, wherever it holds."""
    known = ((t, trace.bound_after(t)) for t in sampled_rounds(last).tolist())
    return Packed.of(
        np.array([pair for pair in known if pair[1] is not None], float).reshape(-1, 2)
    )


def mistakes(moment: Moment, area: Rect, with_best: bool) -> Iterator[Part]:
    trace, last = moment.trace, moment.labelled
    rounds = sampled_rounds(last)
    lines = [(MISTAKES, say("mistakes"), np.column_stack([rounds, trace.mistakes_after[rounds]]))]
    if with_best:
        lines.append((_BEST, say("best"), np.column_stack([rounds, trace.best_after[rounds]])))
    if "bound" not in moment.hidden and moment.bound is not None:
        lines.append((BOUND, say("bound"), bound_curve(trace, last).array))
    keys = tuple((stroke, name) for stroke, name, _ in lines)
    yield Legend(top := area.row(0, max(legend_height(keys, area.width), TITLE)), keys)
    highest = max(4, *(values[-1, 1] for _, _, values in lines))
    yield Chart(
        area.inset(0, top.height + 4, 0, 0),
        rounds_scale(trace.planned_rounds, last),
        scales.up_to(highest, 5 if area.height > 200 else 3),
        tuple(Series("line", Packed.of(values), stroke) for stroke, _, values in reversed(lines)),
    )


def survivors(moment: Moment, learner: ShownWithSurvivors, area: Rect) -> Iterator[Part]:
    trace, settled = moment.trace, moment.settled
    size, roomy = trace.hypotheses.size, area.width > 400
    across = rounds_scale(trace.planned_rounds, settled)
    head, beside = title_and_room(area, say("Survivors"), _ENVELOPE_WIDTH)
    yield head

    # Only the rounds that changed something bend the lines.
    changed = np.flatnonzero(np.diff(trace.survivors_after[: settled + 1])) + 1
    mistaken = changed[np.diff(trace.mistakes_after)[changed - 1] > 0]
    bends = [0, *changed.tolist()]
    crosses = np.column_stack([mistaken, trace.survivors_after[mistaken]]).astype(float)
    series = [
        Series("line", stairs(bends, trace.survivors_after[bends], settled), Stroke(Ink.TEXT, 3)),
        Series("crosses", Packed.of(crosses), Stroke(Ink.ERROR, 3.2)),
    ]
    envelope = learner.envelope_tex
    if envelope(CLASS_SIZE, "M") and "bound" not in moment.hidden:
        proved = [0, *mistaken[trace.survivors_after[mistaken] > 0].tolist()]
        ceiling = [learner.envelope(size, mistakes) for mistakes in range(len(proved))]
        line = stairs(proved, ceiling, int(across.high))
        # Its name stands at the right end, until the run comes there.
        name = envelope(CLASS_SIZE, "M") if settled < 0.6 * across.high else ""
        series.insert(0, Series("line", line, BOUND, name))
        if moment.survivors:
            spelled = tex_count(size) if roomy or size < 1000 else CLASS_SIZE
            limit = envelope(spelled, str(trace.mistakes_after[settled]))
            tex = rf"{tex_count(moment.survivors)} \le {limit}"
            yield Formula(beside, tex, 21, Ink.MUTED, "right")
    up = scales.counts(moment.survivors, size, 6 if area.height > 240 else 3)
    yield Chart(area.inset(0, TITLE + 4, 0, 0), across, up, tuple(series))
