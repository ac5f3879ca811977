"""Edits that answer a question from the audience: one thing changes, and the rest stays."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from engine.batch.sampling import true_labels
from engine.edits.classes import change_axis
from engine.edits.points import has_noise, insert_points, own_labels, own_points
from engine.edits.views import change_view
from engine.edits.worlds import without_world
from engine.lesson.points import played_points
from engine.lesson.schema import Scene
from engine.model import MAX_CELLS, LessonError
from engine.online.learners.contract import Learner
from engine.results.worlds import world_of
from engine.setups.plane import Point

# A race with a step for each round is quick to make up to this many.
_MOST_UNSKIMMED = 5000


def with_same_points(scene: Scene) -> Scene:
    """The scene with an adversary's points written down, since it would choose others."""
    return own_points(scene) if scene.has_adversary and scene.traits.runs == "one" else scene


def on_same_points(write: Callable[[Scene, Any], Scene], scene: Scene, value: Any) -> Scene:
    return write(with_same_points(scene), value)


def with_same_labels(scene: Scene) -> Scene:
    """The scene with noisy labels written down, since noise goes by a point's place in the list."""
    return own_labels(scene) if has_noise(scene) else scene


def insert_as_labelled(scene: Scene, index: int, new: Sequence[Point]) -> Scene:
    """Adds points with the labels that they have. A truth that disagrees labels no more."""
    scene = with_same_labels(scene)
    added = insert_points(scene, index, new)
    if overruling_label(added, index, new) is None:
        return added
    return insert_points(own_labels(scene), index, new)


def overruling_label(scene: Scene, index: int, new: Sequence[Point]) -> int | None:
    """The label that the world gives in place of its own to a point that was added at an index."""
    if not (scene.labelled_by_world and (world := world_of(scene))):
        return None
    cells = scene.space.grid.cells_of(*np.reshape([(p.x, p.y) for p in new], (-1, 2)).T)
    pairs = zip(new, true_labels(world, cells, scene.seed, index).tolist(), strict=True)
    return next((label for own, label in pairs if own.label not in (None, label)), None)


def without_table(scene: Scene) -> Scene:
    """The scene with the rows that were drawn from its table as its own points."""
    return without_world(scene, played_points(scene))


def with_passes_written(scene: Scene, rounds: int) -> Scene:
    """The scene with its first rounds as the points of a single pass."""
    points = (played_points(scene) * scene.passes)[:rounds]
    labels = "target" if scene.labelled_by_world and not noise_of(scene) else "given"
    return scene.revised(points=points, environment={"kind": "points", "labels": labels})


def switch_learner(scene: Scene, learner: Learner | dict[str, str]) -> Scene:
    return change_learner(with_same_points(scene), learner)


def change_learner(scene: Scene, learner: Learner | dict[str, str]) -> Scene:
    """A learner that needs one-sided feedback brings it along, and takes it away again."""
    changed = scene.revised(learner=learner)
    suitable = changed.learner.feedbacks
    if scene.feedback in suitable or ("full" in suitable and "full" in scene.learner.feedbacks):
        return changed
    return changed.revised(feedback=suitable[0])


def with_fixed_points(scene: Scene) -> Scene:
    """The scene with points written down that an adversary or the learner would choose anew."""
    return own_points(scene) if scene.has_queries else with_same_points(scene)


def change_order(scene: Scene, order: str) -> Scene:
    if scene.environment.kind != "points" or scene.has_adversary:
        scene = own_labels(scene) if has_noise(scene) else own_points(scene)
    return scene.revised(environment=scene.environment.revised(order=order))


def change_feedback(scene: Scene, feedback: str) -> Scene:
    return with_fixed_points(scene).revised(feedback=feedback)


def race_against(scene: Scene, kind: str) -> Scene:
    """The scene's learner beside another, or beside "erm", on the same points."""
    same = with_fixed_points(scene)
    skim = False if len(played_points(same)) * same.passes <= _MOST_UNSKIMMED else same.skim
    learners: dict[str, object] = {"learners": [same.learner, {"kind": kind}]}
    if kind == "erm":
        learners = {"learners": [same.learner], "erm": True}
    return change_view(same, "race").revised(
        race=learners, skim=skim, stride=1, text="", captions=(), questions=(), hide=()
    )


def toggle_racer(scene: Scene, kind: str) -> Scene:
    """Takes a learner out of the race, or puts it in, in place of the third if need be."""
    if kind == "erm":
        return scene.revised(race=scene.race.revised(erm=not scene.race.erm))
    racers = scene.race.learners
    others = tuple(racer for racer in racers if racer.kind != kind)
    if not others:
        raise LessonError("A race needs one learner. Add another before you take this one out.")
    changed = others if others != racers else (*racers[:2], {"kind": kind})
    return scene.revised(race=scene.race.revised(learners=changed))


def scaled_shape(scene: Scene, factor: float) -> tuple[int, int]:
    columns, rows = (
        axis.with_cells(min(max(round(axis.cells * factor), 1), MAX_CELLS)).cells
        for axis in (scene.space.x, scene.space.y)
    )
    return columns, rows


def change_grid(scene: Scene, shape: tuple[int, int]) -> Scene:
    """Rounds keep their points. They are written down, since another grid would draw others."""
    is_drawn = scene.labelled_by_world and not (scene.world_is_table or scene.has_queries)
    if is_drawn and scene.traits.runs == "one":
        scene = own_points(scene)
    return change_axis(change_axis(scene, "x", cells=shape[0]), "y", cells=shape[1])


def noise_of(scene: Scene) -> float | None:
    """The chance that a label is flipped, or None where labels cannot be made noisy."""
    if scene.uses_world:
        is_drawn = not scene.traits.fits_sample or scene.sample.kind != "points"
        return scene.world.noise if scene.world and is_drawn else None
    if scene.has_adversary:
        return 0 if scene.traits.runs == "one" else None
    return scene.given_noise if scene.plays_rounds else None


def change_noise(scene: Scene, noise: float) -> Scene:
    scene = with_same_points(scene)
    if scene.world and scene.uses_world:
        return scene.revised(world=scene.world.revised(noise=noise))
    return scene.revised(environment=scene.environment.revised(noise=noise))
