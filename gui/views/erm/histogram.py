"""The true errors of many samples."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.arrays import Ints
from engine.batch.trials import Trials, tolerated_risk
from engine.language import message, say, say_n
from engine.topics.erm.result import ErmResult
from engine.words import percent
from gui.frames import scales
from gui.frames.geometry import Rect
from gui.frames.marks import Series
from gui.frames.parts import Ink, Packed, Part, Stroke, Swatch
from gui.frames.plots import Chart
from gui.frames.titles import titled
from gui.views.common.plane import Keys
from gui.views.erm import wording

_MOST_BINS = 44


class Experiment(NamedTuple):
    result: ErmResult
    trials: Trials


class Histogram:
    """The bars. Bins include their right edge, and one ends on the line of failure."""

    def __init__(self, experiments: list[Experiment]) -> None:
        self.experiments, self._result = experiments, experiments[-1].result
        self._line = float(tolerated_risk(self._result.erm, self._result.scene.epsilon))
        reach = max(1.25 * self._line, *(each.trials.true_risks.max() for each in experiments))
        self._width = next(
            w for w in (0.002, 0.005, 0.01, 0.02, 0.05, 0.1) if reach / w <= _MOST_BINS
        )
        self._bins = [self._binned(each.trials) for each in experiments]
        across = scales.linear(-self._width, reach + self._width, 6, say("true error"))
        self._across = scales.percents(across)
        self._tallest = max(np.unique(bins, return_counts=True)[1].max() for bins in self._bins)

    def _binned(self, trials: Trials) -> Ints:
        bins = np.ceil((trials.true_risks - self._line) / self._width - 1e-9).astype(np.int64)
        return np.where(trials.failed, np.maximum(bins, 1), np.minimum(bins, 0))

    def parts(self, share: float, marked: float | None, area: Rect) -> Iterator[Part]:
        count = len(self._bins[0])
        arrived = max(1, round(share * count))
        series, keys = list[Series](), Keys()
        for (result, trials), bins in zip(self.experiments, self._bins, strict=True):
            filled, heights = np.unique(bins[:arrived], return_counts=True)
            right = self._line + filled * self._width
            bars = Packed.of(np.column_stack([right - self._width, right, heights]))
            hollow = result.fair and len(self.experiments) > 1
            ink = Ink.MUTED if result.fair else Ink.ERROR
            series.insert(0, Series("hollow bars" if hollow else "bars", bars, Stroke(ink)))
            name = message("fair: {share} fail") if result.fair else message("biased: {share} fail")
            failing = percent(trials.failed[:arrived].mean())
            keys.append((Swatch(ink, "hollow" if hollow else "solid"), say(name, share=failing)))
        up = scales.linear(0, 1.15 * self._tallest, 5, whole=True)
        heading = say_n("True error over {n} sample", "True error over {n} samples", count)
        parts, room = titled(area, heading, keys)
        yield from parts
        # The words of the two rules stand a line apart, however low the chart is.
        under_mark = min(0.82, 0.96 - 24 / Chart(room, self._across, up, ()).plot.height)
        dashed = Stroke(Ink.TEXT, 2, dashed=True)
        line = Packed.of([(self._line, (0.95 if marked is None else under_mark) * up.high)])
        series.append(Series("rule", line, dashed, text=wording.limit(self._result)))
        if marked is not None:
            place = Packed.of([(marked, 0.96 * up.high)])
            series.append(Series("rule", place, Stroke(Ink.CHOSEN, 2.5), text=say("this one")))
        yield Chart(room, self._across, up, tuple(series))

    def sample_at(self, chart: Chart, x: float) -> tuple[ErmResult, int] | None:
        """One of the samples in the bar under a place on the stage."""
        plot, scale = chart.plot, chart.x
        risk = scale.low + (x - plot.left) / plot.width * (scale.high - scale.low)
        wanted = np.ceil((risk - self._line) / self._width)
        for each, bins in reversed(list(zip(self.experiments, self._bins, strict=True))):
            if len(numbers := np.flatnonzero(bins == wanted)):
                # Each click on a bar opens its next sample.
                later = numbers[numbers > self._result.scene.draw]
                return each.result, int((later if len(later) else numbers)[0])
        return None
