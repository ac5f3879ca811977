"""The selection view: one sample, fitted by classes of several sizes."""

from collections.abc import Iterator
from dataclasses import replace

from engine import words
from engine.arrays import Floats
from engine.hypotheses.histograms import Histograms
from engine.language import message, say
from engine.progress import Progress, piece_of
from engine.topics.selection import result as selection
from gui.frames.blocks import bar, bars, figures
from gui.frames.frame import Layer
from gui.frames.geometry import Plane
from gui.frames.motion import eased
from gui.frames.parts import LABEL_INKS, Figure, Legend, Part, Text
from gui.frames.points import ShownSample
from gui.show.slide import Moment, Slide
from gui.show.slides import Slides
from gui.views.common import phrases
from gui.views.selection import charts, planes, wording
from gui.views.selection.known import Known

# The stretches of a step in which the planes move sideways, they move up, and the chart comes.
_MAKING_ROOM = (0, 0.35), (0.25, 0.6), (0.55, 1)
# The room beside the legend for the name of the percentages under the planes.
_NAMED = 250


class SelectionSlides(Slides[Known]):
    title = message("Choosing a class")
    usual_motion, poster_step, spare_step = 1.4, "true-error", "fits"
    reveals = {
        "fits": ["fits"],
        "sample-error": ["sample_errors"],
        "validation": ["validation_errors", "validated", "validation_error"],
        "penalty": ["penalised", "penalised_error"],
        "true-error": [
            *("truth", "true_errors", "best", "true_error"),
            *("validated_true_error", "penalised_true_error"),
        ],
        "split": ["best_errors"],
        "more-data": ["best_with_more"],
        "mean": ["means", "best_on_average", "exceptions"],
        "optimism": ["draws", "winner_validation", "winner_true", "wrong_choices"],
    }

    def work_out(self, progress: Progress) -> Known:
        self._source = result = selection.SelectionResult(self.scene)
        played = [name for name in self.scene.chosen_steps if self.applies(name)]
        return Known(
            result.tilings,
            result.is_nested,
            result.source.fair,
            result.fits.sample,
            phrases.sample(result.source, result.size),
            result.source.repeats,
            phrases.noise(result.source),
            wording.of_sample(result),
            fits=[fit.says_one for fit in result.fits.each],
            sample_errors=result.fits.sample_errors,
            validation_errors=result.validated.sample_errors if "validation" in played else None,
            penalised=result.penalised if "penalty" in played else None,
            true_errors=result.fits.true_risks,
            truth=result.world.truth if result.world else None,
            best_errors=result.best_risks,
        )

    def applies(self, name: str) -> bool:
        result = self._source
        if name in ("more-data", "mean", "optimism"):
            return bool(result.sampler and result.size and self.turns(name))
        if name in ("validation", "true-error", "split"):
            return result.world is not None
        return name != "penalty" or result.size > 0

    def turns(self, name: str) -> int:
        return len(self._source.sizes) - 1 if name == "more-data" else 1

    def experiment(self, name: str, progress: Progress) -> dict[str, object]:
        if name not in ("mean", "optimism"):
            return {}
        result = self._source
        sizes = result.sizes if name == "mean" else [result.size]
        draws = {
            size: selection.draws(self.scene, size, piece_of(progress, index, len(sizes)))
            for index, size in enumerate(sizes)
        }
        numbers = {**self.result.numbers, **wording.of_draws(result, draws[result.size])}
        if name == "mean":
            return {"numbers": numbers, "means": {m: draws[m].means.tolist() for m in sizes}}
        return {"numbers": numbers, "draws": draws[result.size]}

    def known(self, at: Moment) -> Known:
        result = self._source
        later = {n for step, names in self.reveals.items() if step not in at.reached for n in names}
        numbers = {name: text for name, text in self.placeholders(at).items() if name not in later}
        before = self.known(at.before) if at.before and at.progress < 1 else None
        known = replace(super().known(at), numbers=numbers, before=before)
        if at.name == "validation":
            return replace(known, points=result.validated.sample)
        if at.name != "more-data":
            return known
        grown = result.grown[: at.turn + 2]
        return replace(
            known,
            points=grown[-1].sample,
            origin=phrases.sample(result.source, grown[-1].sample.size),
            fits=[fit.says_one for fit in grown[-1].each],
            grown={fits.sample.size: fits.true_risks for fits in grown},
        )

    @staticmethod
    def slide(known: Known, at: Moment) -> Slide:
        classes = [Histograms(kind="histograms", blocks=tiling.k) for tiling in known.tilings]
        classes = classes if known.fits else classes[-1:]
        scenes = (at.scene.model_copy(update={"hypotheses": each}) for each in classes)
        has_points = at.name != "validation" and planes.has_points(known, at)
        return replace(
            _fits(known, at) if known.fits else _sample(known, at),
            caption=wording.caption(known, at),
            facts=_facts(known, at),
            samples=[ShownSample(scene, known.points) for scene in scenes],
            points_shown=None if has_points else 0,
        )

    def placeholders(self, at: Moment) -> dict[str, str]:
        found, result = dict(self.result.numbers), self._source
        if at.name == "more-data":
            risks = result.grown[at.turn + 1].true_risks
            found["best_with_more"] = wording.best_class(result, risks)
        return found

    @property
    def places(self) -> Floats:
        return self._source.source.places


def _facts(known: Known, at: Moment) -> Iterator[str]:
    yield known.origin
    if known.fits:
        yield say("histograms")
    yield known.noise
    if known.validation_errors or known.draws:
        held = at.scene.names.counted(at.scene.selection.validation)
        yield say("validation set: {points}", points=held)


def _sample(known: Known, at: Moment) -> Slide:
    size, rows = known.points.size, []
    arrived = known.points.first(round(eased(at.progress) * size))
    for label in 1, 0:
        count, name = int((arrived.labels == label).sum()), at.scene.names.of(label)
        rows.append(bar(name, count / max(size, 1), words.count(count), LABEL_INKS[label]))
    evidence = [figures(Figure(words.count(arrived.size), say("sample size m"))), bars("", *rows)]
    return Slide("", planes.sample_plane(at.plane, arrived, size), planes.keys(known, at), evidence)


def _fits(known: Known, at: Moment) -> Slide:
    share, before = eased(at.progress), at.before if known.before else None
    areas, legend, layout = planes.areas_of(at, len(known.tilings))
    if before and before.name == "fits":
        # The planes move sideways and then up, so that they do not cross. Then the chart comes.
        aside, up, share = (eased(at.progress, *span) for span in _MAKING_ROOM)
        starts, start, _ = planes.areas_of(before, len(known.tilings))
        areas = [
            a.towards(b, aside)._replace(top=a.towards(b, up).top)
            for a, b in zip(starts, areas, strict=True)
        ]
        legend = start.towards(legend, up)

    def picture() -> Iterator[Part | Layer]:
        for index, area in enumerate(areas):
            yield from planes.fit_plane(known, at, index, Plane(area, at.scene.space), share)
        named = min(_NAMED, legend.width / 3) if known.errors_of(at.name) else 0
        name, keys = f"↑ {charts.name_of_errors(at.name)}" if named else "", legend
        if named and legend.width <= 600:
            keys, named = legend.inset(0, legend.height / 2, 0, 0), 0
            yield Layer(Text(legend.row(0, keys.height), name, 19, bold=True, role="plane"), share)
        elif named:
            left = min(max(areas[0].left - legend.left, 0), legend.width / 6)
            yield Layer(Text(legend.column(left, named), name, 19, bold=True, role="plane"), share)
            named += left
        yield Legend(keys.inset(named, 0, 0, 0), tuple(planes.keys(known, at)), role="plane")

    if at.name == "fits":
        return Slide("", picture(), layout=layout)
    chart = charts.chart(known, at, share)
    if not (before and charts.content(before.name) == chart.content):
        chart = chart._replace(opacity=min(3 * share, 1))
    return Slide("", picture(), evidence=[chart], layout=layout)


SLIDES = SelectionSlides
