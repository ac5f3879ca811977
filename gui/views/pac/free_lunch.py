"""No free lunch: without an assumption, the cells that the sample missed are coin tosses."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

import numpy as np

from engine import words
from engine.language import say
from engine.progress import Progress
from engine.topics.pac import experiments, free_lunch
from engine.words import percent
from gui.frames import scales
from gui.frames.frame import Layer
from gui.frames.geometry import Plane, Rect
from gui.frames.marks import Series
from gui.frames.motion import eased
from gui.frames.parts import Figure, Ink, Meter, Meters, Packed, Part, Stroke, Swatch
from gui.frames.plane_parts import Axes, Region, Shading
from gui.frames.plots import Chart
from gui.frames.titles import titled
from gui.views.common.blocks import figures_block, meters_block
from gui.views.common.plane import FIT, Keys
from gui.views.pac import evidence, plane
from gui.views.pac.argument import Argument, Drawing, Moment, Slide

_TOSSES = 2
_BOUND = Stroke(Ink.TEXT, 2.5, dashed=True)


def _at_least(share: float) -> str:
    """A lower bound is rounded down, so that it stays true."""
    return percent(np.floor(1000 * share + 1e-9) / 1000)


class NoFreeLunch(Argument):
    placeholders: ClassVar = {
        "unseen": ("unseen",),
        "coins": ("unseen_error",),
        "average": ("least_mean_error", "own_mean_error"),
    }

    def turns(self, name: str) -> int:
        return _TOSSES if name == "coins" else 1

    def prepare(self, name: str, progress: Progress) -> None:
        result, world, seed = self.result, self.result.known_world, self.scene.seed
        others = (free_lunch.tossed(world, result.unseen, seed, turn) for turn in range(_TOSSES))
        self._worlds = [world, *others]
        self._risks = [each.risk(result.fit.chosen.says_one) for each in self._worlds]
        if name == "average":
            self._averages = experiments.averages(self.scene, progress)
            self._now = self._averages.sizes.index(result.sample.size)
            self._least = free_lunch.least_mean_risk(world, result.sample.size)
            sizes = np.unique(np.linspace(0, self._averages.sizes[-1], 60).astype(int)).tolist()
            self._lower_bound = np.array([(m, free_lunch.least_mean_risk(world, m)) for m in sizes])

    def values(self, name: str) -> tuple[str, ...]:
        if name == "average":
            return _at_least(self._least), percent(self._averages.own[self._now])
        unseen = self.result.unseen_share
        return (_at_least(float(unseen / 2)) if name == "coins" else percent(unseen),)

    def slide(self, moment: Moment) -> Slide:
        if moment.name == "average":
            return self._on_average(moment)
        result, (unseen,) = self.result, self.values("unseen")
        shown = figures_block(
            Figure(words.count(int((~result.unseen).sum())), say("cells seen")),
            Figure(words.count(int(result.unseen.sum())), say("cells unseen")),
        )
        caption = say("A new point falls in an unseen cell with chance {share}.", share=unseen)
        rows = [Meter(say("Unseen cells"), (0, float(result.unseen_share)), unseen, Ink.MUTED)]
        if moment.name == "coins":
            tosses = [say("ERM, on tossed truth {number}", number=n + 1) for n in range(_TOSSES)]
            names = [say("ERM, on this world’s truth"), *tosses][: moment.turn + 2]
            for index, (name, risk) in enumerate(zip(names, self._risks, strict=False)):
                grown = eased(moment.progress) if index > moment.turn else 1
                ink = Ink.ERROR if index else Ink.POSITIVE
                rows.append(Meter(name, (0, float(risk) * grown), percent(risk), ink))
            caption = say(
                "This truth gives the same sample. Averaged over all such truths, every learner "
                "errs on at least {share}.",
                share=self.values("coins")[0],
            )
        meters = meters_block(len(rows), lambda area: [Meters(area, tuple(rows))])
        meaning = say("A cell is coloured if some point has fallen in it.")
        if moment.name == "coins":
            meaning = say(
                "A coin has labelled each unseen cell. Any prediction there is wrong half the time."
            )
        return Slide(
            caption, [shown, meters, evidence.note(meaning)], partial(self._drawing, moment)
        )

    def _shading(self, on: Plane, number: int) -> Shading:
        """The cells that were seen, or from 1 on a tossed truth."""
        levels = self._worlds[number].labels.reshape(self.result.unseen.shape) * 254
        levels = levels if number else np.where(self.result.unseen, 127, levels)
        return Shading(on, Packed.of(levels.astype(np.uint8)))

    def _drawing(self, moment: Moment, on: Plane) -> Drawing:
        result, keys = self.result, plane.sample_keys(self.result, self.result.sample)
        layers: list[Part | Layer] = [self._shading(on, moment.turn)]
        if moment.name == "coins":
            layers.append(Layer(self._shading(on, moment.turn + 1), eased(moment.progress)))
        else:
            keys.append((Swatch(Ink.FAINT, "hollow"), say("cells unseen")))
        layers.append(Axes(on))
        if moment.name == "coins" and (fit := result.fit.chosen.hypothesis):
            layers.append(Region(on, fit, FIT, False))
            keys.append((FIT, say("fit")))
        return Drawing([*layers, *plane.dots(result, on, result.sample, None)], keys)

    def _on_average(self, moment: Moment) -> Slide:
        (least, own), mass = self.values("average"), self.result.known_world.mass
        rows = [
            Figure(percent(self._averages.random[self._now]), say("ERM, random truths"), Ink.ERROR),
            Figure(least, say("lower bound")),
            Figure(own, say("ERM, this truth"), Ink.POSITIVE),
        ]
        tex = r"\frac{1}{2} \, \Sigma_x \, D(x) \, (1 - D(x))^m"
        if mass.min() == mass.max():
            tex = rf"\frac{{1}}{{2}} \, (1 - 1/n)^m, \quad n = {words.tex_count(len(mass))}"
        heading = say("At m = {m}", m=self.result.sample.size)
        caption = say(
            "Averaged over all truths, every learner errs on at least {share}. On one given truth "
            "it may do far better.",
            share=least,
        )
        blocks = [evidence.table(heading, rows), evidence.formula(tex)]
        return Slide(caption, blocks, chart=partial(self._chart, moment))

    def _chart(self, moment: Moment, area: Rect) -> Iterator[Part]:
        sizes, own, random, trials = self._averages
        lines = (
            (Stroke(Ink.ERROR, 3.5), say("ERM, random truths"), np.column_stack([sizes, random])),
            (_BOUND, say("lower bound"), self._lower_bound),
            (Stroke(Ink.POSITIVE, 3.5), say("ERM, this truth"), np.column_stack([sizes, own])),
        )
        reach = eased(moment.progress) * sizes[-1]
        series = [Series("line", Packed.of(v[v[:, 0] <= reach]), stroke) for stroke, _, v in lines]
        size, highest = self.result.sample.size, max(0.58, own.max(), random.max())
        up = scales.percents(scales.up_to(highest, 6, whole=False))
        series.insert(0, evidence.size_mark(size, 0.96 * up.high))
        keys: Keys = [line[:2] for line in lines]
        parts, room = titled(area, say("Mean true error in {trials} trials", trials=trials), keys)
        yield from parts
        across = scales.linear(0, sizes[-1], 6, say("sample size m"), whole=True)
        yield Chart(room, across, up, tuple(series))
