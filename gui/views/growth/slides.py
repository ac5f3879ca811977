"""The growth view: the labellings of the first 1, 2, … points, beside 2^m and Sauer's bound."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.batch.sampling import Sample
from engine.language import message, say, say_n
from engine.progress import Progress
from engine.space import Shape
from engine.topics.growth.result import GrowthResult, finer_grids
from engine.topics.shatter.reasons import Reason
from gui.frames.frame import Layer
from gui.frames.geometry import Plane
from gui.frames.motion import eased
from gui.frames.parts import Ink, Packed, Part, Stroke
from gui.frames.plane_parts import NO_VOTE, Axes, Lines, NumberedPoint, Region, Shading
from gui.frames.points import ShownSample
from gui.show.show import UNKNOWN
from gui.show.slide import Moment, Slide
from gui.show.slides import Slides
from gui.views.common import labellings
from gui.views.common.plane import Keys, label_keys
from gui.views.growth import captions, evidence
from gui.views.growth.known import Known, counted, grid_at

_FIT = Stroke(Ink.POSITIVE, 3)
_OF_FINEST_GRID = "finest_log", "finest_littlestone", "finest_vc"


class GrowthSlides(Slides[Known]):
    title = message("Counting labellings")
    motions, usual_motion = {"labellings": 2.5, "sauer": 1.2, "grids": 4}, 0.6
    reveals = {
        "labellings": ("counts", "tie", "possible", "earlier", "gained", "verdict", "shattered"),
        "sauer": ("dimension", "bounds", "vc", "sauer"),
        "reason": ("failure",),
        "labels": ("labels", "fit"),
        "grids": ("grids", *_OF_FINEST_GRID),
    }

    def work_out(self, progress: Progress) -> Known:
        self._found = found = GrowthResult(self.scene, progress)
        results = found.counts, found.shattered, found.tie, found.vc, found.bounds
        return Known(found.places, found.cells, found.hypotheses.size, *results)

    def experiment(self, name: str, progress: Progress) -> Mapping[str, Any]:
        if name == "reason":
            return {"failure": self._found.first_failure()}
        if name == "labels":
            return {"labels": self._found.labels, "fit": self._found.verdict()}
        return {"grids": finer_grids(self.scene, progress)} if name == "grids" else {}

    @staticmethod
    def slide(known: Known, at: Moment) -> Slide:
        fact, size = say_n("{n} point", "{n} points", len(known.places)), known.class_size
        if known.grids:
            space, (size, _, _) = grid_at(known.grids, at)
            fact = say("{columns} × {rows} cells", columns=space.x.cells, rows=space.y.cells)
        labels = known.labels_at(at)
        labelled, values = list(labels), np.array(list(labels.values()), dtype=np.int64)
        sample = Sample(known.places[labelled], known.cells[labelled], values)
        return Slide(
            captions.caption(known, at),
            _picture(known, at),
            _keys(known, at),
            evidence.blocks(known, at),
            (fact, at.scene.hypotheses.counted(size)),
            samples=[ShownSample(at.scene, sample)] if labels else [],
        )

    def placeholders(self, at: Moment) -> dict[str, str]:
        known, size = self.result, len(self.places)
        *_, earlier, possible = 1, 1, *(known.counts or ())
        found = {
            "hypotheses": words.count(known.class_size),
            "m": str(size),
            "labellings": words.count(2**size),
            "possible": words.count(possible),
            "earlier": words.count(earlier),
            "gained": words.count(possible - earlier),
            "verdict": labellings.verdict(known.shattered == size),
            "shattered": str(known.shattered),
            "vc": labellings.written(known.dimension),
            "sauer": labellings.written(None if known.bounds is None else [1, *known.bounds][-1]),
        }
        if known.grids:
            found |= zip(_OF_FINEST_GRID, evidence.dimensions(known.grids[-1]), strict=True)
        return found | dict.fromkeys(_OF_FINEST_GRID, UNKNOWN) if self.abridged else found

    @property
    def places(self) -> Floats:
        return self.result.places


def _picture(known: Known, at: Moment) -> Iterator[Part | Layer]:
    plane, arrived, reason = at.plane, eased(at.progress), known.reason_at(at)
    yield from (Shading(plane, NO_VOTE), Axes(plane))
    if known.grids:
        shape = grid_at(known.grids, at).space.grid.shape
        yield Layer(_grid_lines(plane, shape), eased(at.progress, 0, 0.1))
    if tie := known.tie_at(at):
        opacity = eased(at.progress, 0, 0.3) if at.name == "labellings" else 1
        yield Layer(labellings.tie_line(plane, known.cells, tie), opacity)
    labels = known.labels_at(at)
    if reason:
        yield from labellings.drawing(at.scene, plane, known.cells, reason, arrived)
    elif labels and known.fit and not isinstance(known.fit, Reason):
        yield Layer(Region(plane, known.fit, _FIT), arrived)
    for index, (x, y) in enumerate(known.places.tolist()):
        point = partial(NumberedPoint, plane, x, y, sign=str(index + 1))
        waits = at.name == "labellings" and index + 1 > counted(at) * len(known.places)
        ink = Ink.FAINT if waits else Ink.TEXT
        # The labels fade in over the bare points.
        if not labels or arrived < 1:
            yield point(None, ring=ink)
        if reason:
            ink = Ink.ERROR if index in reason.labels else Ink.FAINT
        if labels:
            yield Layer(point(labels.get(index), ring=ink), arrived)


def _keys(known: Known, at: Moment) -> Keys:
    if reason := known.reason_at(at):
        return labellings.keys(at.scene, reason)
    if known.labels_at(at):
        return [*label_keys(at.scene.names), (_FIT, say("a hypothesis that fits"))]
    return []


def _grid_lines(plane: Plane, shape: Shape) -> Lines:
    """The lines between the cells of another grid than the plane's."""
    columns, rows = plane.space.grid.shape
    upright = [(x, 0, x, rows) for x in np.linspace(0, columns, shape[0] + 1)[1:-1]]
    level = [(0, y, columns, y) for y in np.linspace(0, rows, shape[1] + 1)[1:-1]]
    stroke = Stroke(Ink.FAINT, min(1.6, 40 / max(shape)))
    return Lines(plane, ((stroke, Packed.of(np.reshape(upright + level, (-1, 4)))),))


SLIDES = GrowthSlides
