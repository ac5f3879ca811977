"""Everything that a lecturer can do to a scene. Each edit returns a new, validated scene."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from engine.batch.sampling import Sampler
from engine.hypotheses.cuts import AxisName
from engine.hypotheses.listed import Listed
from engine.lesson.fits import world_of
from engine.lesson.model import LessonError
from engine.lesson.options.classes import DrawnBox, ListedSpec
from engine.lesson.options.online import PointsEnvironment
from engine.lesson.options.worlds import BoxTarget, WorldSpec
from engine.lesson.points import played_points
from engine.lesson.schema import FORMAT, Lesson, Point, Scene
from engine.randomness import Stream, uniforms
from engine.space import Box


def blank_lesson() -> Lesson:
    space = {
        "x": {"name": "Humidity", "unit": "%", "min": 0, "max": 100, "cells": 20},
        "y": {"name": "Temperature", "unit": "°C", "min": 0, "max": 40, "cells": 20},
    }
    scene = {
        "view": "online",
        "space": space,
        "hypotheses": {"kind": "rectangles"},
        "learner": {"kind": "halving"},
        "environment": {"kind": "points"},
    }
    return Lesson.model_validate({"format": FORMAT, "scenes": [scene]})


def own_points(scene: Scene) -> Scene:
    """The same run, with points that were drawn from the world written down for editing."""
    if scene.environment.kind == "points":
        return scene
    labelled_by_target = PointsEnvironment(kind="points", labels="target")
    return scene.revised(points=played_points(scene), environment=labelled_by_target)


def own_labels(scene: Scene) -> Scene:
    """The same run, with its points and their labels written down for editing."""
    if not scene.labelled_by_world:
        return scene
    return scene.revised(points=played_points(scene), environment=PointsEnvironment(kind="points"))


def insert_points(scene: Scene, index: int, new: Sequence[Point]) -> Scene:
    scene = own_points(scene)
    return scene.revised(points=(*scene.points[:index], *new, *scene.points[index:]))


def move_point(scene: Scene, index: int, x: float, y: float) -> Scene:
    for axis, value in (scene.space.x, x), (scene.space.y, y):
        if not axis.holds(value):
            raise LessonError(f"{axis.name} runs from {axis.min:g} to {axis.max:g}, not {value:g}")
    return _change_point(own_points(scene), index, x=x, y=y)


def label_point(scene: Scene, index: int, label: int | None) -> Scene:
    return _change_point(own_labels(scene), index, label=label)


def flip_point(scene: Scene, index: int) -> Scene:
    return label_point(scene, index, 0 if played_points(scene)[index].label else 1)


def _change_point(scene: Scene, index: int, **changes: Any) -> Scene:
    points = list(scene.points)
    points[index] = points[index].revised(**changes)
    return scene.revised(points=tuple(points))


def erase_points(scene: Scene, indices: Collection[int]) -> Scene:
    scene = own_points(scene)
    return scene.revised(points=tuple(p for i, p in enumerate(scene.points) if i not in indices))


def clear_points(scene: Scene) -> Scene:
    return own_points(scene).revised(points=())


def reorder_point(scene: Scene, index: int, destination: int) -> Scene:
    scene = own_points(scene)
    points = list(scene.points)
    points.insert(destination, points.pop(index))
    return scene.revised(points=tuple(points))


def random_point(scene: Scene) -> Point:
    """The world's next i.i.d. point, for the class to label."""
    scene = own_points(scene)
    world = world_of(scene.revised(world=scene.world or default_world(scene)))
    assert world
    x, y = Sampler(world).sample(scene.seed, len(scene.points) + 1).places[-1].tolist()
    return Point(x=scene.space.x.rounded(x), y=scene.space.y.rounded(y), label=None)


def reseed(scene: Scene) -> Scene:
    return scene.revised(seed=scene.seed + 1)


def spray(scene: Scene, x: float, y: float, label: int | None, dab: int) -> Point:
    """One point of a brush stroke, scattered a little around the pointer."""
    across, up = (uniforms(dab, Stream.ILLUSTRATION, 1, 2)[0] - 0.5) * 0.07
    axes = scene.space
    x += float(across) * (axes.x.max - axes.x.min)
    y += float(up) * (axes.y.max - axes.y.min)
    return Point(x=axes.x.rounded(x), y=axes.y.rounded(y), label=label)


def change_axis(scene: Scene, name: AxisName, **changes: Any) -> Scene:
    """Points that the new range leaves outside are dropped."""
    space = scene.space.revised(**{name: getattr(scene.space, name).revised(**changes)})
    return scene.revised(space=space, points=tuple(filter(space.holds, scene.points)))


def coarsen(scene: Scene) -> Scene:
    """A grid on which the scene's learners can weigh or search the class."""
    learners = scene.race.learners if scene.view == "race" else (scene.learner,)
    searched = scene.view == "tree" or any(learner.kind == "soa" for learner in learners)
    for name in "x", "y":
        cells = min(getattr(scene.space, name).cells, 8 if searched else 36)
        scene = change_axis(scene, name, cells=cells)
    return scene


def change_class(scene: Scene, kind: str) -> Scene:
    if kind == "listed":
        starters = [(0.5, 1, 0, 0.6), (0.3, 0.8, 0.2, 0.8), (0.7, 1, 0, 1)]
        boxes = tuple(_drawn(scene, _by_shares(scene, *shares)) for shares in starters)
        return scene.revised(hypotheses=ListedSpec(kind="listed", boxes=boxes))
    return scene.revised(hypotheses={"kind": kind})


def change_environment(scene: Scene, **environment: Any) -> Scene:
    """Brings in a world if the environment needs one and the scene has none."""
    if environment == {"kind": "points"}:
        return scene.revised(environment=environment)
    return scene.revised(environment=environment, world=scene.world or default_world(scene))


def default_world(scene: Scene) -> WorldSpec:
    return WorldSpec(target=_target(scene, _by_shares(scene, 0.5, 1, 0, 0.6)))


def draw_target(scene: Scene, box: Box) -> Scene:
    """Hide the member of the class that is nearest to a box, and let it give the labels."""
    target = _target(scene, box)
    world = scene.world.revised(target=target) if scene.world else WorldSpec(target=target)
    if scene.labelled_by_world:
        return scene.revised(world=world)
    return scene.revised(world=world, environment=PointsEnvironment(kind="points", labels="target"))


def draw_hypothesis(scene: Scene, box: Box) -> Scene:
    """Add a box to the listed class, or start a listed class with it."""
    earlier = scene.hypotheses.boxes if scene.hypotheses.kind == "listed" else ()
    return scene.revised(hypotheses=ListedSpec(kind="listed", boxes=(*earlier, _drawn(scene, box))))


def erase_hypothesis(scene: Scene, box: Box) -> Scene:
    if scene.hypotheses.kind != "listed":
        raise LessonError("Only hypotheses that you drew can be erased")
    grid = scene.space.grid
    kept = tuple(drawn for drawn in scene.hypotheses.boxes if grid.box(drawn.x, drawn.y) != box)
    if not kept:
        raise LessonError("A class needs one hypothesis: draw another before you erase this one")
    return scene.revised(hypotheses=scene.hypotheses.revised(boxes=kept))


def _target(scene: Scene, box: Box) -> BoxTarget:
    hypotheses = scene.hypotheses.on(scene.space.grid)
    drawn = _drawn(scene, hypotheses.nearest(box) if isinstance(hypotheses, Listed) else box)
    return BoxTarget(kind="box", x=drawn.x, y=drawn.y)


def _drawn(scene: Scene, box: Box) -> DrawnBox:
    x, y = scene.space.grid.ranges(box)
    return DrawnBox(x=x, y=y)


def _by_shares(scene: Scene, left: float, right: float, bottom: float, top: float) -> Box:
    columns, rows = scene.space.grid.shape
    first = np.floor([left * columns, bottom * rows]).astype(int).tolist()
    last = np.ceil([right * columns, top * rows]).astype(int).tolist()
    return Box(first[0], last[0] - 1, first[1], last[1] - 1)
