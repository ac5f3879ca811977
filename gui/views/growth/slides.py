"""The growth view: the labellings of the first 1, 2, … points, beside 2^m and Sauer's bound."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.growth.labellings import Labels
from engine.growth.reasons import Reason
from engine.language import message, say, say_n
from engine.progress import Progress, no_progress
from engine.results.growth import GridMeasures, GrowthResult, finer_grids
from gui.frames import examples
from gui.frames.column import Block
from gui.frames.frame import Layer
from gui.frames.geometry import Plane, Rect
from gui.frames.labellings import NumberedPoint
from gui.frames.motion import eased
from gui.frames.parts import Formula, Ink, Legend, Packed, Part, Stroke
from gui.frames.plane_parts import NO_VOTE, Axes, Lines, Region, Shading
from gui.frames.points import ShownSample
from gui.show.show import UNKNOWN
from gui.show.slide import Moment as At
from gui.show.slide import Slide
from gui.show.slides import Slides
from gui.views.common.blocks import low_figures_block
from gui.views.common.plane import label_keys
from gui.views.growth import captions, charts, evidence
from gui.views.shatter import reasons
from gui.views.shatter.captions import points, verdict, written

_SECONDS = {"labellings": 2.5, "sauer": 1.2, "grids": 4}
_FIT = Stroke(Ink.POSITIVE, 3)
_OF_FINEST_GRID = "finest_log", "finest_littlestone", "finest_vc"


class GrowthSlides(Slides[Any]):
    title = message("Counting labellings")
    motions, usual_motion = _SECONDS, 0.6
    reveals = {
        "labellings": ("possible", "earlier", "gained", "verdict", "shattered"),
        "sauer": ("vc", "sauer"),
        "grids": _OF_FINEST_GRID,
    }

    def known(self, at: At) -> Any:
        return self

    @staticmethod
    def slide(known: Any, at: At) -> Slide:
        return known._slide(at)

    def work_out(self, progress: Progress) -> Any:
        self._result = result = GrowthResult(self.scene, progress)
        names = self.scene.chosen_steps
        found = result.verdict() if "labels" in names else None
        self._fit = None if isinstance(found, Reason) else found
        own_reason = found if isinstance(found, Reason) else None
        failure = result.first_failure() if "reason" in names else None
        self._reasons = {"reason": failure, "labels": own_reason}
        self._measured_grids: list[GridMeasures] = []

    def experiment(self, name: str, progress: Progress) -> dict[str, Any]:
        if name == "grids":
            self._grids(progress)
        return {}

    def _grids(self, progress: Progress = no_progress) -> list[GridMeasures]:
        self._measured_grids = self._measured_grids or finer_grids(self.scene, progress)
        return self._measured_grids

    @property
    def places(self) -> Floats:
        return self._result.places

    def _slide(self, at: At) -> Slide:
        scene, progress, size = self.scene, at.progress, self._result.hypotheses.size
        fact = say_n("{n} point", "{n} points", len(self.places))
        if at.name == "grids":
            space, measures = self._grids()[int(self._grid_reached(progress))]
            fact = say("{columns} × {rows} cells", columns=space.x.cells, rows=space.y.cells)
            size = measures.hypotheses
        plane, labels = at.plane, self._labels(at.name)
        picture: list[Part | Layer] = [
            Shading(plane, NO_VOTE),
            Axes(plane),
            *self._drawing(at.name, progress, plane, at.layout.legend),
            *self._points(at.name, progress, plane),
        ]
        return Slide(
            self._caption(at.name),
            picture,
            evidence=self._blocks(at),
            facts=(fact, scene.hypotheses.counted(size)),
            samples=[ShownSample(scene, self._result.sample(labels))] if labels else [],
        )

    def _grid_reached(self, progress: float) -> float:
        return eased(progress, 0.1, 0.95) * (len(self._grids()) - 1)

    def _labels(self, name: str) -> Labels:
        """The labels that a step shows."""
        reason = self._reasons.get(name)
        return self._result.labels if name == "labels" else reason.labels if reason else {}

    def _points(self, name: str, progress: float, plane: Plane) -> Iterator[Part | Layer]:
        labels, reason = self._labels(name), self._reasons.get(name)
        counted = _counted(progress) * len(self.places) if name == "labellings" else math.inf
        for index, (x, y) in enumerate(self.places.tolist()):
            point = partial(NumberedPoint, plane, x, y, sign=str(index + 1))
            ink = Ink.TEXT if index + 1 <= counted else Ink.FAINT
            # The labels fade in over the bare points.
            shown = eased(progress) if labels else 0
            if shown < 1:
                yield point(None, ring=ink)
            if reason:
                ink = Ink.ERROR if index in reason.labels else Ink.FAINT
            yield Layer(point(labels.get(index), ring=ink), shown)

    def _drawing(self, name: str, progress: float, plane: Plane, legend: Rect) -> Iterator[Layer]:
        """What goes under the points."""
        result, names = self._result, self.scene.names
        if name == "grids":
            space, _ = self._grids()[int(self._grid_reached(progress))]
            yield Layer(_grid_lines(plane, space.grid.shape), eased(progress, 0, 0.1))
            return
        if result.tie and name in ("labellings", "sauer", "reason"):
            opacity = eased(progress, 0, 0.3) if name == "labellings" else 1
            yield Layer(reasons.tie_line(plane, result.cells, result.tie), opacity)
        if reason := self._reasons.get(name):
            opacity = eased(progress)
            yield from reasons.drawing(self.scene, plane, legend, result.cells, reason, opacity)
        elif name == "labels" and self._fit is not None and result.labels:
            keys = *label_keys(names), (_FIT, say("a hypothesis that fits"))
            yield Layer(Region(plane, self._fit, _FIT), eased(progress))
            yield Layer(Legend(legend, keys, role="plane"), eased(progress))

    def _blocks(self, at: At) -> list[Block]:
        name, progress, layout, result = at.name, at.progress, at.layout, self._result
        if name == "grids":
            return evidence.grid_blocks(self._grids(), self._grid_reached(progress))
        if not result.counts:
            return examples.blocks(self.scene)
        # A step that the scene leaves out adds nothing to the chart, except for the counts.
        counted = _counted(progress) if name == "labellings" else float(name != "points")
        bounded = float("sauer" in self.scene.chosen_steps and at.has_reached("sauer"))
        bounded *= eased(progress, 0.2) if name == "sauer" else 1
        chart = partial(charts.labellings, result.counts, result.bounds, counted, bounded)
        figures = evidence.figures(result, counted, bool(bounded))
        tie = result.tie if name in ("labellings", "sauer", "reason") else None
        blocks = [
            *reasons.note(layout, self._reasons.get(name), tie),
            Block("chart", 230, 470, chart, is_subject=name not in self._reasons),
            low_figures_block(*figures),
        ]
        if name == "sauer" and result.bounds:
            tex = evidence.sauer_formula(result)
            blocks.append(Block("bound", 74, 74, lambda area: [Formula(area.row(0, 72), tex, 21)]))
        return blocks

    def _caption(self, name: str) -> str:
        result = self._result
        if name == "grids":
            return captions.grids(self._grids())
        if not result.counts:
            return captions.without_points()
        if name == "points":
            return points(len(result.counts), len(self.scene.points) > len(result.counts))
        if reason := self._reasons.get(name):
            return captions.conflict(reason)
        if name == "labels":
            return captions.fitted(result)
        return captions.sauer(result) if name == "sauer" else captions.labellings(result)

    def placeholders(self, at: At) -> dict[str, str]:
        result = self._result
        bound = None if result.bounds is None else [1, *result.bounds][-1]
        *_, earlier, possible = 1, 1, *result.counts
        found = {
            "hypotheses": words.count(result.hypotheses.size),
            "m": str(len(result.counts)),
            "labellings": words.count(2 ** len(result.counts)),
            "possible": words.count(possible),
            "earlier": words.count(earlier),
            "gained": words.count(possible - earlier),
            "verdict": verdict(result.is_shattered),
            "shattered": str(result.shattered),
            "vc": written(result.vc),
            "sauer": written(bound),
        }
        if self._measured_grids:
            found |= zip(
                _OF_FINEST_GRID, evidence.dimensions(self._measured_grids[-1]), strict=True
            )
        return found | dict.fromkeys(_OF_FINEST_GRID * self.abridged, UNKNOWN)


def _counted(progress: float) -> float:
    """The share of the points that have been counted, on the way into the step `labellings`."""
    return eased(progress, 0.1)


def _grid_lines(plane: Plane, shape: tuple[int, int]) -> Lines:
    """The lines between the cells of another grid than the plane's."""
    columns, rows = plane.space.grid.shape
    upright = [(x, 0, x, rows) for x in np.linspace(0, columns, shape[0] + 1)[1:-1]]
    level = [(0, y, columns, y) for y in np.linspace(0, rows, shape[1] + 1)[1:-1]]
    stroke = Stroke(Ink.FAINT, min(1.6, 40 / max(shape)))
    return Lines(plane, ((stroke, Packed.of(np.reshape(upright + level, (-1, 4)))),))


SLIDES = GrowthSlides
