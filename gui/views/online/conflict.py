"""The marks on the points that no hypothesis fits together."""

import math
from collections.abc import Iterator
from itertools import chain

import numpy as np

from engine.arrays import Floats
from engine.language import say
from gui.frames import points
from gui.frames.callouts import clearest
from gui.frames.geometry import Plane
from gui.frames.parts import Ink, Part
from gui.frames.plane_parts import Callout, Spot
from gui.views.online.known import Run

_MOST_MARKED = 40
_MOST_NUMBERED = 8
_RING_WIDTH = 39


def conflicting_points(run: Run, plane: Plane) -> Iterator[Part]:
    conflict = run.conflict
    marked = [(t, run.played(t)) for t in conflict[-_MOST_MARKED:]]
    # Where two coincide, a triangle on a disc leaves both to be seen.
    for _, played in sorted(marked, key=lambda pair: -pair[1].label):
        x, y, _ = played.question.point
        yield Spot(plane, x, y, played.label, ring=Ink.ERROR, opaque=False)
    if len(conflict) > _MOST_NUMBERED:
        return
    places = np.array([played.question.point[:2] for _, played in marked])
    lines = [
        say("{round}: {label}", round=t + 1, label=run.scene.names.of(played.label))
        for t, played in marked
    ]
    placed: list[Callout] = []
    for group in _touching(np.column_stack(plane.to_stage(*places.T))):
        own, others = places[group], np.delete(places, group, axis=0)
        y = float(own[:, 1].min() + own[:, 1].max()) / 2
        # On the side away from the other marked points, and beside the outermost, to cover none.
        on_left, _ = points.clear_place(plane, others, own[0, 0], y)
        from_the_top = tuple(lines[i] for i in sorted(group, key=lambda i: -places[i, 1]))
        sides = [
            Callout(plane, float(x), y, from_the_top, Ink.ERROR, 24, is_left)
            for x, is_left in ((own[:, 0].min(), True), (own[:, 0].max(), False))
        ]
        placed.append(clearest(sides if on_left else sides[::-1], placed, others))
    yield from placed


def _touching(centres: Floats) -> list[list[int]]:
    """The points in groups whose rings run into each other. Only those share a label."""
    groups: list[list[int]] = []
    for index, centre in enumerate(centres):
        met = [g for g in groups if any(math.dist(centre, centres[i]) < _RING_WIDTH for i in g)]
        groups = [g for g in groups if g not in met] + [sorted([index, *chain(*met)])]
    return sorted(groups)
