"""A selection scene as a show."""

from collections.abc import Collection, Iterator
from functools import partial

from engine import words
from engine.arrays import Floats
from engine.batch.selection import Draws
from engine.hypotheses.histograms import Histograms
from engine.language import say, spoken
from engine.lesson.schema import Scene
from engine.progress import Progress, split_progress
from engine.results import selection
from gui.frames.column import Block, stack
from gui.frames.frame import Frame, Layer, heading
from gui.frames.geometry import Plane
from gui.frames.layout import WIDESCREEN, Layout
from gui.frames.motion import eased
from gui.frames.parts import LABEL_INKS, Caption, Figure, Legend, Meter, Meters, Part
from gui.frames.show import Evidence, Show
from gui.views.common import phrases
from gui.views.common.blocks import figures_block
from gui.views.common.placeholders import still_to_come, withheld
from gui.views.common.steps import anchor_of, kept_steps
from gui.views.selection import captions, charts, planes
from gui.views.selection.layout import areas_of
from gui.views.selection.moment import Moment
from gui.views.selection.results import KNOWN_FROM, results
from gui.views.selection.steps import possible, steps_of

# The stretches of a step in which the planes move sideways, they move up, and the chart comes.
_MAKING_ROOM = (0, 0.35), (0.25, 0.6), (0.55, 1)


class SelectionShow(Show):
    def __init__(self, scene: Scene, progress: Progress, brief: bool) -> None:
        self.scene, self.result = scene, selection.SelectionResult(scene)
        self.plane = Plane(WIDESCREEN.plane, scene.space)
        wanted = [name for name in scene.chosen_steps if possible(self.result, name)]
        names = kept_steps(scene.traits, wanted, brief)
        self.abridged = names != wanted
        self.steps = steps_of(self.result, names or ["true-error" if self.abridged else "fits"])
        self._draws: dict[int, Draws] = {}
        self._results: dict[tuple[int | None, str, int], dict[str, str]] = {}
        # Frames must not compute, so everything that they ask for is settled here.
        self.results(0)

    def prepare(self, indices: Collection[int], progress: Progress) -> None:
        names, sizes = {self.steps[index].name for index in indices}, self.result.sizes
        sizes = sizes if "mean" in names else sizes[: "optimism" in names]
        for size, part in zip(sizes, split_progress(progress, sizes), strict=False):
            self._draws[size] = selection.draws(self.scene, size, part)

    def _moment(self, index: int) -> Moment:
        step, known = self.steps[index], [step.name for step in self.steps[: index + 1]]
        return Moment(self.result, step.name, int(step.anchor.phase), known, self._draws)

    def frame(
        self,
        index: int,
        progress: float = 1,
        hidden: Collection[str] = (),
        layout: Layout = WIDESCREEN,
    ) -> Frame:
        moment, share = self._moment(index), eased(progress)
        before = self._moment(index - 1) if index and progress < 1 else None
        title = self.scene.title or say("Choosing a class")
        if moment.name == "sample":
            body = self._sample(moment, share, hidden, layout)
        else:
            body = self._fits(moment, before, progress, hidden, layout)
        head = heading(layout, title, *self._facts(moment))
        caption = Caption(layout.caption, captions.caption(moment, self.results(index)))
        return Frame.on(layout, *head, *body, caption)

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

    def _sample(
        self, moment: Moment, share: float, hidden: Collection[str], layout: Layout
    ) -> Iterator[Part | Layer]:
        scene, sample = self.scene, self.result.fits.sample
        yield from planes.sample_plane(Plane(layout.plane, scene.space), sample, share)
        yield Legend(layout.legend, planes.keys(moment), role="plane")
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
        yield from stack(layout, scene, hidden, blocks)

    def _fits(
        self,
        moment: Moment,
        before: Moment | None,
        progress: float,
        hidden: Collection[str],
        layout: Layout,
    ) -> Iterator[Part | Layer]:
        share = eased(progress)
        areas, legend, rest = areas_of(self.scene, moment, layout)
        if before and before.name == "sample":
            before = None
        arrived = 1.0
        if before and before.name == "fits":
            # The planes move sideways and then up, so that they do not cross. Then the chart comes.
            aside, up, share = (eased(progress, *span) for span in _MAKING_ROOM)
            starts, start, _ = areas_of(self.scene, before, layout)
            areas = [
                a.towards(b, aside)._replace(top=a.towards(b, up).top)
                for a, b in zip(starts, areas, strict=True)
            ]
            legend = start.towards(legend, up)
        if not before or charts.kind_of(before) != charts.kind_of(moment):
            arrived = min(3 * share, 1)
        for index, area in enumerate(areas):
            yield from planes.fit_plane(moment, before, index, Plane(area, self.scene.space), share)
        yield Legend(legend, planes.keys(moment), role="plane")
        chart = Block("chart", 200, 520, partial(charts.chart, moment, share), is_subject=True)
        for part, opacity in stack(rest, self.scene, hidden, [chart] * (moment.name != "fits")):
            yield Layer(part, opacity * arrived)

    def results(self, index: int) -> dict[str, str]:
        # Only more data gives a step results of its own.
        own = index if self.steps[index].name == "more-data" else None
        if (key := (own, spoken(), len(self._draws))) not in self._results:
            self._results[key] = results(self._moment(index))
        return self._results[key]

    def results_so_far(self, index: int) -> dict[str, str]:
        return withheld(self.results(index), still_to_come(self, index, KNOWN_FROM))

    @property
    def poster(self) -> int:
        return self.locate(anchor_of(self.scene.traits, "true-error"))

    @property
    def places(self) -> Floats:
        return self.result.source.places

    def points_shown(self, index: int) -> int:
        moment = self._moment(index)
        return len(self.places) * (moment.name != "validation" and planes.has_points(moment))

    def evidence(self, index: int) -> list[Evidence]:
        moment = self._moment(index)
        classes = (Histograms(kind="histograms", blocks=k) for k in self.result.blocks)
        scenes = [self.scene.model_copy(update={"hypotheses": each}) for each in classes]
        shown = scenes[-1:] if moment.name == "sample" else scenes
        return [Evidence(scene, moment.fits.sample) for scene in shown]


SHOW = SelectionShow
