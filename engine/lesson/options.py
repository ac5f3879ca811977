"""The options of a scene. Each is an object with a `kind`, and knows the engine object it names."""

from abc import abstractmethod
from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from engine.batch.world import World
from engine.hypotheses import cuts
from engine.hypotheses.listed import Listed
from engine.hypotheses.rectangles import Rectangles
from engine.hypotheses.version_space import VersionSpace
from engine.lesson.model import MAX_POINTS, Count, Flag, Label, Model, Range, Share
from engine.online.learners import Consistent, Halving, Learner, Pick
from engine.space import Grid


class DrawnBox(Model):
    x: Range
    y: Range


class _ClassSpec(Model):
    @abstractmethod
    def build(self, grid: Grid) -> VersionSpace: ...

    def on(self, grid: Grid) -> VersionSpace:
        """The class on a grid. Most edits leave it as it was, so the last few are kept."""
        return _built(self, grid)


@lru_cache(maxsize=4)
def _built(spec: _ClassSpec, grid: Grid) -> VersionSpace:
    return spec.build(grid)


class ThresholdsSpec(_ClassSpec):
    kind: Literal["thresholds"]
    axis: cuts.AxisName = "x"
    positive: cuts.Side = "above"

    def build(self, grid: Grid) -> VersionSpace:
        return cuts.thresholds(grid.shape, self.axis, self.positive)


class StumpsSpec(_ClassSpec):
    kind: Literal["stumps"]

    def build(self, grid: Grid) -> VersionSpace:
        return cuts.stumps(grid.shape)


class CornersSpec(_ClassSpec):
    kind: Literal["corners"]
    x: cuts.Side = "above"
    y: cuts.Side = "below"

    def build(self, grid: Grid) -> VersionSpace:
        return cuts.corners(grid.shape, self.x, self.y)


class RectanglesSpec(_ClassSpec):
    kind: Literal["rectangles"]
    empty: Flag = True

    def build(self, grid: Grid) -> VersionSpace:
        return Rectangles.all(grid.shape, self.empty)


class ListedSpec(_ClassSpec):
    kind: Literal["listed"]
    boxes: tuple[DrawnBox, ...] = Field(min_length=1, max_length=10_000)

    def build(self, grid: Grid) -> VersionSpace:
        return Listed.of(grid.shape, [grid.box(box.x, box.y) for box in self.boxes])


ClassSpec = Annotated[
    ThresholdsSpec | StumpsSpec | CornersSpec | RectanglesSpec | ListedSpec,
    Field(discriminator="kind"),
]


class ConsistentSpec(Model):
    kind: Literal["consistent"]
    pick: Pick = "smallest"

    def build(self) -> Learner:
        return Consistent(self.pick)


class HalvingSpec(Model):
    kind: Literal["halving"]
    tie: Label = 1

    def build(self) -> Learner:
        return Halving(self.tie)


LearnerSpec = Annotated[ConsistentSpec | HalvingSpec, Field(discriminator="kind")]


class PointsEnvironment(Model):
    kind: Literal["points"]
    labels: Literal["given", "target"] = "given"


class WorldEnvironment(Model):
    kind: Literal["world"]
    rounds: Annotated[Count, Field(le=MAX_POINTS)] = 20


EnvironmentSpec = Annotated[PointsEnvironment | WorldEnvironment, Field(discriminator="kind")]


class UniformSpec(Model):
    kind: Literal["uniform"]


class BoxTarget(DrawnBox):
    kind: Literal["box"]


class WorldSpec(Model):
    distribution: UniformSpec = UniformSpec(kind="uniform")
    target: BoxTarget
    noise: Share = 0

    def build(self, grid: Grid) -> World:
        truth = grid.box(self.target.x, self.target.y).mask(grid.shape)
        return World(grid, np.ones(grid.shape, dtype=np.int64), truth, self.noise)
