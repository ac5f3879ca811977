"""Labelled points as parts."""

from itertools import pairwise

import numpy as np

from engine.arrays import Floats
from engine.lesson.runs import script
from engine.lesson.schema import Scene
from engine.online.trace import Trace
from gui.frames.geometry import Plane
from gui.frames.parts import Packed, Part, Points

_BATCHES = 256, 32, 1
# In a longer run, the rings around mistakes would merge into a blot.
MOST_RINGED = 500


def radius_for(count: int) -> float:
    """Points shrink as the plane fills, but in steps, so that one more seldom repaints all."""
    return round(4 * float(np.interp(np.log10(max(count, 1)), [1.6, 2.6, 4], [8, 5.5, 2.5]))) / 4


def dots(plane: Plane, rows: Floats, radius: float) -> list[Part]:
    """In a few parts, so that one more point does not repaint thousands."""
    ends = 0, *(len(rows) - len(rows) % size for size in _BATCHES)
    batches = (rows[start:end] for start, end in pairwise(ends))
    return [Points(plane, Packed.of(batch), radius) for batch in batches if len(batch)]


def clearer_on_left(
    plane: Plane, rows: Floats, x: float, y: float, reach: float = 220
) -> bool | None:
    """The side of a place where words would hide fewer points; None if it makes no difference."""
    across, up = plane.to_stage(x, y)
    if not plane.area.inset(reach, 0, reach, 0).holds(across, up):
        return None
    xs, ys = plane.to_stage(rows[:, 0], rows[:, 1])
    beside = xs[(abs(ys - up) < 36) & (abs(xs - across) < reach)]
    left, right = int((beside < across).sum()), int((beside > across).sum())
    return None if left == right else left < right


def of_run(trace: Trace) -> Floats:
    """Rows of x, y, label and whether it is ringed as a mistake."""
    ringed = trace.planned_rounds <= MOST_RINGED
    rows = [
        (*played.question.point[:2], played.label, played.mistake and ringed)
        for played in trace.rounds
    ]
    return np.array(rows, dtype=float).reshape(-1, 4)


def places_of(scene: Scene, trace: Trace) -> Floats:
    """Also those that a run has not come to."""
    offers = [trace.question(t).point for t in range(len(trace.rounds) + bool(trace.waiting))]
    if len(offers) < trace.planned_rounds and not scene.has_adversary:
        offers = list(script(scene).offers)
    return np.array([offer[:2] for offer in offers]).reshape(-1, 2)
