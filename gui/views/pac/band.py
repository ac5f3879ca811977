"""Hoeffding's band for a fixed hypothesis, ERM's pick outside it, and the band for all."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.batch.erm import ScoredFit
from engine.batch.sampling import Sample
from engine.language import say
from engine.progress import Progress
from engine.topics.pac import experiments
from engine.topics.pac.result import not_fair
from engine.words import percent
from gui.frames.blocks import Row, derivation, figures, table, warning
from gui.frames.column import Block
from gui.frames.marks import Band, Dots, Level, Mark, Role
from gui.frames.motion import eased
from gui.frames.parts import Figure, Ink
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.show.slide import Moment, Slide
from gui.views.common.placeholders import NO_VALUE
from gui.views.common.plane import FIT, GUESS
from gui.views.pac.argument import Finding, Source, chance, plane_slide

_MOST_DOTS = 100


@dataclass(frozen=True)
class Gaps(Finding):
    placeholders: ClassVar = {
        "band": ("width", "fixed_outside"),
        "winner": ("pick_outside",),
        "uniform": ("uniform_width", "pick_outside_uniform"),
    }

    sample: Sample
    # The fixed hypothesis or ERM's pick, and its sample error less its true error in each trial.
    subject: ScoredFit
    gaps: Floats
    # Half the width of the band for one hypothesis, and of the step's own band.
    narrow: float
    width: float
    outside: int

    @classmethod
    def work_out(cls, result: Source, name: str, progress: Progress) -> list[Self]:
        subject = result.fixed if name == "band" else result.fit.chosen
        fixed = subject.hypothesis if name == "band" else None
        gaps = experiments.gaps(result.scene, fixed, progress)
        covered = result.erm.size if name == "uniform" else 1
        widths = result.width(1), result.width(covered)
        outside = result.outside(gaps, covered)
        return [cls(result.setting, result.sample, subject, gaps, *widths, outside)]

    def values(self, name: str) -> tuple[str, ...]:
        width = chance(self.width, is_bound=True) if self.setting.is_fair else NO_VALUE
        outside = words.count(self.outside)
        return (outside,) if name == "winner" else (width, outside)

    def slide(self, at: Moment) -> Slide:
        setting, caption, shown = self.setting, self._caption(at.name), self._figures(at.name)
        count, last = words.CLASS_SIZE if at.name == "uniform" else "", None
        if not setting.is_fair:
            last = warning(not_fair())
        elif at.name != "winner":
            last = derivation(rf"|L_S - L_D| \le \sqrt{{\ln(2{count}/\delta) \,/\, (2m)}}")
        if at.name == "uniform":
            rows = (Row(meaning, [value], ink, True) for value, meaning, ink in shown)
            heading = say("At m = {m}", m=setting.sample_size)
            return Slide(caption, self._chart(at), evidence=[table(heading, *rows), last])
        stroke, name = (GUESS, "h") if at.name == "band" else (FIT, say("fit"))
        picture = setting.world_with(self.subject, stroke, name, eased(at.progress, 0, 0.3), False)
        evidence = [figures(*shown), self._chart(at), last]
        return plane_slide(setting, at, caption, evidence, picture, self.sample, self.subject.wrong)

    def _figures(self, name: str) -> list[Figure]:
        scene, shown = self.setting.scene, []
        if self.setting.is_fair:
            shown.append(Figure("±" + chance(self.narrow, is_bound=True), say("band for one")))
        if self.setting.is_fair and name == "uniform":
            shown.append(Figure("±" + chance(self.width, is_bound=True), say("band for all")))
        ink = Ink.ERROR if self.outside > scene.delta * scene.trials else Ink.TEXT
        return [*shown, Figure(percent(self.outside / scene.trials), say("outside"), ink)]

    def _caption(self, name: str) -> str:
        counts = {"count": self.outside, "trials": self.setting.scene.trials}
        if name == "band":
            tally = say("The fixed h left the band in {count} of {trials} trials.", **counts)
            promise = say("Hoeffding bounds that chance by δ.")
        else:
            tally = say("ERM’s pick left the band in {count} of {trials} trials.", **counts)
            promise = say("It depends on the sample, so this band promises nothing.")
        if name == "uniform":
            promise = say("This band holds for all hypotheses at once, with chance at least 1 − δ.")
        return words.sentences(tally, promise if self.setting.is_fair else not_fair())

    def _chart(self, at: Moment) -> Block:
        """The trials come one by one. In the last step they stay, and the band widens."""
        is_uniform, is_fair, grown = at.name == "uniform", self.setting.is_fair, eased(at.progress)
        gaps, width = self.gaps[:_MOST_DOTS], self.narrow + grown * (self.width - self.narrow)
        trials, end = np.arange(1, len(gaps) + 1), len(gaps) + 1
        has_come = trials <= (end if is_uniform else round(grown * len(gaps)))
        inside, outside = (has_come & side for side in (abs(gaps) <= width, abs(gaps) > width))
        radius = 4.5 if is_uniform else 3
        rings = partial(Dots, radius=radius + 1, style="rings", role="error")
        name = "h" if at.name == "band" else say("fit")
        role: Role = "chosen" if at.name == "band" else "sample"
        marks: list[Mark] = [
            Dots(trials[inside], gaps[inside], radius=radius, name=name, role=role),
            rings(trials[outside], gaps[outside], name=say("outside")),
        ]
        if is_fair:
            marks.append(Band([0, end], [-width] * 2, [width] * 2, role="bound", ink=Ink.FAINT))
        if is_fair and is_uniform:
            name = say("band for one")
            marks += [Level(y, name=name, role="bound") for y in (-self.narrow, self.narrow)]
        if not is_fair:
            # They only mark where the gaps of a fair sample would have stayed.
            marks += [Level(-width), Level(width)]
        reach = min(max(1.1 * self.width, 1.75 * self.narrow, 1.05 * abs(gaps).max()), 1.05)
        x, y = Axis(say("trial"), "count", high=end), Axis(low=-reach, high=reach)
        return plot(say("Sample error − true error"), *marks, x=x, y=y)
