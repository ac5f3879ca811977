"""The perceptron view: its convergence proof, its margin and the order of its points."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine import words
from engine.arrays import Floats
from engine.language import message, say, say_in
from engine.progress import Progress
from engine.topics.perceptron.result import PerceptronResult
from gui.frames.points import ShownSample
from gui.show.slide import Moment, Slide
from gui.show.slides import Slides
from gui.views.perceptron import captions, evidence, plane
from gui.views.perceptron.captions import rounded
from gui.views.perceptron.known import Known, OnStage, on_stage


class PerceptronSlides(Slides[Known]):
    title = message("The Perceptron’s margin")
    motions = {"run": 4, "along": 4, "length": 4, "squeeze": 2.5, "narrow": 6, "orders": 5}
    reveals = {
        "run": ("run", "is_separable", "mistakes", "passes", "radius", "length", "fewest", "most"),
        "margin": ("with_margin", "margin", "along"),
        "squeeze": ("bound",),
        "wide": ("narrowing",),
        "orders": ("orders",),
    }

    def work_out(self, progress: Progress) -> Known:
        self._runs = runs = PerceptronResult(self.scene, progress)
        own = runs.played
        bare = own._replace(run=replace(own.run, margin=None))
        return Known(runs.points, own.points, bare, own.run.margin is not None, own)

    def experiment(self, name: str, progress: Progress) -> Mapping[str, Any]:
        if name in ("wide", "narrow") and not self.result.narrowing:
            return {"narrowing": self._runs.narrowing(progress)}
        return {"orders": self._runs.orders(progress)} if name == "orders" else {}

    @staticmethod
    def slide(known: Known, at: Moment) -> Slide:
        now, names = on_stage(known, at), at.scene.names
        sample = known.points.picked(now.played.points if now else known.playing)
        facts = [names.counted(sample.size)]
        if left_out := known.points.size - sample.size:
            facts.append(say("{count} left out, as grey dots", count=words.count(left_out)))
        has_both_labels = len({*sample.labels.tolist()}) == 2
        caption = say("The Perceptron needs points of both labels.")
        proof = evidence.chart(now, at) if now and evidence.is_proving(now, at) else None
        return Slide(
            captions.caption(known, now, at) if has_both_labels else caption,
            proof or plane.layers(known, now, at),
            plane.keys(now, at),
            evidence.blocks(now, at) if now and has_both_labels else [evidence.rule()],
            facts,
            subject="proof" if proof else "",
            samples=[ShownSample(at.scene, sample)],
        )

    def placeholders(self, at: Moment) -> dict[str, str]:
        now = on_stage(self.result, at) or OnStage([self._runs.played], 1, 0)
        run, none = now.played.run, say_in("margin", "none")
        counts = [each.run.mistakes for each in now.runs]
        return {
            "m": words.count(len(now.played.points)),
            "mistakes": words.count(run.mistakes),
            "passes": words.count(run.passes),
            "radius": rounded(run.radius),
            "length": rounded(run.lengths[-1]),
            "along": rounded(run.along[-1]) if run.margin else none,
            "margin": rounded(run.margin.gamma) if run.margin else none,
            "bound": words.at_most(run.margin.bound) if run.margin else "∞",
            "fewest": words.count(min(counts)),
            "most": words.count(max(counts)),
        }

    @property
    def places(self) -> Floats:
        return self.result.points.places


SLIDES = PerceptronSlides
