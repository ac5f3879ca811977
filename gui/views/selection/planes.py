"""The planes of a selection scene, one for each class, and where they stand."""

import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from engine import words
from engine.batch.sampling import Sample
from engine.hypotheses.histograms import Tiling
from engine.language import say
from engine.topics.selection.result import least
from gui.frames import points, truth
from gui.frames.frame import Layer
from gui.frames.geometry import Plane, Rect
from gui.frames.layout import Layout
from gui.frames.parts import LABEL_TINTS, Ink, Packed, Part, Stroke, Swatch, Text
from gui.frames.plane_parts import NO_VOTE, Axes, Lines, Shading
from gui.show.slide import Moment
from gui.views.common.plane import Keys, hatched, hatched_key, label_levels, point_rows, ringed_key
from gui.views.common.world_picture import sample_dots
from gui.views.selection.known import Known, name_of

# The heights of the words above and below a plane.
_ABOVE, _BELOW, _GAP = 28, 28, 12
_LARGEST = 330
_LEGEND = 28
# What a chart's ticks take, so that each plane stands above its place on the chart.
_TICKS = 45
# Any wider, the evidence would be cut into three columns, too narrow for a proof.
_TWO_COLUMNS = 1010
_TRUTH = Stroke(Ink.TEXT, 2, dashed=True)
_BLOCK_EDGE = Stroke(Ink.FAINT, 0.7)
_WINNER = Stroke(Ink.CHOSEN, 5)
# More points than this would hide a small plane's fit.
_MOST_POINTS = 250
# The steps that ring the points that a fit gets wrong, and those that choose a class.
_RINGING = "sample-error", "validation", "penalty"
_CHOOSING = "validation", "penalty", "true-error", "more-data"


@dataclass(frozen=True)
class _UnderPlanes(Layout):
    """A layout whose evidence takes the whole width, under a row of planes."""

    top: float = 0
    margin: float = 0

    @cached_property
    def evidence(self) -> Rect:
        return self.body.inset(self.margin, self.top - self.body.top, self.margin, 0)


def areas_of(at: Moment, count: int) -> tuple[list[Rect], Rect, Layout]:
    """The areas of the planes and of their legend, and the layout of the evidence."""
    layout, body, has_text = at.layout, at.layout.body, at.has_text or at.has_picture
    if at.name == "fits" or layout.evidence_place == "nowhere":
        room = layout.plane_room if has_text else body
        areas = _arranged(room.inset(0, 0, 0, _LEGEND), count)
        return areas, room.row(areas[-1].bottom + _BELOW - room.top, _LEGEND), layout
    room = body.row(0, body.height * (0.35 if has_text else 0.42))
    if not has_text and body.width > 800:
        room = room.inset(_TICKS, 0, 0, 0)
    room = room.row(0, _side_of(room, count, count) + _ABOVE + _BELOW)
    # On a phone, the name of the errors takes a row of its own.
    legend = body.row(room.height, _LEGEND if body.width > 600 else 2 * _LEGEND)
    margin = max(body.width - _TWO_COLUMNS, 0) / 2 if has_text else 0
    below = replace(layout, evidence_place="below")
    under = _UnderPlanes(**asdict(below), top=legend.bottom + 4, margin=margin)
    return _arranged(room, count, count), legend, under


def _side_of(room: Rect, count: int, columns: int) -> float:
    rows = math.ceil(count / columns)
    return int(min(room.width / columns - _GAP, room.height / rows - _ABOVE - _BELOW, _LARGEST))


def _arranged(room: Rect, count: int, columns: int | None = None) -> list[Rect]:
    """Squares in rows, each row centred. By default, as many abreast as make them largest."""
    columns = columns or max(range(1, count + 1), key=lambda n: _side_of(room, count, n))
    side, rows = _side_of(room, count, columns), math.ceil(count / columns)
    pitch, height = room.width / columns, side + _ABOVE + _BELOW
    if rows > 1:
        pitch = min(pitch, side + 4 * _GAP)
    areas = []
    for index in range(count):
        row, column = divmod(index, columns)
        x = room.centre[0] + (column + 0.5 - min(columns, count - row * columns) / 2) * pitch
        top = room.centre[1] + (row - rows / 2) * height + _ABOVE
        areas.append(Rect(round(x - side / 2), round(top), side, side))
    return areas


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
    above, below = area.row(-_ABOVE, _ABOVE - 4), area.row(area.height + 4, _BELOW - 6)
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
        radius = points.radius_for(sample.size) * min(plane.area.width / _LARGEST, 0.7)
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
