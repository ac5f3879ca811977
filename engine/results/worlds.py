"""From a scene to its world."""

from collections.abc import Sequence

import numpy as np

from engine.batch.sampling import Sample
from engine.batch.world import World
from engine.cache import cached
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.setups.plane import Point
from engine.setups.worlds import WorldSpec
from engine.space import Grid


def as_sample(grid: Grid, points: Sequence[Point]) -> Sample:
    places = np.array([(point.x, point.y) for point in points]).reshape(-1, 2)
    labels = np.array([point.label for point in points], dtype=np.int64)
    return Sample(places, grid.cells_of(*places.T), labels)


def labelled_points(scene: Scene) -> list[Point]:
    return [point for point in scene.points if point.label is not None]


def world_of(scene: Scene) -> World | None:
    spec, grid = scene.world, scene.space.grid
    if spec is None:
        return None
    if spec.distribution.kind != "table":
        return _made_up_world(spec, grid)
    if not (rows := labelled_points(scene)):
        raise LessonError("The world is a table, but the scene has no labelled points.")
    sample, groups = as_sample(grid, rows), [row.group for row in rows]
    return World.of_rows(grid, sample.places, sample.labels, groups, spec.noise)


def for_trials(scene: Scene, *unused: str) -> Scene:
    """The scene as the key of an experiment: without what no trial depends on."""
    if not scene.world_is_table:
        unused += ("points",)
    return scene.without("trials", "names", "draw", "ghosts", "guess", "beside", *unused)


@cached
def _made_up_world(spec: WorldSpec, grid: Grid) -> World:
    assert spec.target
    assert spec.distribution.kind != "table"
    return World.of_cells(grid, spec.distribution.mass(grid), spec.target.truth(grid), spec.noise)
