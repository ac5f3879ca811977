"""No free lunch: without an assumption, the cells that the sample missed are coin tosses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, Self

import numpy as np

from engine import words
from engine.arrays import Floats, Mask
from engine.batch.sampling import Sample
from engine.hypotheses.hypothesis import Hypothesis
from engine.language import say
from engine.progress import Progress
from engine.topics.pac import experiments, free_lunch
from engine.topics.pac.experiments import Averages
from engine.topics.pac.result import PacResult
from engine.words import percent
from gui.frames.blocks import Row, bar, bars, derivation, figures, note, table
from gui.frames.frame import Layer
from gui.frames.marks import Line
from gui.frames.motion import eased
from gui.frames.parts import Figure, Ink, Meter, Packed, Part, Swatch
from gui.frames.plane_parts import Axes, Region, Shading
from gui.frames.plots import plot
from gui.frames.points import ShownSample
from gui.frames.scales import Axis
from gui.show.slide import Moment, Slide
from gui.views.common.plane import FIT, label_keys, label_levels
from gui.views.common.world_picture import sample_dots
from gui.views.pac.argument import Finding, Source, at_least, size_rule

_TOSSES = 2


@dataclass(frozen=True)
class UnseenCells(Finding):
    placeholders: ClassVar = {"unseen": ("unseen",), "coins": ("unseen_error",)}

    sample: Sample
    unseen: Mask
    share: Fraction
    # The shading of the cells that were seen, and then of each truth that has been tossed.
    shadings: Sequence[Packed]
    fit: Hypothesis | None = None
    # The fit's true risk in this world, and then under each of those truths.
    risks: Sequence[Fraction] = ()

    @staticmethod
    def turns(result: PacResult, name: str) -> int:
        return _TOSSES if name == "coins" else 1

    @classmethod
    def work_out(cls, result: Source, name: str, progress: Progress) -> list[Self]:
        world, unseen = result.known_world, result.unseen
        seen = np.where(unseen, 127, world.labels.reshape(unseen.shape) * 254).astype(np.uint8)
        found = cls(result.setting, result.sample, unseen, result.unseen_share, [Packed.of(seen)])
        if name == "unseen":
            return [found]
        fit, turns = result.fit.chosen, []
        found = replace(found, fit=fit.hypothesis, risks=[world.risk(fit.says_one)])
        for turn in range(_TOSSES):
            tossed = free_lunch.tossed(world, unseen, result.scene.seed, turn)
            shading = label_levels(tossed.labels.reshape(unseen.shape) == 1)
            risk = tossed.risk(fit.says_one)
            found = replace(found, shadings=[*found.shadings, shading], risks=[*found.risks, risk])
            turns.append(found)
        return turns

    def values(self, name: str) -> tuple[str, ...]:
        return (at_least(float(self.share / 2)) if name == "coins" else percent(self.share),)

    def slide(self, at: Moment) -> Slide:
        (share,) = self.values(at.name)
        keys = label_keys(at.scene.names) if self.sample.size else []
        if self.risks:
            caption = say(
                "This truth gives the same sample. Averaged over all such truths, every learner "
                "has a true error of at least {share}.",
                share=share,
            )
            meaning = say(
                "A coin has labelled each unseen cell. Any prediction there is wrong half the time."
            )
        else:
            caption = say("A new point falls in an unseen cell with chance {share}.", share=share)
            meaning = say("A cell is coloured if some point has fallen in it.")
            keys.append((Swatch(Ink.FAINT, "hollow"), say("cells unseen")))
        if self.fit:
            keys.append((FIT, say("fit")))
        counts = figures(
            Figure(words.count(int((~self.unseen).sum())), say("cells seen")),
            Figure(words.count(int(self.unseen.sum())), say("cells unseen")),
        )
        evidence = [counts, bars("", *self._bars(eased(at.progress))), note(meaning)]
        samples = [ShownSample(at.scene, self.sample)]
        return Slide(caption, self._layers(at), keys, evidence, samples=samples)

    def _bars(self, grown: float) -> Iterator[Meter]:
        yield bar(say("Unseen cells"), float(self.share), percent(self.share), Ink.MUTED)
        for toss, risk in enumerate(self.risks):
            length = float(risk) * (grown if toss == len(self.risks) - 1 else 1)
            if toss:
                name = say("ERM, on random truth {number}", number=toss)
                yield bar(name, length, percent(risk), Ink.ERROR)
            else:
                yield bar(say("ERM, on this world’s truth"), length, percent(risk))

    def _layers(self, at: Moment) -> Iterator[Part | Layer]:
        yield Shading(at.plane, self.shadings[at.turn])
        if self.risks:
            yield Layer(Shading(at.plane, self.shadings[-1]), eased(at.progress))
        yield Axes(at.plane)
        if self.fit:
            yield Region(at.plane, self.fit, FIT, False)
        yield from sample_dots(at.plane, self.sample, None, self.sample.size)


@dataclass(frozen=True)
class Average(Finding):
    placeholders: ClassVar = {"average": ("least_mean_error", "own_mean_error")}

    averages: Averages
    # The lower bound at the scene's own size, and as rows of m and its value there.
    least: float
    lower_bound: Floats
    # How many cells there are, if all are equally likely.
    even_cells: int | None

    @classmethod
    def work_out(cls, result: Source, name: str, progress: Progress) -> list[Self]:
        world, averages = result.known_world, experiments.averages(result.scene, progress)
        least = free_lunch.least_mean_risk(world, result.sample.size)
        sizes = np.unique(np.linspace(0, averages.sizes[-1], 60).astype(int)).tolist()
        curve = np.array([(m, free_lunch.least_mean_risk(world, m)) for m in sizes])
        cells = len(world.mass) if world.mass.min() == world.mass.max() else None
        return [cls(result.setting, averages, least, curve, cells)]

    def _at_own_size(self, risks: Floats) -> str:
        return percent(risks[self.averages.sizes.index(self.setting.sample_size)])

    def values(self, name: str) -> tuple[str, ...]:
        return at_least(self.least), self._at_own_size(self.averages.own)

    def slide(self, at: Moment) -> Slide:
        (sizes, own, random, trials), size = self.averages, self.setting.sample_size
        shown, (bound_sizes, bound) = eased(at.progress), self.lower_bound.T
        lines = [
            Line(sizes, random, name=say("ERM, random truths"), role="error", shown=shown),
            Line(bound_sizes, bound, name=say("lower bound"), role="bound", shown=shown),
            Line(sizes, own, name=say("ERM, this truth"), shown=shown),
        ]
        chart = plot(
            say("Mean true error in {trials} trials", trials=trials),
            *lines,
            size_rule(size),
            x=Axis(say("sample size m"), "count", high=sizes[-1]),
            y=Axis(unit="percent", at_least=0.58),
        )
        values = self._at_own_size(random), *self.values(at.name)
        rows = (
            Row(line.name, [value], line.stroke.ink, True)
            for line, value in zip(lines, values, strict=True)
        )
        tex = r"\frac{1}{2} \, \Sigma_x \, D(x) \, (1 - D(x))^m"
        if self.even_cells:
            tex = rf"\frac{{1}}{{2}} \, (1 - 1/n)^m, \quad n = {words.tex_count(self.even_cells)}"
        caption = say(
            "Averaged over all truths, every learner has a true error of at least {share}. On one "
            "given truth it may do far better.",
            share=at_least(self.least),
        )
        evidence = [table(say("At m = {m}", m=size), *rows), derivation(tex, height=54)]
        return Slide(caption, chart, evidence=evidence)
