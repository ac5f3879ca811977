"""The Perceptron on the plane: its line, its normal w, the point's z, and the widest margin.

Vectors have three parts. The plane shows the first two, from its middle, where its edges are ±1.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from engine.arrays import Floats
from engine.language import say
from engine.lesson.schema import Scene
from engine.online.learners.perceptron import Margin, WeightVector, features
from gui.frames.frame import Layer
from gui.frames.geometry import Plane
from gui.frames.motion import eased
from gui.frames.parts import Ink, Key, Part, Stroke
from gui.frames.plane_parts import Arrow, Axes, Lines
from gui.show.slide import Moment
from gui.views.common.separators import (
    LINE,
    MARGIN,
    WIDEST,
    level_lines,
    margin_band,
    says_one,
    shading,
)
from gui.views.online.drawings import PredictionDrawing, Strokes
from gui.views.online.known import Run

POINT = Stroke(Ink.CHOSEN, 3.5)
_NORMAL = Stroke(Ink.TEXT, 4.5)
_BEFORE = Stroke(Ink.MUTED, 1.6, dashed=True)
# A longer w is drawn shortened to this, so that it stays on the plane.
_LONGEST = 0.86
# An arrow to the point of the round ends at its ring, which would hide the head.
_RING = 20


def weights_after(run: Run, t: int) -> WeightVector:
    state = run.state_after(t)
    assert isinstance(state, WeightVector)
    return state


def _vector(parts: Sequence[Any]) -> Floats:
    return np.array(parts, dtype=float)


def _scale(*weights: Floats) -> float:
    return _LONGEST / max(_LONGEST, *(abs(w[:2]).max() for w in weights))


class LineDrawing(PredictionDrawing):
    def __init__(self, scene: Scene, state: WeightVector) -> None:
        super().__init__(scene, state.prediction_map())
        self._state = state

    @cached_property
    def lines(self) -> Strokes:
        return ((LINE, level_lines(self._state.shape, _vector(self._state.w), 0)),)

    @property
    def keys(self) -> Sequence[tuple[Stroke, str]]:
        return [(LINE, "w·z = 0")]


class VectorPicture:
    """In an update, z first moves to the tip of w. Then w grows along it, and the line follows."""

    def __init__(self, run: Run, at: Moment, plane: Plane, margin: Margin | None) -> None:
        self._run, self._at, self._plane, self._margin = run, at, plane, margin
        previous = max(run.t - 1, 0) if run.phase == "point" else run.t
        states = [weights_after(run, t) for t in (previous, run.t, run.settled)]
        self._states, self._shape = states, states[0].shape
        earlier, self._before, self._after = (_vector(state.w) for state in states)
        self._updates = states[1] is not states[2]
        arrival = at.arrival("eliminate") if self._updates else 0
        self._moved, self._added = eased(arrival, 0, 0.4), eased(arrival, 0.45)
        self._w = self._before + self._added * (self._after - self._before)
        # The scale changes smoothly, from the last round's to this one's and on into an update.
        self._scale = _scale(self._before)
        self._scale += (_scale(earlier, self._before) - self._scale) * (1 - eased(at.progress))
        self._scale += (_scale(self._before, self._after) - self._scale) * self._moved

    def background(self) -> Iterator[Part | Layer]:
        plane, shape, w = self._plane, self._shape, self._w
        if 0 < self._added < 1:
            ones = says_one(shape, w)
        else:
            ones = self._states[2 if self._added else 1].prediction_map()
        yield shading(plane, ones)
        yield Axes(plane)
        if self._added:
            yield Lines(plane, ((_BEFORE, level_lines(shape, self._before, 0)),))
        if margin := self._margin:
            yield Layer(margin_band(plane, margin), eased(self._at.progress))
        yield Lines(plane, ((LINE, level_lines(shape, w, 0)),))

    def arrows(self) -> Iterator[Part | Layer]:
        run, at, scale, origin = self._run, self._at, self._scale, np.zeros(3)
        if self._added:
            yield self._arrow(origin, scale * self._before, _BEFORE, "")
        if self._w[:2].any():
            yield self._arrow(origin, scale * self._w, _NORMAL, "w")
        if not (run.point and run.votes):
            return
        z = _vector(features(self._shape, run.point.cell))
        start = self._moved * scale * self._before
        length = z + self._moved * (scale * (self._after - self._before) - z)
        name = ("+z" if run.label else "−z") if self._moved == 1 else "z"
        # After the first update it would only hide w, which it then equals.
        opacity = 1 if self._before.any() else 1 - self._added
        length *= eased(at.arrival("vote"))
        yield Layer(self._arrow(start, start + length, POINT, name, 1 - self._moved), opacity)

    def _arrow(
        self, start: Floats, end: Floats, stroke: Stroke, name: str, at_point: float = 0
    ) -> Arrow:
        tail, tip = (tuple(((place[:2] + 1) / 2).tolist()) for place in (start, end))
        # The names of a sum's parts go on the outer sides of its triangle.
        turn = self._before[0] * self._after[1] - self._before[1] * self._after[0]
        return Arrow(
            self._plane,
            tail,
            tip,
            stroke,
            name,
            (turn >= 0) == (stroke == _NORMAL),
            at_point * _RING,
        )

    def keys(self) -> list[tuple[Key, str]]:
        candidates = [
            (level_lines(self._shape, self._w, 0).shape[0], LINE, "w·z = 0"),
            (self._added and self._before.any(), _BEFORE, say("before")),
            (self._margin, WIDEST, say("widest separator")),
            (self._margin, MARGIN, say("margin")),
            (self._scale < 1 and not self._margin, _NORMAL, say("w, drawn smaller")),
        ]
        return [(stroke, name) for shown, stroke, name in candidates if shown]
