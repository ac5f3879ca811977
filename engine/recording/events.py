"""What the audience sees at a moment of a recording, and the events that change it."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

import numpy as np
from pydantic import AfterValidator, Field, TypeAdapter

from engine.arrays import Mask
from engine.axes import Space
from engine.hypotheses.box import Box
from engine.hypotheses.hypothesis import Hypothesis, Segment
from engine.lesson.schema import Lesson, Scene
from engine.model import (
    MAX_CELLS,
    Count,
    Flag,
    LessonError,
    Model,
    Number,
    Share,
    validated,
)
from engine.setups.ink import MAX_STROKES, InkStroke
from engine.space import Cell, Shape

Words = Annotated[str, Field(max_length=10_000)]
Index = Annotated[int, Field(strict=True, ge=-MAX_CELLS, le=MAX_CELLS)]
Corner = Annotated[Number, Field(ge=-1e9, le=1e9)]
Zoom = tuple[Share, Share, Share, Share]
# The keys of a scene that are no part of its changes. The ink has events of its own.
_UNRECORDED = "notes", "ink"
_ANYTHING = TypeAdapter[Any](Any)


class Splice(Model):
    """A change of a list: so many items stay at its start and its end, with new ones between."""

    first: Count = 0
    last: Count = 0
    new: tuple[dict[str, Any], ...] = ()

    @classmethod
    def between(cls, old: Sequence[Any], new: Sequence[Any]) -> Self:
        first = _shared_start(old, new)
        last = _shared_start(old[first:][::-1], new[first:][::-1])
        added = _ANYTHING.dump_python(new[first : len(new) - last], exclude_unset=True)
        return cls(first=first, last=last, new=added)

    def of(self, old: tuple[Any, ...], kind: type) -> tuple[Any, ...]:
        if self.first + self.last > len(old):
            raise LessonError("it keeps more of a list than there is")
        added: list[Any] = [validated(kind, item) for item in self.new]
        return *old[: self.first], *added, *old[len(old) - self.last :]


def _shared_start(old: Sequence[Any], new: Sequence[Any]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((i for i, (a, b) in pairs if a is not b and a != b), min(len(old), len(new)))


class ShownScene(Model):
    """One of the lesson's scenes, with what has been changed live."""

    number: Count = 1
    changes: dict[str, Any] = Field(default_factory=dict)
    removed: tuple[str, ...] = ()
    points: Splice | None = None
    # During a drag, a scene is shown without its slow steps.
    brief: Flag = False
    # The sentence that stood on stage in place of a result.
    message: Words | None = None

    @classmethod
    def of(cls, lesson: Lesson, number: int, scene: Scene, **more: Any) -> Self:
        own = lesson.scene(number)
        keys = {k for k, value in scene if value is not (old := getattr(own, k)) and value != old}
        if "points" in keys:
            more["points"] = Splice.between(own.points, scene.points)
        keys -= {"points", *_UNRECORDED}
        changes = scene.model_dump(mode="json", include=keys, exclude_unset=True)
        removed = tuple(sorted(keys - changes.keys()))
        return cls(number=number, changes=changes, removed=removed, **more)

    def scene_in(self, lesson: Lesson) -> Scene:
        own = lesson.scene(self.number)
        if not (self.changes or self.removed or self.points):
            return own
        keys = {key: getattr(own, key) for key in own.model_fields_set - {*self.removed}}
        if self.points:
            keys["points"] = self.points.of(own.points, dict)
        return validated(Scene, keys | self.changes)


class Place(Model):
    """A step, by the name and the round that a lesson would give it, and the clicks since."""

    step: Words = "start"
    round: Count | None = None
    click: Annotated[int, Field(strict=True)] = 0
    # Its number among the scene's steps, from 1. Only the choice of what to export uses it.
    number: Count = 1


class DrawnHypothesis(Model):
    """A hypothesis of any class, as it looked."""

    # A rectangle needs only its first and last column, and its first and last row.
    box: tuple[Index, Index, Index, Index] | None = None
    rows: Count = 1
    # The cells in which it says 1: pairs of a first cell and an end, counted column by column.
    runs: tuple[tuple[Count, Count], ...] = Field(default=(), max_length=MAX_CELLS**2)
    border: tuple[tuple[Corner, Corner, Corner, Corner], ...] = Field(default=(), max_length=10**6)
    name: tuple[Words, ...] = Field(default=(), max_length=100)

    @classmethod
    def of(cls, hypothesis: Hypothesis, space: Space) -> Self:
        if isinstance(hypothesis, Box):
            return cls(box=np.array(hypothesis).tolist())
        shape = space.grid.shape
        ends = np.diff(hypothesis.mask(shape).ravel(), prepend=False, append=False)
        pairs = ((first, end) for first, end in np.flatnonzero(ends).reshape(-1, 2).tolist())
        return cls(
            rows=shape[1],
            runs=tuple(pairs),
            border=np.array(hypothesis.outline(shape), float).tolist(),
            name=hypothesis.conditions(space),
        )

    @property
    def hypothesis(self) -> Hypothesis:
        return Box(*self.box) if self.box else self

    def says(self, cell: Cell) -> int:
        return int(any(first <= cell[0] * self.rows + cell[1] < end for first, end in self.runs))

    def mask(self, shape: Shape) -> Mask:
        cells = np.zeros(shape[0] * shape[1], bool)
        for first, end in self.runs:
            cells[first:end] = True
        return cells.reshape(shape)

    def outline(self, shape: Shape) -> Sequence[Segment]:
        return self.border

    def conditions(self, space: Space) -> tuple[str, ...]:
        return self.name


class Inquiry(Model):
    """What the lecturer asks about. Planes and points count from 0."""

    plane: Count = 0
    hypothesis: DrawnHypothesis | None = None
    point: Count | None = None
    even_cells: Flag = False
    # The pointer: a plane, and a place in the axes' units.
    pointer: tuple[Count, Number, Number] | None = None


def _shows_something(zoom: Zoom) -> Zoom:
    if min(zoom[1] - zoom[0], zoom[3] - zoom[2]) < 0.01:
        raise ValueError("it must show at least a hundredth of each axis")
    return zoom


class State(Model):
    """What the audience sees."""

    scene: ShownScene = ShownScene()
    place: Place = Place()
    progress: Share = 1
    zoom: Annotated[Zoom, AfterValidator(_shows_something)] = (0, 1, 0, 1)
    # The words that tell of a live change.
    mark: Words = ""
    inquiry: Inquiry = Inquiry()
    # Whether the truth is outlined, and the one that is being drawn.
    shows_truth: Flag = False
    new_truth: DrawnHypothesis | None = None
    board: Flag = False
    blank: Flag = False
    # A stroke of one point, so that it stays with what it lights.
    spotlight: InkStroke | None = None
    pen: InkStroke | None = None
    # An event changes them only with `ink`.
    strokes: tuple[InkStroke, ...] = Field(default=(), max_length=0)


class Event(State):
    """The keys of the state that change. Two more spare it from repeating the ink."""

    ink: Splice | None = None
    # More points for the stroke under the pen.
    pen_points: str = ""

    @classmethod
    def between(cls, old: State | None, new: State) -> Self:
        """Without an old state, it holds all of the new one."""
        keys = {key: value for key, value in new if old is None or value != getattr(old, key)}
        if keys.pop("strokes", None) is not None:
            keys["ink"] = Splice.between(old.strokes if old else (), new.strokes)
        if old and old.pen and new.pen and new.pen.points.startswith(old.pen.points):
            more = new.pen.points.removeprefix(old.pen.points)
            if more and new.pen == old.pen.model_copy(update={"points": new.pen.points}):
                del keys["pen"]
                keys["pen_points"] = more
        return cls(**keys)

    @property
    def is_complete(self) -> bool:
        """Whether the events before it no longer matter."""
        has_all_keys = self.model_fields_set >= State.model_fields.keys() - {"strokes"}
        return has_all_keys and self.ink is not None and self.ink.first == self.ink.last == 0

    def after(self, state: State) -> State:
        keys = {key: getattr(self, key) for key in self.model_fields_set & {*State.model_fields}}
        if self.ink:
            keys["strokes"] = self.ink.of(state.strokes, InkStroke)
            if len(keys["strokes"]) > MAX_STROKES:
                raise LessonError(f"there are more than {MAX_STROKES:,} strokes on stage")
        if self.pen_points and state.pen:
            keys["pen"] = state.pen.revised(points=state.pen.points + self.pen_points)
        return state.model_copy(update=keys)
