"""The four strips: why the tightest rectangle needs no more data on a finer grid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Self

from engine import bounds, words
from engine.batch.erm import ScoredFit
from engine.batch.sampling import Sample
from engine.language import say
from engine.progress import Progress
from engine.space import as_typed
from engine.topics.pac import experiments
from engine.topics.pac.experiments import SIDES, OnGrid
from engine.topics.pac.result import not_fair
from engine.topics.pac.strips import Strip
from engine.words import percent
from gui.frames.blocks import Row, derivation, figures, note, table, warning
from gui.frames.column import Block
from gui.frames.frame import Layer
from gui.frames.marks import Line
from gui.frames.motion import eased
from gui.frames.parts import Figure, Ink, Stroke, Swatch
from gui.frames.plane_parts import Patch
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.show.slide import Moment, Slide
from gui.views.common.placeholders import NO_VALUE
from gui.views.common.plane import FIT, Keys
from gui.views.common.world_picture import NO_POINTS
from gui.views.pac.argument import Finding, Setting, Source, plane_slide

_STRIP, _MISSED = Stroke(Ink.CHOSEN, 1.4), Stroke(Ink.ERROR, 2.6, dashed=True)
# The share of the step in which the points arrive. The fit follows them.
_ARRIVING = 0.75


def _needed(setting: Setting) -> int:
    return bounds.strips_size(setting.scene.epsilon, setting.scene.delta)


def _strip_key() -> Keys:
    return [(Swatch(Ink.CHOSEN, "hollow"), say("strip"))]


@dataclass(frozen=True)
class FourStrips(Finding):
    placeholders: ClassVar = {
        "strips": ("strip",),
        "hits": ("strips_needed", "missed", "tightest_error"),
    }

    strips: Sequence[Strip]
    sample: Sample = NO_POINTS
    tightest: ScoredFit | None = None
    is_bad: bool = False

    @classmethod
    def work_out(cls, result: Source, name: str, progress: Progress) -> list[Self]:
        if name == "strips":
            return [cls(result.setting, result.strips)]
        fit = result.tightest
        return [cls(result.setting, result.strips, result.sample, fit, result.is_bad(fit))]

    def values(self, name: str) -> tuple[str, ...]:
        if self.tightest is None:
            return (words.exact_percent(as_typed(self.setting.scene.epsilon) / 4),)
        return (
            words.signed(_needed(self.setting)) if self.setting.is_fair else NO_VALUE,
            str(sum(not strip.hits(self.sample) for strip in self.strips)),
            percent(self.tightest.true_risk or 0),
        )

    def slide(self, at: Moment) -> Slide:
        return self._hits(at, self.tightest) if self.tightest else self._strips(at)

    def _strips(self, at: Moment) -> Slide:
        setting, (share,) = self.setting, self.values(at.name)
        caption = say(
            "Each strip has probability ε/4 = {share}. They depend on the truth and on D, "
            "not on the sample.",
            share=share,
        )
        evidence = [
            figures(Figure(share, say("probability of each strip"), Ink.CHOSEN)),
            note(say("The strips are equally likely. So a strip is wider where points are rare.")),
        ]
        patches = [
            Layer(Patch(at.plane, *strip, _STRIP), eased(at.progress, turn / 4, (turn + 1) / 4))
            for turn, strip in enumerate(self.strips)
        ]
        picture = replace(setting.world, marks=patches, mark_keys=_strip_key())
        return plane_slide(setting, at, caption, evidence, picture, NO_POINTS)

    def _hits(self, at: Moment, fit: ScoredFit) -> Slide:
        setting, (needed, missed, risk) = self.setting, self.values(at.name)
        sample = self.sample.first(round(self.sample.size * min(at.progress / _ARRIVING, 1)))
        hits = [strip.hits(sample) for strip in self.strips]
        if all(strip.hits(self.sample) for strip in self.strips):
            verdict = say("All four strips are hit, so the true error is at most ε.")
        else:
            verdict = say("The sample misses {count} of the four strips.", count=missed)
        outcome = say("The tightest fit has true error {risk}.", risk=risk)
        caption = words.sentences(verdict, outcome)
        sides = say("left"), say("right"), say("bottom"), say("top")
        rows = (
            Row(side, [words.count(count)], Ink.TEXT if count else Ink.ERROR, True)
            for count, side in zip(hits, sides, strict=True)
        )
        size = Figure(words.count(sample.size), say("sample size m"))
        true_error = Figure(risk, say("true error"), Ink.ERROR if self.is_bad else Ink.TEXT)
        tex = rf"m \ge ⌈\,(4/\varepsilon) \ln(4/\delta)\,⌉ = {words.tex_number(needed)}"
        evidence = [
            figures(size, true_error if at.progress > _ARRIVING else None),
            table(say("Points in each strip"), *rows),
            derivation(tex) if setting.is_fair else warning(not_fair()),
        ]
        patches = [
            Patch(at.plane, *strip, _STRIP if count else _MISSED)
            for strip, count in zip(self.strips, hits, strict=True)
        ]
        keys = _strip_key() if all(hits) else [*_strip_key(), (_MISSED, say("missed"))]
        picture = setting.world_with(fit, FIT, say("fit"), eased(at.progress, _ARRIVING), False)
        picture = replace(picture, marks=patches, mark_keys=keys)
        return plane_slide(setting, at, caption, evidence, picture, sample, fit.wrong)


@dataclass(frozen=True)
class FinerGrids(Finding):
    placeholders: ClassVar = {"grids": ("strips_needed", "finest_needed", "finest_sufficed")}

    grids: Sequence[OnGrid]

    @classmethod
    def work_out(cls, result: Source, name: str, progress: Progress) -> list[Self]:
        return [cls(result.setting, experiments.grids(result.scene, progress))]

    def values(self, name: str) -> tuple[str, ...]:
        finest = self.grids[-1]
        sufficed = NO_VALUE if finest.sufficed is None else words.signed(finest.sufficed)
        return words.signed(_needed(self.setting)), words.signed(finest.needed), sufficed

    def slide(self, at: Moment) -> Slide:
        logs = [words.decimal(math.log(grid.hypotheses), ".1f") for grid in self.grids]
        rows = (
            Row(
                say("{side} × {side}, ln |H| = {log}", side=grid.side, log=log),
                [percent(grid.failures / at.scene.trials)],
                is_strong=True,
            )
            for grid, log in zip(self.grids, logs, strict=True)
        )
        caption = say(
            "ln |H| grows from {first} to {last}, but m = {m} is enough for the tightest fit on "
            "every grid.",
            first=logs[0],
            last=logs[-1],
            m=_needed(self.setting),
        )
        failures = table(say("Failures at m = {m}", m=self.setting.sample_size), *rows)
        return Slide(caption, self._chart(eased(at.progress)), evidence=[failures])

    def _chart(self, shown: float) -> Block:
        line = partial(Line, dots=True, shown=shown)
        counted, by_strips = [g.needed for g in self.grids], [_needed(self.setting)] * len(SIDES)
        measured = [grid for grid in self.grids if grid.sufficed is not None]
        low, high = SIDES[0] / 1.2, SIDES[-1] * 1.2
        ticks = tuple((float(side), str(side)) for side in SIDES)
        return plot(
            say("The sample size that suffices"),
            line(SIDES, counted, name=say("ln(|H|/δ)/ε"), role="bound"),
            line(SIDES, by_strips, name=say("four strips"), role="bound", ink=Ink.CHOSEN),
            line(
                [grid.side for grid in measured],
                [grid.sufficed for grid in measured],
                name=say("measured in {trials} trials", trials=self.setting.scene.trials),
                role="error",
            ),
            x=Axis(say("cells a side"), "count", low, high, log=True, ticks=ticks),
            y=Axis(unit="count"),
        )
