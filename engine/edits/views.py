"""Making a scene, and taking it from one view to another."""

from contextlib import suppress

from engine.edits.worlds import MOST_CLICKED, default_world, with_truth, without_world
from engine.lesson.points import ordered_points, played_points, sample_points
from engine.lesson.schema import FORMAT, Lesson, Scene
from engine.lesson.views import VIEWS
from engine.model import LessonError

# The keys that a change of screen may alter. Those of a group only make sense together.
_ALTERED = (
    ("steps",),
    ("questions",),
    ("hypotheses",),
    ("points", "sample", "environment", "draw", "ghosts", "space"),
)


def blank_lesson() -> Lesson:
    """The plane and the thresholds that the app first opens with."""
    scene = {"view": "online", "learner": {"kind": "halving"}, "environment": {"kind": "points"}}
    space = {
        "x": {"name": "Humidity", "unit": "%", "min": 0, "max": 95, "cells": 19},
        "y": {"name": "Temperature", "unit": "°C", "min": 0, "max": 40, "cells": 8},
    }
    plane = {"space": space, "hypotheses": {"kind": "thresholds", "axis": "x", "positive": "above"}}
    return Lesson.model_validate({"format": FORMAT, **plane, "names": {}, "scenes": [scene]})


def change_view(scene: Scene, view: str) -> Scene:
    """The scene in another view. It gives up only what that view cannot hold."""
    keeps_class = VIEWS[view].can_use(scene.hypotheses)
    same_steps = VIEWS[view].steps == scene.traits.steps
    changes: dict[str, object] = {
        "view": view,
        "steps": scene.steps if same_steps else None,
        "questions": tuple(q if same_steps else q.revised(before=None) for q in scene.questions),
        "space": scene.space,
        "hypotheses": scene.hypotheses if keeps_class else {"kind": "rectangles"},
    }
    draws_sample = VIEWS[view].fits_sample and scene.sample.kind != "points"
    if scene.world is None and (draws_sample or VIEWS[view].needs_world):
        changes["world"] = default_world(scene)
    labels_by_target = getattr(scene.environment, "labels", "") == "target"
    labels_by_target |= scene.environment.kind == "queries"
    if (scene.world is None and scene.environment.kind == "world") or (
        labels_by_target and (scene.world is None or scene.world_is_table)
    ):
        changes["environment"] = {"kind": "points"}
    if scene.labelled_by_world and VIEWS[view].has_plane and not VIEWS[view].runs:
        changes |= _as_played(scene, view)
    has_one_truth = "world" in VIEWS[view].setup.model_fields and not VIEWS[view].runs
    if scene.world and scene.world.changes and has_one_truth and not VIEWS[view].needs_world:
        changes["world"] = scene.world.revised(target=scene.world.changes[-1].target, changes=())
    if view == "pac" and not scene.costs.are_plain:
        changes["costs"] = {}
    if view == "pac":
        changes |= _without_weights(scene, "importance", "balanced")
    if view == "erm" and scene.sample.kind == "points":
        changes |= _without_weights(scene, "importance")
    return scene.revised(**changes)


def _without_weights(scene: Scene, *kinds: str) -> dict[str, object]:
    return {"erm": scene.erm.revised(weights="none")} if scene.erm.weights in kinds else {}


def _as_played(scene: Scene, view: str) -> dict[str, object]:
    """The keys with which a view without rounds shows the points that the world has labelled."""
    source = scene.environment
    if source.kind == "points":
        pairs = zip(ordered_points(scene), played_points(scene), strict=True)
        points = tuple(own.revised(label=played.label) for own, played in pairs)
        if scene.order == "given":
            return {"points": points}
        return {"points": points, "environment": source.revised(order="given")}
    has_sample = scene.points or scene.sample.kind != "points"
    if source.kind == "world" and VIEWS[view].fits_sample and not has_sample:
        if scene.world and scene.world.changes:
            return {"points": played_points(scene)}
        return {"sample": {"kind": "iid", "size": source.rounds}}
    return {}


def replay_online(scene: Scene) -> Scene:
    """An ERM scene's sample, one point at a time."""
    points = scene.points if scene.sample.kind == "points" else sample_points(scene)
    online = change_view(scene, "online")
    if not scene.world_is_table:
        return online.revised(points=points, environment={"kind": "points"})
    if scene.sample.kind == "iid" and scene.draw == 0:
        return online.revised(environment={"kind": "world", "rounds": len(points)})
    # The sample takes the table's place, so it can no longer be drawn from it.
    return without_world(online, points)


def fit_by_erm(scene: Scene) -> Scene:
    """An online scene's points, as a sample."""
    batch = change_view(scene, "erm")
    if scene.labelled_by_world and scene.environment.kind == "world" and not scene.change_rounds:
        return batch.revised(sample={"kind": "iid", "size": scene.environment.rounds}, draw=0)
    if scene.has_adversary and scene.world_is_table:
        raise LessonError("The adversary’s points would replace the table.")
    unweighted = _without_weights(scene, "importance")
    return batch.revised(points=played_points(scene), sample={"kind": "points"}, **unweighted)


def to_voting(scene: Scene) -> Scene:
    """The hypotheses vote on the clicked points, or on the drawn sample if there are none."""
    if not scene.traits.fits_sample:
        return change_view(scene, "online")
    is_fair_draw = scene.sample.kind == "iid" and scene.draw == 0
    if not scene.points or (scene.world_is_table and is_fair_draw):
        return replay_online(scene)
    return change_view(scene, "online").revised(environment={"kind": "points"})


def to_erm(scene: Scene) -> Scene:
    """ERM fits the points on stage. Clicked ones get a truth to measure the fit against."""
    scene = fit_by_erm(scene) if scene.plays_rounds else change_view(scene, "erm")
    return with_truth(scene) if len(scene.points) <= MOST_CLICKED else scene


def return_to(left: Scene, arrived: Scene, scene: Scene) -> Scene:
    """Goes back to the screen that was left, with the edits that were made since arriving."""
    if scene == arrived:
        return left
    back = to_erm(scene) if left.view == "erm" else to_voting(scene)
    for keys in _ALTERED:
        if all(getattr(scene, key) == getattr(arrived, key) for key in keys):
            with suppress(LessonError):  # They may need a world that has gone since.
                back = back.revised(**{key: getattr(left, key) for key in keys})
    return back
