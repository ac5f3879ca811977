"""The planes of a selection scene, one for each class."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from engine import words
from engine.batch.sampling import Sample
from engine.hypotheses.histogram_counting import Tiling
from engine.language import say
from engine.topics.selection.result import least
from gui.frames import points, truth
from gui.frames.frame import Layer
from gui.frames.geometry import Plane
from gui.frames.parts import LABEL_TINTS, Ink, Packed, Part, Stroke, Swatch, Text
from gui.frames.plane_parts import NO_VOTE, Axes, Lines, Shading
from gui.show.slide import Moment
from gui.views.common.plane import Keys, hatched, hatched_key, label_levels, point_rows, ringed_key
from gui.views.common.world_picture import sample_dots
from gui.views.selection.known import Known, name_of
from gui.views.selection.layout import ABOVE, BELOW, LARGEST

_TRUTH = Stroke(Ink.TEXT, 2, dashed=True)
_BLOCK_EDGE = Stroke(Ink.FAINT, 0.7)
_WINNER = Stroke(Ink.CHOSEN, 5)
# More points than this would hide a small plane's fit.
_MOST_POINTS = 250
# The steps that ring the points that a fit gets wrong, and those that choose a class.
_RINGING = "sample-error", "validation", "penalty"
_CHOOSING = "validation", "penalty", "true-error", "more-data"


@lru_cache(maxsize=16)
def _edges(tiling: Tiling, outer: bool) -> Packed:
    (columns, rows), (width, height) = tiling.shape, tiling.block_shape
    cuts = (0, tiling.k) if outer else range(1, tiling.k if tiling.k <= 32 else 0)
    upright = [(cut * width, 0, cut * width, rows) for cut in cuts]
    level = [(0, cut * height, columns, cut * height) for cut in cuts]
    return Packed.of(np.reshape(upright + level, (-1, 4)))


def sample_plane(plane: Plane, arrived: Sample, full_size: int) -> list[Part]:
    return [Shading(plane, NO_VOTE), Axes(plane), *sample_dots(plane, arrived, None, full_size)]


def has_points(known: Known, at: Moment) -> bool:
    return at.name in ("sample", "fits") or known.points.size <= _MOST_POINTS


def _winner(known: Known, at: Moment) -> int | None:
    return least(known.errors_of(at.name)) if at.name in _CHOOSING else None


def fit_plane(
    known: Known, at: Moment, index: int, plane: Plane, share: float
) -> Iterator[Part | Layer]:
    """One class's fit. Only what differs from the step before fades."""
    assert known.fits
    area, tiling, earlier = plane.area, known.tilings[index], list[Layer]()
    shading = Shading(plane, label_levels(known.fits[index]))
    under, now = Shading(plane, NO_VOTE), [*_marks(known, at, index, plane)]
    if at.before and known.before and known.before.fits:
        under = Shading(plane, label_levels(known.before.fits[index]))
        earlier += _marks(known.before, at.before, index, plane)
    yield under
    if shading != under:
        yield Layer(shading, share)
    yield Lines(plane, ((_BLOCK_EDGE, _edges(tiling, False)),))
    yield Axes(plane, bare=True)
    for layer in earlier:
        if layer not in now:
            yield Layer(layer.part, layer.opacity * (1 - share))
    for layer in now:
        yield layer if layer in earlier else Layer(layer.part, layer.opacity * share)
    is_winner = _winner(known, at) == index and share > 0.5
    ink = Ink.CHOSEN if is_winner else Ink.TEXT
    above, below = area.row(-ABOVE, ABOVE - 4), area.row(area.height + 4, BELOW - 6)
    yield Text(above, name_of(tiling.k), 20, ink, True, "centre", role="plane")
    note = ("|H| = 2" if area.width > 90 else "2") + words.superscript(tiling.k**2)
    if errors := known.errors_of(at.name):
        note = words.percent(errors[index])
    text = Text(below.inset(-5, 0, -5, 0), note, 19, ink, is_winner, "centre", role="plane")
    yield Layer(text, share)


def _marks(known: Known, at: Moment, index: int, plane: Plane) -> Iterator[Layer]:
    """All that lies on a fit's shading."""
    assert known.fits
    sample, says_one = known.points, known.fits[index]
    if known.truth is not None:
        yield hatched(plane, says_one != known.truth)
        yield from map(Layer, truth.outline(at.scene, plane, _TRUTH))
    if has_points(known, at):
        radius = points.radius_for(sample.size) * min(plane.area.width / LARGEST, 0.7)
        rows = point_rows(sample, sample.wrong_by(says_one) if at.name in _RINGING else False)
        yield from map(Layer, points.dots(plane, rows, max(round(4 * radius) / 4, 2)))
    if _winner(known, at) == index:
        yield Layer(Lines(plane, ((_WINNER, _edges(known.tilings[index], True)),)))


def keys(known: Known, at: Moment) -> Keys:
    names, is_drawn = at.scene.names, has_points(known, at)
    found: Keys = [
        (label if is_drawn else Swatch(LABEL_TINTS[label]), names.of(label)) for label in (1, 0)
    ]
    if known.truth is not None:
        found += [(_TRUTH, say("truth")), hatched_key()]
    if is_drawn and at.name in _RINGING:
        found.append(ringed_key())
    return found
