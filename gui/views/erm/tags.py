"""The words on the plane that name each kind of error."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from engine.arrays import Mask
from engine.axes import Names
from engine.batch import shapes
from engine.batch.sampling import Sample
from engine.hypotheses.box import EMPTY, Box
from engine.hypotheses.rectangles.counting import CountedRectangles
from engine.language import say
from engine.space import Axis, Grid
from gui.frames.geometry import Plane, Rect
from gui.frames.parts import Ink, Packed, Part
from gui.frames.plane_parts import Tag

# The plane in cells that are about as large as a point.
_COARSE = Grid(Axis(0, 1, 40), Axis(0, 1, 30))


def error_tags(
    plane: Plane, says_one: Mask, wrong: Mask, sample: Sample, names: Names
) -> Iterator[Part]:
    """The words for each kind of error, in its largest part that is clear of points."""
    area = plane.area
    xs, ys = plane.to_stage(*sample.places.T)
    taken = _COARSE.cells_of((xs - area.left) / area.width, (area.bottom - ys) / area.height)
    for said in 0, 1:
        clear = shapes.painted(_COARSE, wrong & (says_one == said))
        clear[tuple(taken.T)] = False
        if (box := _largest(Packed.of(clear))) != EMPTY:
            across, up = area.width / _COARSE.x.cells, area.height / _COARSE.y.cells
            width, height = (box.right + 1 - box.left) * across, (box.top + 1 - box.bottom) * up
            room = Rect(
                area.left + box.left * across, area.bottom - (box.top + 1) * up, width, height
            )
            # Translators: a tag on the plane, in two short lines.
            text = say(
                "truly {truth},\ncalled {said}", truth=names.of(1 - said), said=names.of(said)
            )
            yield Tag(plane, room, tuple(text.splitlines()), Ink.ERROR)


@lru_cache(maxsize=8)
def _largest(clear: Packed) -> Box:
    blocked = np.argwhere(~clear.array)
    free = CountedRectangles.all(_COARSE.shape).agreeing_with(
        blocked, np.zeros(len(blocked), np.int64)
    )
    return free.largest()
