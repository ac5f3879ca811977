"""A selection scene as a show."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from engine import words
from engine.arrays import Floats
from engine.hypotheses.histograms import Histograms
from engine.language import message, say, spoken
from engine.lesson.schema import Scene
from engine.progress import Progress, piece_of
from engine.topics.selection import result as selection
from engine.topics.selection.histograms import Draws
from gui.frames.column import Block
from gui.frames.geometry import Plane
from gui.frames.motion import eased
from gui.frames.parts import LABEL_INKS, Figure, Legend, Meter, Meters
from gui.frames.points import ShownSample
from gui.show.slide import Moment as At
from gui.show.slide import Slide
from gui.show.slides import Slides
from gui.views.common import phrases
from gui.views.common.blocks import figures_block
from gui.views.selection import captions, charts, planes
from gui.views.selection.layout import areas_of
from gui.views.selection.moment import Moment
from gui.views.selection.results import KNOWN_FROM, results
from gui.views.selection.steps import possible

# The stretches of a step in which the planes move sideways, they move up, and the chart comes.
_MAKING_ROOM = (0, 0.35), (0.25, 0.6), (0.55, 1)


class SelectionSlides(Slides[Any]):
    title = message("Choosing a class")
    usual_motion, poster_step, spare_step = 1.4, "true-error", "fits"
    reveals = {s: [n for n in KNOWN_FROM if KNOWN_FROM[n] == s] for s in KNOWN_FROM.values()}

    def known(self, at: At) -> Any:
        return self

    @staticmethod
    def slide(known: Any, at: At) -> Slide:
        return known._slide(at)

    def __init__(self, scene: Scene, progress: Progress, brief: bool) -> None:
        super().__init__(scene, progress, brief)
        self.placeholders(At(scene, self.steps[0]))

    def work_out(self, progress: Progress) -> Any:
        self._draws: dict[int, Draws] = {}
        self._results: dict[tuple[int | None, str, int], dict[str, str]] = {}
        return selection.SelectionResult(self.scene)

    def applies(self, name: str) -> bool:
        return possible(self.result, name)

    def turns(self, name: str) -> int:
        return len(self.result.sizes) - 1 if name == "more-data" else 1

    def experiment(self, name: str, progress: Progress) -> dict[str, Any]:
        sizes = self.result.sizes if name == "mean" else self.result.sizes[: name == "optimism"]
        for index, size in enumerate(sizes):
            part = piece_of(progress, index, len(sizes))
            self._draws[size] = selection.draws(self.scene, size, part)
        return {}

    def _moment(self, at: At) -> Moment:
        known = [step.name for step in self.steps if step.anchor <= at.step.anchor]
        return Moment(self.result, at.name, at.turn, known, self._draws)

    def _slide(self, at: At) -> Slide:
        moment, share = self._moment(at), eased(at.progress)
        before = self._moment(at.before) if at.before and at.progress < 1 else None
        if moment.name == "sample":
            slide = self._sample(moment, share, at)
        else:
            slide = self._fits(moment, before, at)
        classes = (Histograms(kind="histograms", blocks=k) for k in self.result.blocks)
        scenes = [self.scene.model_copy(update={"hypotheses": each}) for each in classes]
        shown = scenes[-1:] if moment.name == "sample" else scenes
        has_points = moment.name != "validation" and planes.has_points(moment)
        return replace(
            slide,
            caption=captions.caption(moment, self.placeholders(at)),
            facts=self._facts(moment),
            samples=[ShownSample(scene, moment.fits.sample) for scene in shown],
            points_shown=None if has_points else 0,
        )

    def _facts(self, moment: Moment) -> Iterator[str]:
        result = self.result
        size = moment.fits.sample.size if moment.name == "more-data" else result.size
        yield phrases.sample(result.source, size)
        if moment.name != "sample":
            yield say("histograms")
        yield phrases.noise(result.source)
        if {"validation", "optimism"} & {*moment.known}:
            held = self.scene.names.counted(self.scene.selection.validation)
            yield say("validation set: {points}", points=held)

    def _sample(self, moment: Moment, share: float, at: At) -> Slide:
        scene, sample = self.scene, self.result.fits.sample
        labels = sample.labels[: round(share * sample.size)]
        size = Figure(words.count(len(labels)), say("sample size m"))
        counts = ((label, int((labels == label).sum())) for label in (1, 0))
        meters = tuple(
            Meter(scene.names.of(y), (0, n / max(sample.size, 1)), words.count(n), LABEL_INKS[y])
            for y, n in counts
        )
        blocks = [
            figures_block(size),
            Block("chart", 120, 160, lambda area: [Meters(area, meters)]),
        ]
        return Slide("", planes.sample_plane(at.plane, sample, share), planes.keys(moment), blocks)

    def _fits(self, moment: Moment, before: Moment | None, at: At) -> Slide:
        progress, layout, has_text = at.progress, at.layout, at.has_text or at.has_picture
        share = eased(progress)
        areas, legend, rest = areas_of(has_text, moment, layout)
        if before and before.name == "sample":
            before = None
        arrived = 1.0
        if before and before.name == "fits":
            # The planes move sideways and then up, so that they do not cross. Then the chart comes.
            aside, up, share = (eased(progress, *span) for span in _MAKING_ROOM)
            starts, start, _ = areas_of(has_text, before, layout)
            areas = [
                a.towards(b, aside)._replace(top=a.towards(b, up).top)
                for a, b in zip(starts, areas, strict=True)
            ]
            legend = start.towards(legend, up)
        if not before or charts.kind_of(before) != charts.kind_of(moment):
            arrived = min(3 * share, 1)
        picture = [
            part
            for index, area in enumerate(areas)
            for part in planes.fit_plane(
                moment, before, index, Plane(area, self.scene.space), share
            )
        ]
        picture.append(Legend(legend, planes.keys(moment), role="plane"))
        parts = partial(charts.chart, moment, share)
        chart = Block("chart", 200, 520, parts, charts.kind_of(moment), True, opacity=arrived)
        return Slide("", picture, evidence=[chart if moment.name != "fits" else None], layout=rest)

    def placeholders(self, at: At) -> dict[str, str]:
        # Only more data gives a step results of its own.
        own = at.turn if at.name == "more-data" else None
        if (key := (own, spoken(), len(self._draws))) not in self._results:
            self._results[key] = results(self._moment(at))
        return self._results[key]

    @property
    def places(self) -> Floats:
        return self.result.source.places


SLIDES = SelectionSlides
