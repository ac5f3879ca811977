"""The charts of the perceptron view."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from engine import words
from engine.language import say
from engine.online.convergence import Convergence
from gui.frames import scales
from gui.frames.geometry import Rect
from gui.frames.marks import Series
from gui.frames.parts import Ink, Packed, Part, Stroke
from gui.frames.plots import Chart
from gui.frames.scales import Scale
from gui.frames.titles import titled
from gui.views.common.plane import Keys
from gui.views.online.curves import MISTAKES, sampled_rounds, stairs

_ALONG, _FLOOR = Stroke(Ink.POSITIVE, 3.2), Stroke(Ink.POSITIVE, 2, dashed=True)
_LENGTH, _CEILING = Stroke(Ink.CHOSEN, 3.2), Stroke(Ink.CHOSEN, 2, dashed=True)
_BOUND = Stroke(Ink.MUTED, 2.2, dashed=True)


def _rows(*columns: ArrayLike) -> Packed:
    return Packed.of(np.column_stack(columns).astype(float))


def _most_ticks(room: Rect) -> int:
    return 5 if room.height > 220 else 3


def mistakes(run: Convergence, made: int, area: Rect) -> Iterator[Part]:
    """The first mistakes against the rounds."""
    counts = sampled_rounds(made)
    end = run.rounds if made == run.mistakes else int(run.mistaken_rounds[made + 1])
    line = Series("line", stairs(run.mistaken_rounds[counts], counts, end), MISTAKES)
    parts, room = titled(area, say("Mistakes so far"), ())
    yield from parts
    across = scales.linear(0, max(run.rounds, 1), 4, say("round"), whole=True)
    yield Chart(room, across, scales.up_to(max(run.mistakes, 4), _most_ticks(room)), (line,))


def proof(
    run: Convergence, along: int | None, length: int | None, zoom: float, area: Rect
) -> Iterator[Part]:
    """w·w* and ‖w‖ up to so many mistakes, and their limits. A full `zoom` shows those meet."""
    margin, reach = run.margin, float(max(run.mistakes, 1))
    top = run.radius * math.sqrt(reach)
    if margin:
        reach *= (1.2 * margin.bound / reach) ** zoom
        top = max(run.radius * math.sqrt(reach), margin.gamma * reach)
        top = top if length is not None else max(run.along[-1], margin.gamma)
    keys: Keys = []
    series = []
    if length is not None:
        smooth, counts = reach * np.linspace(0, 1, 60) ** 2, sampled_rounds(length)
        series.append(Series("line", _rows(smooth, run.radius * np.sqrt(smooth)), _CEILING))
        series.append(Series("line", _rows(counts, run.lengths[counts]), _LENGTH))
        keys += [(_CEILING, "R√M"), (_LENGTH, "‖w‖")]
    if margin and along is not None:
        counts = sampled_rounds(along)
        series.append(Series("line", _rows([0, reach], [0, margin.gamma * reach]), _FLOOR))
        series.append(Series("line", _rows(counts, run.along[counts]), _ALONG))
        keys += [(_ALONG, "w·w*"), (_FLOOR, "γM")]
    if margin and zoom and margin.bound <= reach:
        meeting = _rows([margin.bound], [margin.gamma * margin.bound])
        rule = _rows([margin.bound], [0.2 * top])
        series.append(Series("rule", rule, _BOUND, text="(R/γ)²"))
        series.append(Series("line", Packed.of([*rule.array, *meeting.array]), _BOUND))
        series.append(Series("dots", meeting, Stroke(Ink.TEXT, 6)))
    parts, room = titled(area, say("The weights"), keys)
    yield from parts
    across = scales.linear(0, reach, 5, say("mistakes, M"), whole=True)
    yield Chart(room, across, scales.linear(0, 1.04 * top, _most_ticks(room)), tuple(series))


def margins(runs: Sequence[Convergence], shown: int, area: Rect) -> Iterator[Part]:
    """The mistakes and the bound of the first runs, with the margin narrowing to the right."""
    rows = np.array([(1 / r.margin.gamma, r.mistakes, r.margin.bound) for r in runs if r.margin])
    narrowness, made, bounds = rows[:shown].T
    series = (
        Series("line", _rows(narrowness, bounds), _BOUND),
        Series("dots", _rows(narrowness, bounds), Stroke(Ink.MUTED, 4)),
        Series("line", _rows(narrowness, made), MISTAKES),
        Series("dots", _rows(narrowness, made), Stroke(MISTAKES.ink, 5)),
    )
    keys = (MISTAKES, say("mistakes")), (_BOUND, say("bound (R/γ)²"))
    parts, room = titled(area, say("As the margin narrows"), keys)
    yield from parts
    low, high = rows[0, 0] / 1.3, rows[-1, 0] * 1.3
    round_values = (digit / 10**power for power in range(9) for digit in (5, 2, 1))
    ticks = [(1 / g, words.number(g)) for g in round_values if low <= 1 / g <= high]
    ticks = ticks[:: math.ceil(len(ticks) / 5) or 1]
    across = Scale(low, high, tuple(ticks), say("margin γ"), log=True)
    yield Chart(room, across, scales.counts(1, math.ceil(rows[:, 2].max()), 5), series)


def orders(runs: Sequence[Convergence], shown: int, area: Rect) -> Iterator[Part]:
    """A bar for the mistakes in each of the first orders."""
    bars = [(n - 0.35, n + 0.35, run.mistakes) for n, run in enumerate(runs[:shown], 1)]
    parts, room = titled(area, say("Mistakes in each order"), ())
    yield from parts
    ticks = tuple((float(n), str(n)) for n in range(1, len(runs) + 1))
    across = Scale(0.4, len(runs) + 0.6, ticks, say("order"))
    up = scales.up_to(max(4, *(run.mistakes for run in runs)), _most_ticks(room))
    yield Chart(room, across, up, (Series("bars", Packed.of(bars), MISTAKES),))
