"""The plane of the perceptron view: the line, the widest margin, and the points."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.arrays import Floats
from engine.language import say
from engine.results.perceptron import PerceptronResult, Played
from gui.frames import points
from gui.frames.frame import Layer
from gui.frames.geometry import Plane
from gui.frames.parts import Ink, Packed, Part, Stroke
from gui.frames.plane_parts import Axes, DensePoints, Lines
from gui.views.common import separators
from gui.views.common.plane import Keys, point_rows

_EARLIER = Stroke(Ink.MUTED, 1.6)


def weights_at(played: Played, made: float) -> Floats:
    """w after some mistakes, or on its way from one to the next."""
    whole, weights = int(made), played.run.weights
    later = weights[min(whole + 1, len(weights) - 1)]
    return weights[whole] + (made - whole) * (later - weights[whole])


def layers(
    plane: Plane,
    result: PerceptronResult,
    played: Played,
    w: Floats,
    band: float,
    earlier: Sequence[Played],
) -> Iterator[Part | Layer]:
    """`band` is the opacity of the widest separator and its margin."""
    shape = plane.space.grid.shape
    yield separators.shading(plane, separators.says_one(shape, w))
    yield Axes(plane)
    if played.run.margin:
        yield Layer(separators.margin_band(plane, played.run.margin), band)
    for _, run in earlier:
        yield Lines(plane, ((_EARLIER, separators.level_lines(shape, run.weights[-1], 0)),))
    yield Lines(plane, ((separators.LINE, separators.level_lines(shape, w, 0)),))
    if len(left_out := np.delete(result.places, played.points, axis=0)):
        yield DensePoints(plane, Packed.of(left_out))
    rows = point_rows(result.sample(np.sort(played.points)))
    yield from points.dots(plane, rows, points.radius_for(len(result.places)))


def keys(plane: Plane, w: Floats, has_band: bool, has_earlier: bool) -> Keys:
    lines = separators.level_lines(plane.space.grid.shape, w, 0).shape[0]
    found: Keys = [(separators.LINE, "w·z = 0")] * lines
    found += [(separators.WIDEST, "w*·z = 0"), (separators.MARGIN, say("margin"))] * has_band
    return found + [(_EARLIER, say("earlier orders"))] * has_earlier
