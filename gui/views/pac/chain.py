"""The chain of four numbers, from the measured chance of failure to |H|·e^(−εm)."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np

from engine import bounds, words
from engine.arrays import Floats
from engine.batch.trials import FailureCurve
from engine.language import message, say
from engine.progress import Progress
from engine.topics.pac import experiments
from engine.topics.pac.result import not_fair
from engine.topics.pac.setup import CHAIN
from gui.frames.blocks import Row, derivation, note, table, warning
from gui.frames.column import Block
from gui.frames.marks import LOOKS, Band, Dots, Level, Line, Mark, Role, Rule
from gui.frames.motion import eased
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.show.slide import Moment, Slide
from gui.views.common import phrases
from gui.views.common.placeholders import NO_VALUE
from gui.views.pac.argument import Finding, Source, chance, size_rule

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
    role: Role
    # At each size that was tried.
    values: Floats
    # For one that is measured, its trials.
    curve: FailureCurve | None = None


@dataclass(frozen=True)
class Chain(Finding):
    placeholders: ClassVar = {
        "failure": ("failures",),
        "survival": ("survivals",),
        "union": ("union_sum",),
        "bound": ("union_bound",),
        "solve": ("needed", "sufficed"),
    }

    sizes: list[int]
    # Up to the step's own.
    links: Sequence[_Link]
    # In the last step: the size that the bound asks for, and the one that sufficed.
    needed: int | None = None
    sufficed: int | None = None

    @classmethod
    def work_out(cls, result: Source, name: str, progress: Progress) -> list[Self]:
        scene, setting = result.scene, result.setting
        failures, survivals, sums = experiments.chain(scene, progress)
        sizes = failures.sizes
        loose = [bounds.union_bound(setting.class_size, scene.epsilon, m) for m in sizes]
        links = [
            _Link(say("ERM fails"), "error", failures.rates, failures),
            _Link(say("a bad one survives"), "chosen", survivals.rates, survivals),
            _Link(say("union sum"), "result", np.array(sums)),
            _Link(say("bound"), "bound", np.array(loose)),
        ]
        if name == "solve":
            return [cls(setting, sizes, links, result.needed_size, survivals.sufficed(scene.delta))]
        return [cls(setting, sizes, links[: CHAIN.index(name) + 1])]

    @property
    def _holds(self) -> bool:
        return self.setting.is_fair and self.setting.is_realizable

    @property
    def _now(self) -> int:
        """The place of the scene's own size among those tried."""
        return self.sizes.index(self.setting.sample_size)

    def _written(self, link: _Link) -> str:
        if link.curve or self.setting.is_fair:
            return chance(link.values[self._now], is_bound=link.curve is None)
        return NO_VALUE

    def values(self, name: str) -> tuple[str, ...]:
        if name == "solve":
            sizes = (self.needed, self.sufficed) if self._holds else (None, None)
            return tuple(NO_VALUE if m is None else words.signed(m) for m in sizes)
        last = self.links[-1]
        return (words.count(last.curve.failures[self._now]) if last.curve else self._written(last),)

    def slide(self, at: Moment) -> Slide:
        numbers = table(say("At m = {m}", m=self.setting.sample_size), *self._rows())
        evidence = [numbers, self._remark(at.name)]
        return Slide(self._caption(at.name), self._chart(at), evidence=evidence)

    def _rows(self) -> Iterator[Row]:
        setting = self.setting
        # Whether each number is proved to be at least the one before it.
        follows = False, setting.is_realizable, setting.is_fair, setting.is_fair
        for link, is_above, tex in zip(self.links, follows, _FORMULAS, strict=False):
            name = say("{name}, measured", name=link.name) if link.curve else link.name
            name = f"≤ {name}" if is_above else name
            yield Row(name, [self._written(link)], LOOKS[link.role].ink, True, tex)

    def _remark(self, name: str) -> Block | None:
        if not self.setting.is_fair:
            return warning(not_fair())
        if not self.setting.is_realizable and name != "failure":
            return warning(say("Not realizable: ERM can fail although no bad hypothesis survives."))
        if self.needed is not None:
            return derivation(phrases.bound_formula(self.needed, is_realizable=True))
        return note(say(_NOTES[name])) if name in _NOTES else None

    def _caption(self, name: str) -> str:
        value = self.values(name)[0]
        counts = {"count": value, "trials": self.setting.scene.trials}
        if name == "failure":
            return say("ERM’s true error was above ε in {count} of {trials} trials.", **counts)
        if name == "survival":
            return say("Some bad hypothesis survived in {count} of {trials} trials.", **counts)
        if not self.setting.is_fair:
            return not_fair()
        if name == "union":
            return say("The chances of all bad hypotheses to survive add up to {sum}.", sum=value)
        if name == "bound":
            grows = say("If each hypothesis counts as only just bad, the sum is {sum}.", sum=value)
            if self.links[-1].values[self._now] < 1:
                return grows
            return words.sentences(grows, say("A bound of 1 or more is vacuous."))
        if self._holds:
            return say(
                "For m ≥ {m}, the bound is at most δ. So is the chance that ERM fails.", m=value
            )
        return say(
            "This chain promises nothing here. Hoeffding’s bound asks for m = {m} to come within "
            "ε of the best.",
            m=self.needed,
        )

    def _chances(self, at: Moment) -> Axis:
        """The upright axis. It makes room for the union sum only as that comes."""
        scene, high = self.setting.scene, 1.0
        least = math.floor(math.log10(min(1 / max(scene.trials, 100), scene.delta)))
        if self.setting.is_fair and at.has_reached("union"):
            grown = eased(at.progress) if at.name == "union" else 1
            high = 10 ** (grown * math.ceil(math.log10(self.setting.class_size)))
        return Axis(low=10.0 ** max(least, -9) / 2, high=2 * high, log=True)

    def _marks(self, link: _Link, shown: float, up: Axis) -> Iterator[Mark]:
        # A logarithmic axis has no place for a chance of 0.
        kept, size = link.values > 0, self.setting.sample_size
        sizes, now = np.array(self.sizes)[kept], link.values[self._now]
        if (up.low or 0) <= now <= (up.high or 0) and size <= sizes[int(shown * (len(sizes) - 1))]:
            yield Dots([size], [now], role=link.role, radius=6)
        yield Line(sizes, link.values[kept], name=link.name, role=link.role, shown=shown)
        if link.curve:
            low, high = link.curve.band
            yield Band(sizes, low[kept], high[kept], role=link.role, shown=shown)

    def _chart(self, at: Moment) -> Block:
        scene, up, marks = self.setting.scene, self._chances(at), list[Mark]()
        for link in self.links:
            is_new = link is self.links[-1] and at.name != "solve"
            if link.curve or self.setting.is_fair:
                marks += self._marks(link, eased(at.progress) if is_new else 1, up)
        if self.needed is not None and self._holds:
            name = f"δ = {words.decimal(scene.delta)}"
            marks.append(Level(scene.delta, name=name, shown=eased(at.progress, 0, 0.7)))
            if at.progress > 0.7:
                marks.append(Rule(self.needed, words.signed(self.needed), role="bound", height=0.6))
        return plot(
            say("Chances, with 95% bands from {trials} trials", trials=scene.trials),
            *marks,
            size_rule(self.setting.sample_size),
            x=Axis(say("sample size m"), "count", high=self.sizes[-1]),
            y=up,
        )
