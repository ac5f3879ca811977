"""The chain of four numbers, from the measured chance of failure to |H|·e^(−εm)."""

import math
from collections.abc import Iterator
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np

from engine import bounds, words
from engine.arrays import Floats
from engine.language import message, say
from engine.progress import Progress
from engine.topics.pac import experiments
from engine.topics.pac.result import not_fair
from engine.topics.pac.setup import CHAIN
from gui.frames import scales
from gui.frames.geometry import Rect
from gui.frames.marks import Series
from gui.frames.motion import eased
from gui.frames.parts import Figure, Ink, Packed, Part, Stroke
from gui.frames.plots import Chart
from gui.frames.scales import Scale
from gui.frames.titles import titled
from gui.views.common import phrases
from gui.views.common.placeholders import NO_VALUE
from gui.views.common.plane import Keys
from gui.views.pac import evidence
from gui.views.pac.argument import Argument, Moment, Slide

_DELTA = Stroke(Ink.MUTED, 1.6)
_FORMULAS = (
    r"P(L_D(h_S) > \varepsilon)",
    r"P(\exists h: L_D(h) > \varepsilon, \; L_S(h) = 0)",
    r"\Sigma_{h:\, L_D(h) > \varepsilon} \, (1 - L_D(h))^m",
    words.CLASS_SIZE + r" \, e^{-\varepsilon m}",
)
_NOTES = {
    "failure": message(
        "Each trial draws a new sample. ERM fails if it then picks a bad hypothesis."
    ),
    "survival": message(
        "ERM’s pick makes no sample error. So it is bad only if a bad hypothesis survives."
    ),
    "union": message("The chance of a union is at most the sum of the chances. This sum is exact."),
}


class _Link(NamedTuple):
    name: str
    stroke: Stroke
    # At each size that was tried.
    values: Floats
    # For one that is measured, the ends of its 95% interval.
    band: tuple[Floats, Floats] | None = None

    @property
    def is_measured(self) -> bool:
        return self.band is not None


class Chain(Argument):
    placeholders: ClassVar = {
        "failure": ("failures",),
        "survival": ("survivals",),
        "union": ("union_sum",),
        "bound": ("union_bound",),
        "solve": ("needed", "sufficed"),
    }

    def prepare(self, name: str, progress: Progress) -> None:
        self._chain = experiments.chain(self.scene, progress)
        self._sizes = self._chain.failures.sizes
        self._now = self._sizes.index(self.result.sample.size)
        _ = self.result.needed_size

    @property
    def _holds(self) -> bool:
        return self.result.fair and self.result.realizable

    def _links(self) -> list[_Link]:
        failures, survivals, sums = self._chain
        size, epsilon = self.result.erm.size, self.scene.epsilon
        loose = np.array([bounds.union_bound(size, epsilon, m) for m in self._sizes])
        return [
            _Link(say("ERM fails"), Stroke(Ink.ERROR, 3.5), failures.rates, failures.band),
            _Link(
                say("a bad one survives"), Stroke(Ink.CHOSEN, 2.5), survivals.rates, survivals.band
            ),
            _Link(say("union sum"), Stroke(Ink.POSITIVE, 3.5), np.array(sums)),
            _Link(say("bound"), Stroke(Ink.TEXT, 2.5, dashed=True), loose),
        ]

    def _written(self, link: _Link) -> str:
        value = link.values[self._now]
        if link.is_measured:
            return evidence.chance(value)
        return evidence.chance(value, is_bound=True) if self.result.fair else NO_VALUE

    def values(self, name: str) -> tuple[str, ...]:
        if name in ("failure", "survival"):
            curve = self._chain.failures if name == "failure" else self._chain.survivals
            return (words.count(curve.failures[self._now]),)
        if name != "solve":
            return (self._written(self._links()[CHAIN.index(name)]),)
        enough = self._chain.survivals.sufficed(self.scene.delta)
        return (
            words.signed(self.result.needed_size) if self._holds else NO_VALUE,
            words.signed(enough) if self._holds and enough is not None else NO_VALUE,
        )

    def slide(self, moment: Moment) -> Slide:
        result, name = self.result, moment.name
        links = self._links()[: CHAIN.index(name) + 1]
        rows = []
        for index, link in enumerate(links):
            follows = (False, result.realizable, result.fair, result.fair)[index]
            meaning = say("{name}, measured", name=link.name) if link.is_measured else link.name
            rows.append(Figure(self._written(link), "≤ " * follows + meaning, link.stroke.ink))
        blocks = [evidence.table(say("At m = {m}", m=result.sample.size), rows, _FORMULAS)]
        if not result.fair:
            blocks.append(evidence.warning(not_fair()))
        elif not result.realizable and name != "failure":
            broken = say("Not realizable: ERM can fail although no bad hypothesis survives.")
            blocks.append(evidence.warning(broken))
        elif name == "solve":
            blocks.append(evidence.formula(phrases.bound_formula(result.needed_size, True)))
        elif name in _NOTES:
            blocks.append(evidence.note(say(_NOTES[name])))
        return Slide(self._caption(name), blocks, chart=partial(self._chart, moment, links))

    def _caption(self, name: str) -> str:
        result, value = self.result, self.values(name)[0]
        counts = {"count": value, "trials": self.scene.trials}
        if name == "failure":
            return say("ERM’s true error was above ε in {count} of {trials} trials.", **counts)
        if name == "survival":
            return say("Some bad hypothesis survived in {count} of {trials} trials.", **counts)
        if not result.fair:
            return not_fair()
        if name == "union":
            return say("The chances of all bad hypotheses to survive add up to {sum}.", sum=value)
        if name == "bound":
            is_empty = self._links()[-1].values[self._now] >= 1
            return words.sentences(
                say("Count every hypothesis as barely bad, and the sum grows to {sum}.", sum=value),
                say("A bound of 1 or more says nothing.") * bool(is_empty),
            )
        if self._holds:
            return say(
                "From m = {m} on the bound is at most δ, and so is the chance to fail.", m=value
            )
        return say(
            "This chain promises nothing here. Hoeffding’s bound asks for m = {m} to come within "
            "ε of the best.",
            m=result.needed_size,
        )

    def _log_scale(self, highest: float) -> Scale:
        low = math.floor(math.log10(min(1 / max(self.scene.trials, 100), self.scene.delta)))
        low, high = max(low, -9), math.ceil(math.log10(highest))
        stride = math.ceil((high - low) / 8)
        marks = tuple(
            (10.0**n, words.decimal(10.0**n) if abs(n) < 3 else "10" + words.superscript(n))
            for n in range(low, high + 1)
            if n % stride == 0
        )
        return Scale(10.0**low / 2, 10.0**high * 2, marks, log=True)

    def _chart(self, moment: Moment, links: list[_Link], area: Rect) -> Iterator[Part]:
        result, sizes = self.result, np.array(self._sizes)
        grown = 1 if moment.name == "solve" else eased(moment.progress)
        known = [link for link in links if link.is_measured or result.fair]
        up = self._log_scale(result.erm.size if len(known) > 2 else 1)
        if moment.name == "union" and result.fair:
            # The scale makes room for the sum as it comes.
            up = up._replace(high=2 * (up.high / 2) ** grown)
            up = up._replace(ticks=tuple(tick for tick in up.ticks if tick[0] <= up.high))
        keys: Keys = [(link.stroke, link.name) for link in known]
        series: list[Series] = []
        for link in known:
            reach = sizes[-1] * (grown if link is links[-1] else 1)
            rows = np.column_stack([sizes, link.values])
            shown = (sizes <= reach) & (link.values >= up.low) & (link.values <= up.high)
            seen = rows[shown]
            if link.band:
                band = Packed.of(np.column_stack([sizes, *link.band])[shown])
                series.insert(0, Series("band", band, link.stroke))
            series.append(Series("line", Packed.of(seen), link.stroke))
            now = seen[seen[:, 0] == result.sample.size]
            series.append(Series("dots", Packed.of(now), Stroke(link.stroke.ink, 6)))
        top = up.high / (up.high / up.low) ** 0.04
        series.insert(0, evidence.size_mark(result.sample.size, top))
        if moment.name == "solve" and self._holds:
            delta = self.scene.delta
            keys.append((_DELTA, f"δ = {words.decimal(delta)}"))
            line = Packed.of([(0, delta), (sizes[-1] * eased(moment.progress, 0, 0.7), delta)])
            series.append(Series("line", line, _DELTA))
            if moment.progress > 0.7 and result.needed_size <= sizes[-1]:
                mark = Packed.of([(result.needed_size, math.sqrt(delta * top))])
                text = words.signed(result.needed_size)
                series.append(Series("rule", mark, Stroke(Ink.TEXT, 2), text=text))
        heading = say("Chances, with 95% bands from {trials} trials", trials=self.scene.trials)
        parts, room = titled(area, heading, keys)
        yield from parts
        across = scales.linear(0, sizes[-1], 6, say("sample size m"), whole=True)
        yield Chart(room, across, up, tuple(series))
