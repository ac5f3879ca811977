"""The plane of a boosting scene: a hypothesis or the vote behind, the weighted points in front."""

from collections.abc import Iterator

import numpy as np

from engine import words
from engine.arrays import Floats, Mask
from engine.axes import Names
from engine.language import say
from engine.space import Cell, Shape
from gui.frames import outlines, truth
from gui.frames.frame import Layer
from gui.frames.motion import eased
from gui.frames.parts import Ink, Packed, Part, Stroke
from gui.frames.plane_parts import NO_VOTE, Axes, Lines, Shading
from gui.frames.weighted_points import WeightedPoints, least_radius, radii_of
from gui.show.rounds import REVEAL
from gui.show.slide import Moment
from gui.views.boosting import wording
from gui.views.boosting.known import Known
from gui.views.common.plane import Keys, hatched, hatched_key, label_keys, point_rows, ringed_key

_WEAK, _EARLIER = Stroke(Ink.CHOSEN, 4), Stroke(Ink.CHOSEN, 2.5, dashed=True)
_VOTE, _TRUTH = Stroke(Ink.TEXT, 3), Stroke(Ink.CHOSEN, 3.5, dashed=True)
# Up to this many points each show their weight. Of more, only the one that a chart follows does.
_MOST_NOTED = 12
# The depth of colour, out of 127, of the closest vote and of one hypothesis.
_PALEST, _ALONE = 40, 100


def layers(known: Known, at: Moment) -> Iterator[Part | Layer]:
    """The picture of the phase before fades into that of this one."""
    plane, shape, before = at.plane, at.scene.space.grid.shape, known.before or known
    arrived = eased(at.progress) if known.before else 1
    if known.before:
        yield Shading(plane, _levels(before, shape))
    yield Layer(Shading(plane, _levels(known, shape)), arrived)
    if known.truth is not None and known.signs is not None:
        yield hatched(plane, (known.signs >= 0) != known.truth, eased(at.progress))
    yield Axes(plane)
    old, new = _lines(before, at), _lines(known, at)
    yield from (Layer(part, 1 - arrived) for part in old if part not in new)
    yield from (Layer(part, 1 if part in old else arrived) for part in new)
    if at.step == REVEAL:
        yield from (Layer(p, eased(at.progress)) for p in truth.outline(at.scene, plane, _TRUTH))
    if known.sample.size:
        weights = before.weights + arrived * (known.weights - before.weights)
        # The rings say at once which points are going to gain weight.
        ringed = known if arrived >= 0.5 or known.phase == "weights" else before
        yield _points(known, at, weights, _ringed(ringed, shape))


def _levels(known: Known, shape: Shape) -> Packed:
    if known.vote is not None and known.signs is not None:
        sizes = np.abs(known.vote)
        depths = known.signs * (_PALEST + (127 - _PALEST) * sizes / (sizes.max() or 1))
    elif known.weak and known.phase != "weights":
        depths = np.where(known.weak.hypothesis.mask(shape), _ALONE, -_ALONE)
    else:
        return NO_VOTE
    return Packed.of(np.rint(127 + depths).astype(np.uint8))


def _stroke(known: Known) -> Stroke:
    if known.last:
        return _VOTE
    return _EARLIER if known.phase == "weights" else _WEAK


def _lines(known: Known, at: Moment) -> list[Part]:
    if known.weak:
        edges = outlines.of_members(at.scene, [known.weak.hypothesis])
    elif known.signs is not None:
        edges = outlines.of_mask(known.signs >= 0)
    else:
        return []
    return [Lines(at.plane, outlines.legible((_stroke(known), edges)))]


def _ringed(known: Known, shape: Shape) -> Mask | bool:
    if known.weak:
        return known.sample.wrong_by(known.weak.hypothesis.mask(shape))
    return known.signs is not None and known.sample.wrong_by(known.signs >= 0)


def _points(known: Known, at: Moment, weights: Floats, ringed: Mask | bool) -> Part:
    sample, noted = known.sample, list[int]()
    if sample.size <= _MOST_NOTED:
        noted = list(range(sample.size if known.t >= 0 else 0))
    elif at.scene.boosting.chart == "heaviest":
        heaviest = np.flatnonzero(weights > 0.999 * weights.max()).tolist()
        noted = heaviest if len(heaviest) == 1 else []
    return WeightedPoints(
        at.plane,
        Packed.of(point_rows(sample, ringed)),
        least_radius(sample.size),
        Packed.of(radii_of(weights)),
        tuple((row, wording.weight(weights[row])) for row in noted),
    )


def keys(known: Known, at: Moment) -> Keys:
    labels = label_keys(at.scene.names)
    if not (known.weak or known.last):
        return labels
    # Plain letters, since typesetting a new formula in each round would take a whole frame.
    name = "h" + words.subscript(known.t if known.phase == "weights" else known.t + 1)
    outline = _stroke(known), name if known.weak else say("the vote")
    if at.step == REVEAL:
        return [*labels, outline, (_TRUTH, say("truth")), hatched_key()]
    return [*labels, outline, ringed_key()]


def readout(known: Known, names: Names, cell: Cell) -> list[str]:
    if known.signs is None:
        return []
    return [say("it says {label}", label=names.of(int(known.signs[cell] >= 0)))]
