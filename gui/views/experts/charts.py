"""The charts of a run among experts: its mistakes, their spread, and regret against T and η."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from engine import bounds, words
from engine.arrays import Ints
from engine.language import say, say_n
from engine.online.learners.hedge import Hedge, rate_of
from engine.topics.online.regret import RATES, Curve
from gui.frames import scales
from gui.frames.geometry import Rect
from gui.frames.marks import Series
from gui.frames.motion import eased
from gui.frames.parts import Ink, Legend, Packed, Part, Stroke
from gui.frames.plots import Chart
from gui.frames.scales import Scale
from gui.frames.titles import legend_height, titled
from gui.views.online import curves
from gui.views.online.moment import Moment

_EXPECTED, _BEST = Stroke(Ink.TEXT, 3), Stroke(Ink.CHOSEN, 1.8)
_BOUND = Stroke(Ink.MUTED, 2.2, dashed=True)
_MOST_BARS = 40
Line = tuple[Stroke, str, Any, Any]


def _series(lines: Sequence[Line], grown: float = 1) -> list[Series]:
    rows = ((stroke, np.column_stack([x, y]).astype(float)) for stroke, _, x, y in lines)
    return [Series("line", Packed.of(xy[: math.ceil(grown * len(xy))]), s) for s, xy in rows]


def _rule(at: float, height: float, stroke: Stroke, text: str) -> Series:
    return Series("rule", Packed.of([(float(at), height)]), stroke, text=text)


def _is_bounded(moment: Moment) -> bool:
    return moment.bound is not None and "bound" not in moment.hidden


def _room(moment: Moment) -> Rect:
    return moment.layout.plane_room.inset(0, 6, 4, 0)


def mistakes(moment: Moment, area: Rect) -> Iterator[Part]:
    trace, ts = moment.trace, curves.sampled_rounds(moment.labelled)
    lines: list[Line] = [(curves.MISTAKES, say("this run"), ts, trace.mistakes_after[ts])]
    if not (trace.start.is_deterministic or trace.labels_see_predictions):
        lines.append((_EXPECTED._replace(width=2), say("expected"), ts, trace.expected_after[ts]))
    lines.append((_BEST, say("best"), ts, trace.best_after[ts]))
    if _is_bounded(moment):
        rounds, limits = curves.bound_curve(trace, moment.labelled).array.T
        lines.append((curves.BOUND, say("bound"), rounds, limits))
    keys = tuple(line[:2] for line in lines)
    yield Legend(top := area.row(0, legend_height(keys, area.width)), keys)
    up = scales.up_to(max(4, *(line[3][-1] for line in lines)), 5 if area.height > 200 else 3)
    across = curves.rounds_scale(trace.planned_rounds, moment.labelled)
    yield Chart(area.inset(0, top.height + 4, 0, 0), across, up, tuple(_series(lines[::-1])))


def spread(moment: Moment, counts: Ints) -> Iterator[Part]:
    name = say_n(
        "Mistakes in {n} run with a fresh coin",
        "Mistakes in {n} runs with fresh coins",
        len(counts),
    )
    yield from (head := titled(_room(moment), name, []))[0][:1]
    marks = [(float(moment.trace.expected_after[-1]), _EXPECTED, say("expected"))]
    marks.append((moment.mistakes, curves.MISTAKES, say("this run")))
    if moment.bound is not None and _is_bounded(moment):
        marks.append((moment.bound, _BOUND, say("bound")))
    lowest, highest = int(counts.min()), int(counts.max())
    width = (highest - lowest) // _MOST_BARS + 1
    bins = (counts - lowest) // width
    heights = np.bincount(bins[: round(eased(moment.progress, 0.2) * len(bins))])
    left = lowest - 0.5 + np.flatnonzero(heights) * width
    bars = np.column_stack([left, left + width, heights[heights > 0]])
    up = scales.up_to(1.3 * np.bincount(bins).max(), 5)
    # Labels stand on the right of their rules, so the leftmost gets the highest place.
    rules = (
        _rule(at, up.high * (0.98 - 0.08 * place), stroke, text)
        for place, (at, stroke, text) in enumerate(sorted(marks, key=lambda mark: mark[0]))
    )
    ends = lowest - 1, highest + width, *(at + side for at, _, _ in marks for side in (-1, 1))
    across = scales.linear(min(ends), max(ends), 7, say("mistakes"), whole=True)
    yield Chart(head[1], across, up, (Series("hollow bars", Packed.of(bars), _BEST), *rules))


def regret(moment: Moment) -> Iterator[Part]:
    """The regret of this very run."""
    trace, ts = moment.trace, curves.sampled_rounds(moment.t)
    actual = (trace.mistakes_after - trace.best_after)[ts]
    return _regret_chart(moment, [(curves.MISTAKES, say("this run"), ts, actual)])


def expected_regret(moment: Moment, learner: Hedge, tuned: Curve | None) -> Iterator[Part]:
    trace, ts = moment.trace, curves.sampled_rounds(moment.t)
    lines: list[Line] = [(_EXPECTED, say("expected"), ts, trace.regret_after[ts])]
    limits = [learner.regret_bound(trace, t) for t in ts.tolist()]
    if tuned and learner.eta == "tuned":
        lines = [(_EXPECTED, say("expected, with η tuned to each T"), *tuned)]
        limits = [bounds.tuned_regret(trace.hypotheses.size, t) for t in ts.tolist()]
    if _is_bounded(moment):
        lines.append((_BOUND, say("bound"), ts, limits))
    if tuned and learner.eta != "tuned":
        lines.append((_BEST, say("with η tuned to each T"), *tuned))
    return _regret_chart(moment, lines)


def _regret_chart(moment: Moment, lines: list[Line]) -> Iterator[Part]:
    parts, room = titled(_room(moment), say("Regret"), [line[:2] for line in lines])
    values = np.concatenate([line[3] for line in lines])
    up = scales.linear(1.08 * min(values.min(), 0), 1.08 * max(values.max(), 1), 6)
    across = scales.linear(0, moment.t, 5, say("rounds, T"), whole=True)
    yield from parts
    yield Chart(room, across, up, tuple(_series(lines, eased(moment.progress, 0.2))))


def rates(moment: Moment, learner: Hedge, measured: Curve | None) -> Iterator[Part]:
    trace = moment.trace
    size, etas = trace.hypotheses.size, np.geomspace(RATES[0], RATES[-1], 181)
    timid, greedy = np.array([bounds.hedge_terms(size, moment.t, eta) for eta in etas]).T
    own = float(trace.regret_after[-1])
    highest = max(own, measured.regrets.max() if measured else 0, 1)
    top = max(1.1 * highest, 3 * bounds.tuned_regret(size, moment.t))
    terms = (
        (Stroke(Ink.POSITIVE, 1.8), say("ln |H| / η"), timid),
        (Stroke(Ink.NEGATIVE, 1.8), "ηT / 8", greedy),
        (_BOUND, say("bound"), timid + greedy),
    )
    lines: list[Line] = [(s, name, etas[y <= top], y[y <= top]) for s, name, y in terms]
    lines = lines * _is_bounded(moment)
    if measured:
        lines.append((_EXPECTED, say("expected"), *measured))
    series, eta = _series(lines, eased(moment.progress, 0.2)), rate_of(trace, 0)
    if learner.eta != "doubling" and RATES[0] <= eta <= RATES[-1]:
        series.append(_rule(eta, 0.96 * top, _BEST, f"η = {words.decimal(eta, '.3g')}"))
        series.append(Series("dots", Packed.of([(eta, own)]), Stroke(Ink.CHOSEN, 7)))
    parts, room = titled(_room(moment), say("Regret"), [line[:2] for line in lines])
    ticks = tuple((at, words.decimal(at)) for at in RATES[::10].tolist())
    across = Scale(0.8 * ticks[0][0], ticks[-1][0], ticks, "η", log=True)
    yield from parts
    yield Chart(room, across, scales.linear(0, top, 6), tuple(series))
