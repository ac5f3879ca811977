"""The chart of a selection scene: errors against the size of the class."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.language import say
from gui.frames import scales
from gui.frames.geometry import Rect
from gui.frames.marks import Series
from gui.frames.parts import Ink, Packed, Part, Stroke, Swatch
from gui.frames.plots import Chart
from gui.frames.scales import Scale
from gui.frames.titles import titled
from gui.views.common.plane import Keys
from gui.views.selection.moment import Moment, Values

SAMPLE = Stroke(Ink.POSITIVE, 2.4)
TRUE = Stroke(Ink.ERROR, 4)
VALIDATION = Stroke(Ink.CHOSEN, 3, dashed=True)
PENALISED = Stroke(Ink.TEXT, 2.4, dashed=True)
# From the smallest sample to the largest.
_BY_SIZE = TRUE, Stroke(Ink.CHOSEN, 3, dashed=True), Stroke(Ink.TEXT, 2.2)
_RING = 11


class Curve(NamedTuple):
    name: str
    stroke: Stroke
    values: Values
    # Whether this step brings it, and whether its least value is ringed.
    is_new: bool
    is_ringed: bool = True


class Drawing(NamedTuple):
    title: str
    keys: Keys
    series: list[Series]
    highest: float
    # The name of a column after those of the classes.
    extra: str = ""


def _line(curve: Curve, share: float, top: float) -> Iterator[Series]:
    """A curve, drawn from the left up to a share of its length. It ends at the chart's top."""
    values, last = np.array(curve.values, dtype=float), len(curve.values) - 1
    end = last * (share if curve.is_new else 1)
    if above := np.flatnonzero(values > top).tolist():
        at = above[0]
        end = min(end, float(np.interp(top, values[at - 1 : at + 1], [at - 1, at])) if at else -1)
    if end < 0:
        return
    whole = np.arange(int(end) + 1)
    places = np.append(whole, end)
    rows = np.column_stack([places, np.interp(places, np.arange(last + 1), values)])
    ink = curve.stroke.ink
    yield Series("line", Packed.of(rows), curve.stroke)
    yield Series("dots", Packed.of(rows[whole]), Stroke(ink, 5))
    if curve.is_ringed and (share == 1 or not curve.is_new) and values.argmin() <= end:
        yield Series("rings", Packed.of(rows[[values.argmin()]]), Stroke(ink, _RING))


def _curves(title: str, curves: list[Curve], share: float) -> Drawing:
    highest = min(max(0.1, *(float(max(curve.values)) for curve in curves)), 1)
    series = [series for curve in curves for series in _line(curve, share, 1)]
    return Drawing(title, [(curve.stroke, curve.name) for curve in curves], series, highest)


def _bars(heights: Floats, left: float, right: float, ink: Ink, solid: bool) -> Series:
    places = np.flatnonzero(heights > 0)
    rows = np.column_stack([places + left, places + right, heights[places]])
    style: Literal["bars", "hollow bars"] = "bars" if solid else "hollow bars"
    return Series(style, Packed.of(rows), Stroke(ink))


def _errors(moment: Moment, share: float) -> Drawing:
    result, curves = moment.result, []
    for step, name, stroke, values in (
        ("sample-error", say("sample"), SAMPLE, lambda: result.fits.sample_errors),
        ("validation", say("validation"), VALIDATION, lambda: result.validated.sample_errors),
        ("penalty", say("sample + penalty"), PENALISED, lambda: result.penalised),
        ("true-error", say("true error"), TRUE, lambda: result.fits.true_risks),
    ):
        if step in moment.known or stroke == SAMPLE:
            curves.append(Curve(name, stroke, values(), step == moment.name, stroke != SAMPLE))
    # It names the numbers that stand above it, under the planes.
    titles = {
        "sample-error": say("Sample error"),
        "validation": say("Validation error"),
        "penalty": say("Error with penalty"),
    }
    return _curves(titles.get(moment.name, say("True error")), curves, share)


def _split(moment: Moment, share: float) -> Drawing:
    result = moment.result
    risks, best = (np.array(v, dtype=float) for v in (result.fits.true_risks, result.best_risks))
    keys: Keys = [
        (Swatch(Ink.MUTED), say("approximation")),
        (Swatch(Ink.ERROR, "hollow"), say("estimation")),
    ]
    low = best * min(2 * share, 1)
    high = np.where(risks > best, low + (risks - best) * max(2 * share - 1, 0), 0)
    series = [_bars(high, -0.3, 0.3, Ink.ERROR, False), _bars(low, -0.3, 0.3, Ink.MUTED, True)]
    return Drawing(say("True error"), keys, series, max(risks.max(), 0.1))


def _by_size(moment: Moment, share: float) -> Drawing:
    result, is_mean = moment.result, moment.name == "mean"
    if is_mean:
        title = say("Mean true error of {trials} samples", trials=result.scene.trials)
        risks = [moment.draws[size].means.tolist() for size in result.sizes]
    else:
        title = say("True error")
        risks = [fits.true_risks for fits in result.grown[: moment.turn + 2]]
    curves = [
        Curve(f"m = {words.signed(size)}", stroke, values, is_mean or values is risks[-1])
        for size, stroke, values in zip(result.sizes, _BY_SIZE, risks, strict=False)
    ]
    return _curves(title, curves, share)


def _optimism(moment: Moment, share: float) -> Drawing:
    draws = moment.draws[moment.result.size]
    shown, true = (
        np.append(values.mean(axis=1), draws.of_winners(values).mean())
        for values in (draws.validation_errors, draws.true_risks)
    )
    keys: Keys = [
        (Swatch(Ink.CHOSEN, "hollow"), say("validation")),
        (Swatch(Ink.ERROR), say("true error")),
    ]
    series = [
        _bars(share * shown, -0.34, 0, Ink.CHOSEN, False),
        _bars(share * true, 0, 0.34, Ink.ERROR, True),
    ]
    title = say("Mean of {trials} samples", trials=moment.result.scene.trials)
    return Drawing(title, keys, series, max(*shown, *true, 0.1), say("winner"))


_DRAWINGS = {"split": _split, "more-data": _by_size, "mean": _by_size, "optimism": _optimism}


def kind_of(moment: Moment) -> str:
    """Steps of one kind add to the same chart."""
    return moment.name if moment.name in (*_DRAWINGS, "fits") else "errors"


def chart(moment: Moment, share: float, area: Rect) -> Iterator[Part]:
    title, keys, series, highest, extra = _DRAWINGS.get(moment.name, _errors)(moment, share)
    names = [*map(str, moment.result.blocks), *[extra] * bool(extra)]
    across = Scale(-0.5, len(names) - 0.5, tuple(enumerate(names)), say("blocks a side, k"))
    parts, room = titled(area, title, keys)
    yield from parts
    up = scales.up_to(highest, 5 if room.height > 200 else 3, whole=False)
    yield Chart(room, across, scales.percents(up), tuple(series))
