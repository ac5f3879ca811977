"""The plane of the perceptron view: the line, the widest margin, and the points."""

from collections.abc import Iterator

import numpy as np

from engine.arrays import Floats
from engine.language import say
from gui.frames import points
from gui.frames.frame import Layer
from gui.frames.geometry import Plane
from gui.frames.motion import early, eased
from gui.frames.parts import Ink, Packed, Part, Stroke
from gui.frames.plane_parts import Axes, DensePoints, Lines
from gui.show.slide import Moment
from gui.views.common import separators
from gui.views.common.plane import Keys, label_keys, point_rows
from gui.views.common.separators import LINE, MARGIN, WIDEST, level_lines
from gui.views.perceptron.known import Known, OnStage

_EARLIER = Stroke(Ink.MUTED, 1.6)


def _weights(now: OnStage | None) -> Floats:
    """w after some mistakes, or on its way from one to the next."""
    if not now:
        return np.zeros(3)
    whole, weights = int(now.made), now.played.run.weights
    later = weights[min(whole + 1, len(weights) - 1)]
    return weights[whole] + (now.made - whole) * (later - weights[whole])


def _shows_margin(at: Moment) -> bool:
    return at.has_reached("margin") and at.name != "orders" and "bound" not in at.hidden


def layers(known: Known, now: OnStage | None, at: Moment) -> Iterator[Part | Layer]:
    plane, w = Plane(at.layout.square_plane, at.scene.space), _weights(now)
    shape = plane.space.grid.shape
    yield separators.shading(plane, separators.says_one(shape, w))
    yield Axes(plane)
    if now and (margin := now.played.run.margin):
        has, had = (float(_shows_margin(each)) for each in (at, at.before or at))
        opacity = had + eased(early(at.progress, at.step.motion)) * (has - had)
        yield Layer(separators.margin_band(plane, margin), opacity)
    for _, run in now.runs[: now.reached - 1] if now and at.name == "orders" else ():
        yield Lines(plane, ((_EARLIER, level_lines(shape, run.weights[-1], 0)),))
    yield Lines(plane, ((LINE, level_lines(shape, w, 0)),))
    playing = np.sort(now.played.points if now else known.playing)
    if len(left_out := np.delete(known.points.places, playing, axis=0)):
        yield DensePoints(plane, Packed.of(left_out))
    rows = point_rows(known.points.picked(playing))
    yield from points.dots(plane, rows, points.radius_for(known.points.size))


def keys(now: OnStage | None, at: Moment) -> Keys:
    found = label_keys(at.scene.names)
    if level_lines(at.scene.space.grid.shape, _weights(now), 0).shape[0]:
        found.append((LINE, "w·z = 0"))
    if now and now.played.run.margin and _shows_margin(at):
        found += [(WIDEST, "w*·z = 0"), (MARGIN, say("margin"))]
    if now and now.reached > 1 and at.name == "orders":
        found.append((_EARLIER, say("earlier orders")))
    return found
