"""The borders of hypotheses and of sets of cells, as the segments that `Lines` draws."""

from collections.abc import Iterable

import numpy as np

from engine.arrays import Mask
from engine.hypotheses.hypothesis import Hypothesis, border_of, outline_of
from engine.setups.plane import PlaneSetup
from gui.frames.parts import Packed, Stroke

# Beyond this an outline is a clutter around single points, and slow to paint.
_MOST_SEGMENTS = 3000


def legible(*strokes: tuple[Stroke, Packed]) -> tuple[tuple[Stroke, Packed], ...]:
    return tuple(pair for pair in strokes if pair[1].shape[0] <= _MOST_SEGMENTS)


def of_mask(mask: Mask) -> Packed:
    return Packed.of(border_of(mask))


def of_members(scene: PlaneSetup, members: Iterable[Hypothesis]) -> Packed:
    """The outlines of members of the scene's class."""
    segments = scene.hypotheses.outline(members, scene.space.grid.shape)
    return Packed.of(np.reshape(segments, (-1, 4)))


def of_each(scene: PlaneSetup, hypotheses: Iterable[Hypothesis]) -> Packed:
    """The outlines of any hypotheses, without those that lie on the edge of the plane."""
    segments = outline_of(hypotheses, scene.space.grid.shape)
    return Packed.of(np.reshape(segments, (-1, 4)))
