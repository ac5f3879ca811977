"""An ERM scene as a show."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from engine.arrays import Floats
from engine.language import message, say
from engine.model import MAX_POINTS
from engine.progress import Progress
from engine.space import Cell
from engine.topics.erm import experiments as erm_experiments
from engine.topics.erm.result import ErmResult
from gui.frames.frame import Frame
from gui.frames.layout import Layout
from gui.frames.parts import Caption
from gui.frames.plots import Chart
from gui.frames.points import ShownSample
from gui.show.slide import Moment as At
from gui.show.slide import Slide, SuggestedEdit
from gui.show.slides import Slides
from gui.show.steps import Anchor, Insertion, anchor_of
from gui.views.common import phrases
from gui.views.erm import captions, pair, plane
from gui.views.erm.blocks import blocks_of
from gui.views.erm.experiments import Experiments
from gui.views.erm.moment import Moment
from gui.views.erm.results import KNOWN_FROM, results
from gui.views.erm.steps import MOTION, REDRAWS, fits, possible


class ErmSlides(Slides[Any]):
    title = message("Empirical risk minimization")
    motions, hold, poster_step, spare_step = MOTION, 2.8, "true-error", "sample"
    reveals = {
        step: [f"{side}{n}" for n in KNOWN_FROM for side in ("", "other_") if KNOWN_FROM[n] == step]
        for step in KNOWN_FROM.values()
    }

    def known(self, at: At) -> Any:
        return self

    @staticmethod
    def slide(known: Any, at: At) -> Slide:
        return known._slide(at)

    def applies(self, name: str) -> bool:
        return possible(self.result, name)

    def turns(self, name: str) -> int:
        # A guess grows first, and then ERM's fit.
        return {"redraw": REDRAWS, "growth": 2 if self.scene.guess and self._fits else 1}.get(
            name, 1
        )

    def work_out(self, progress: Progress) -> Any:
        scene, self.result = self.scene, ErmResult(self.scene)
        self._fits, other = fits(scene), self.result.other
        # Frames must not compute, so everything that they ask for is settled here.
        self._settled = {
            result: self._settle(result, progress) for result in (self.result, other) if result
        }
        self._pair = None
        if other and scene.beside:
            self._pair = (
                (other, self.result) if scene.beside.kind == "fair" else (self.result, other)
            )
        self._experiments = Experiments(self._settled[self.result])
        return self.result

    def experiment(self, name: str, progress: Progress) -> dict[str, Any]:
        self._experiments.run(name, progress)
        return {}

    def _settle(self, result: ErmResult, progress: Progress) -> Moment:
        """The moment at the end of the scene, when all is known."""
        moment = Moment(
            result, "failures", None, 1, (), result.sample, result.guessed(result.sample)
        )
        if result.world:
            _ = result.needed_size
        if not self._fits:
            return moment
        ghosts = erm_experiments.ghosts(result, progress)
        return replace(moment, chosen=result.fit.chosen, fit=result.fit, ghosts=ghosts)

    def _moment(self, at: At, result: ErmResult | None = None) -> Moment:
        known = self._experiments.moment(self._settled[result or self.result], at.step, at.progress)
        previous = at.before.name if at.before else None
        moment = replace(
            known, name=at.name, previous=previous, progress=at.progress, hidden=at.hidden
        )
        if not moment.knows("guess"):
            moment = replace(moment, guess=None)
        return (
            moment if moment.knows("search") else replace(moment, chosen=None, fit=None, ghosts=())
        )

    def _slide(self, at: At) -> Slide:
        scene, moment, layout = self.scene, self._moment(at), at.layout
        paired = self._pair if at.name in pair.STEPS else None
        facts = self._facts(moment, scene.beside.kind if paired and scene.beside else None, layout)
        sides = [self._moment(at, side) for side in paired] if paired else [moment]
        samples = [
            ShownSample(m.scene, m.sample.first(m.sample.size * m.knows("sample"))) for m in sides
        ]
        if paired:
            *parts, caption = pair.parts(layout, (sides[0], sides[1]), moment)
            assert isinstance(caption, Caption)
            alone = replace(layout, evidence_place="nowhere")
            return Slide(caption.text, parts, facts=facts, layout=alone, samples=samples)
        chart = self._experiments.chart(moment, at.step) or (lambda area: ())
        return Slide(
            self._experiments.caption(moment) or captions.PLAIN[moment.name](moment),
            plane.layers(moment, at.plane),
            plane.keys(moment),
            blocks_of(moment, layout, chart, at.has_text),
            facts,
            samples=samples,
            readout=partial(self._readout, moment),
            click=self._clicked if at.name == "repeats" else None,
        )

    def _facts(self, moment: Moment, differs: str | None, layout: Layout) -> Iterator[str]:
        """The facts in the heading. What differs between two planes stands above each instead."""
        result = self.result
        if moment.knows("sample") and differs != "size":
            sample = phrases.sample(result, moment.sample.size)
            yield captions.on_side(pair.sides(layout)[1], sample) if differs == "fair" else sample
        if self._has_subject and differs != "class":
            yield self.scene.hypotheses.counted(result.erm.size)
        yield phrases.noise(result)
        if result.world and moment.knows("truth") and moment.subject and differs != "class":
            yield phrases.realizability(result)

    @property
    def _has_subject(self) -> bool:
        return self._fits or self.scene.guess is not None

    def _clicked(self, frame: Frame, x: float, y: float) -> SuggestedEdit | None:
        if (histogram := self._experiments.histogram) is None:
            return None
        shown = frame.parts(Chart)
        chart = next((each for each in shown if each.plot.grown(8).holds(x, y)), None)
        if not (found := chart and histogram.sample_at(chart, x)):
            return None
        result, number = found
        sample, notice = self.scene.sample, ""
        if result is not self.result:
            sample = sample.revised(bias=0)
            notice = "That is a fair sample, so the bias is now 0. Undo brings it back."
        return SuggestedEdit(
            "open a sample", lambda s: s.revised(sample=sample, draw=number, ghosts=0), notice
        )

    def placeholders(self, at: At) -> dict[str, str]:
        own_fit = at.name in self._prepared & {"growth", "redraw", "worst"}
        known = self._moment(at) if own_fit else self._settled[self.result]
        others = [m for result, m in self._settled.items() if result is not self.result]
        histogram = self._experiments.histogram
        trials = histogram.experiments[-1].trials if histogram else None
        return results(known, next(iter(others), None), trials, self._experiments.curve)

    def still_to_come(self, at: At) -> set[str]:
        pending = super().still_to_come(at)
        if "sample_error" in pending and self._moment(at).knows_sample_error:
            return pending - {"sample_error", "other_sample_error"}
        return pending

    def text_step(self) -> int | None:
        paired = [index for index, step in enumerate(self.steps) if step.name in pair.STEPS]
        return paired[-1] if self._pair and paired else None

    def _readout(self, moment: Moment, cell: Cell) -> list[str]:
        if moment.subject is None or self._pair:
            return []
        said = int(moment.subject.says_one[cell])
        return [say("it says {label}", label=self.scene.names.of(said))]

    @property
    def places(self) -> Floats:
        return self.result.places

    def insertion(self, anchor: Anchor, count: int) -> Insertion:
        """Moves the playhead on to the sample if it is before it, so that a new point shows."""
        view = self.scene.traits
        end = anchor if anchor >= anchor_of(view, "sample") else anchor_of(view, "sample-error")
        return Insertion(MAX_POINTS, anchor, end, end)


SLIDES = ErmSlides
