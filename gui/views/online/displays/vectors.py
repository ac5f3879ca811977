"""The Perceptron's vectors w and z: on the plane with its line and margin, and as numbers.

Vectors have three parts. The plane shows the first two, from its middle, where its edges are ±1.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.language import say
from engine.lesson.schema import Scene
from engine.online.learners.perceptron import Margin, WeightVector, features
from engine.space import Shape
from gui.frames.blocks import Row, table
from gui.frames.column import ROOMY, Block, column_width
from gui.frames.frame import Layer
from gui.frames.geometry import Plane
from gui.frames.motion import eased
from gui.frames.parts import Ink, Key, Part, Stroke
from gui.frames.plane_parts import Arrow, Axes, Lines
from gui.frames.titles import TITLE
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
_TABLE = TITLE + 4 * 28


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
        self._updates = states[1].whole != states[2].whole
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


def in_short(value: Fraction | float) -> tuple[str, str]:
    """A number in full if it is short, else to three digits, and the sign that says which."""
    if (Fraction(value) * 10**4).denominator == 1:
        return "=", words.number(float(value))
    return "≈", words.number(float(f"{float(value):.3g}"))


def _decimals(shape: Shape) -> int | None:
    """How many decimals write every weight exactly, if a few do."""
    return next((n for n in range(1, 6) if 10**n % math.lcm(*shape) == 0), None)


def _written(shape: Shape, vector: Sequence[Fraction]) -> list[str]:
    return [words.decimal(float(part), f".{_decimals(shape) or 3}f") for part in vector]


def in_brackets(shape: Shape, vector: Sequence[Fraction]) -> str:
    parts = (words.number(round(float(part), _decimals(shape) or 3)) for part in vector)
    return f"({words.coordinates(*parts)})"


def update_table(run: Run, at: Moment) -> Block:
    """The rows w and z, and after a mistake the new w, with the score beside the title."""
    state, space, shape = weights_after(run, run.t), run.scene.space, run.hypotheses.shape
    point = new = Row("", [""] * 3)
    tex = ""
    if run.point and eased(at.arrival("point")) > 0.5:
        name = ("+ z" if run.label else "− z") if run.mistaken else "z"
        direction = -1 if run.mistaken and not run.label else 1
        z = [direction * part for part in features(shape, run.point.cell)]
        point = Row(name, _written(shape, z), POINT.ink)
    if run.point and run.votes:
        sign, score = in_short(state.score(run.point.cell))
        tex = rf"w \cdot z {sign} {{{words.tex_number(score)}}}".replace("≈", r"\approx")
    if run.mistaken and eased(at.arrival("eliminate"), 0.5) > 0.5:
        new = Row(say("new w"), _written(shape, weights_after(run, run.settled).w), is_strong=True)
    block = table(
        say("The weights") if _decimals(shape) else say("The weights, rounded"),
        Row("w", _written(shape, state.w)),
        point,
        new,
        header=[space.x.name, space.y.name, say("constant")],
        tex=tex,
        room_for=_written(shape, [Fraction(-1)])[0],
    )
    is_narrow = column_width(at.layout) < ROOMY
    return block._replace(name="vote-bar", least=_TABLE, most=_TABLE, is_subject=is_narrow)
