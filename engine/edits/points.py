"""Edits of a scene's points."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from engine.batch.sampling import Sampler, true_labels
from engine.edits.rounds import after_erasing, after_inserting, move_changes, play_in_full
from engine.edits.worlds import default_world, without_world
from engine.lesson.points import ordered_points, played_points
from engine.lesson.schema import Scene
from engine.model import LessonError, TableInUse
from engine.online.learners.audience import Audience
from engine.randomness import Stream, uniforms
from engine.results.worlds import world_of
from engine.setups.plane import Point


def has_noise(scene: Scene) -> bool:
    """Whether chance flips some labels of a scene with rounds."""
    return bool(scene.world.noise if scene.world and scene.labelled_by_world else scene.given_noise)


def own_points(scene: Scene) -> Scene:
    """The same scene, with points that were drawn or searched for written down for editing."""
    if scene.traits.fits_sample and not scene.world_is_table:
        # Clicked points wait behind a drawn sample. They follow it, so that its indices hold.
        drawn = () if scene.sample.kind == "points" else played_points(scene)
        known = set(drawn)
        clicked = (point for point in scene.points if point not in known)
        return scene.revised(points=(*drawn, *clicked), sample={"kind": "points"})
    if scene.order != "given":
        return _in_played_order(scene)
    if not scene.plays_rounds or (scene.environment.kind == "points" and not scene.has_adversary):
        return scene
    if scene.world_is_table and scene.labelled_by_world:
        raise TableInUse(
            "These points are drawn from the table. To edit it, set Points to “Clicked in”."
        )
    labels = "target" if scene.labelled_by_world else "given"
    return scene.revised(
        view="online" if scene.traits.walks_tree else scene.view,
        points=played_points(scene),
        environment={"kind": "points", "labels": labels},
    )


def _in_played_order(scene: Scene) -> Scene:
    """Noise goes by a point's place in the list, so noisy labels are written down too."""
    listed = scene.environment.revised(order="given")
    if not has_noise(scene):
        return scene.revised(points=ordered_points(scene), environment=listed)
    quiet = listed.revised(labels="given", noise=0)
    return scene.revised(points=played_points(scene), environment=quiet)


def own_labels(scene: Scene) -> Scene:
    """The same scene, with its points and their labels written down for editing."""
    scene = own_points(scene)
    if not (scene.given_noise or scene.labelled_by_world):
        return scene
    written = {"noise": 0} if scene.given_noise else {"labels": "given"}
    environment = scene.environment.revised(**written)
    return scene.revised(points=played_points(scene), environment=environment)


def insert_points(scene: Scene, index: int, new: Sequence[Point]) -> Scene:
    scene = own_points(scene)
    if len(scene.points) + len(new) > (most := scene.traits.most_points):
        raise LessonError(f"This view takes {most:,} points. Erase one first.")
    scene = play_in_full(scene, map(after_inserting(index, len(new)), scene.in_full))
    scene = move_changes(scene, after_inserting(index, len(new)), len(scene.points))
    return scene.revised(points=(*scene.points[:index], *new, *scene.points[index:]))


def move_point(scene: Scene, index: int, x: float, y: float) -> Scene:
    for axis, value in (scene.space.x, x), (scene.space.y, y):
        if not axis.holds(value):
            raise LessonError(f"{axis.name} runs from {axis.min:g} to {axis.max:g}, not {value:g}")
    return _change_point(own_points(scene), index, x=x, y=y)


def label_point(scene: Scene, index: int, label: int | None) -> Scene:
    return _change_point(own_labels(scene), index, label=label)


def flip_point(scene: Scene, index: int) -> Scene:
    return label_point(scene, index, 0 if _point(played_points(scene), index).label else 1)


def _point(points: Sequence[Point], index: int) -> Point:
    # The stage also shows an adversary's next point, while it waits for the audience's call.
    if index >= len(points):
        raise LessonError("This point has not been played yet. Call its label first.")
    return points[index]


def _change_point(scene: Scene, index: int, **changes: Any) -> Scene:
    points = list(scene.points)
    points[index] = _point(points, index).revised(**changes)
    return scene.revised(points=tuple(points))


def erase_points(scene: Scene, indices: Collection[int]) -> Scene:
    scene = own_points(scene)
    kept = (number for number in scene.in_full if number - 1 not in indices)
    scene = play_in_full(scene, map(after_erasing(indices), kept))
    scene = move_changes(scene, after_erasing(indices), len(scene.points))
    return scene.revised(points=tuple(p for i, p in enumerate(scene.points) if i not in indices))


def clear_points(scene: Scene) -> Scene:
    scene = play_in_full(scene, ())
    if scene.plays_rounds and scene.learner.is_played_live:
        scene = forget_calls(scene)
        if scene.environment.kind != "points":
            return scene
    if scene.world_is_table:
        # The table is the points, so the world goes with them.
        return without_world(scene, ())
    return own_points(scene).revised(points=())


def reorder_point(scene: Scene, index: int, destination: int) -> Scene:
    scene = own_points(scene)
    order, in_full = list(range(len(scene.points))), set(scene.in_full)
    order.insert(destination, order.pop(index))
    scene = play_in_full(scene, (new + 1 for new, old in enumerate(order) if old + 1 in in_full))
    return scene.revised(points=tuple(scene.points[old] for old in order))


def true_label(scene: Scene, x: float, y: float) -> int | None:
    """The truth's label for a new point at a place, or None if the scene has no truth."""
    if scene.world_is_table or not (world := world_of(scene)):
        return None
    cells = scene.space.grid.cells_of(np.array([x]), np.array([y]))
    return int(true_labels(world, cells, scene.seed, len(scene.points))[0])


def random_point(scene: Scene) -> Point:
    """The world's next i.i.d. point, for the audience to label."""
    scene = own_points(scene)
    world = world_of(scene.revised(world=scene.world or default_world(scene)))
    assert world
    x, y = Sampler(world).sample(scene.seed, len(scene.points) + 1).places[-1].tolist()
    return Point(x=scene.space.x.rounded(x), y=scene.space.y.rounded(y), label=None)


def call_prediction(scene: Scene, label: int) -> Scene:
    """Adds the audience's prediction for the round that waits for it."""
    assert isinstance(scene.learner, Audience)
    calls = (*scene.learner.predictions, label)
    return scene.revised(learner=scene.learner.revised(predictions=calls))


def forget_calls(scene: Scene) -> Scene:
    return scene.revised(learner={"kind": scene.learner.kind})


def spray(scene: Scene, x: float, y: float, label: int | None, dab: int) -> Point:
    """One point of a brush stroke, scattered a little around the pointer."""
    across, up = (uniforms(dab, Stream.ILLUSTRATION, 1, 2)[0] - 0.5) * 0.07
    axes = scene.space
    x += float(across) * (axes.x.max - axes.x.min)
    y += float(up) * (axes.y.max - axes.y.min)
    return Point(x=axes.x.rounded(x), y=axes.y.rounded(y), label=label)
