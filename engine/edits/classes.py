"""Edits of the axes and of the hypothesis class."""

from typing import Any

from engine.axes import AxisName, Space
from engine.edits.remapping import moved_annotations, remapped_keys
from engine.hypotheses.box import Box, DrawnBox
from engine.hypotheses.drawn import DrawnBoxes
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.table import CLASSES
from engine.lesson.schema import Scene
from engine.model import MAX_CELLS, LessonError
from engine.setups.worlds import Place

# The cells on an axis that a coarser grid may have, and the most on which trees are searched.
_COARSE_GRIDS = 64, 36, 24, 16, 8, 4, 2
_SEARCHED_GRID = 8


def change_axis(scene: Scene, axis: AxisName, /, **changes: Any) -> Scene:
    """Changes the keys of one axis, and drops the points that then lie outside it."""
    old = getattr(scene.space, axis)
    low, high = changes.get("min", old.min), changes.get("max", old.max)
    # A new range is typed one end at a time. Where no point would be lost, the other end gives way.
    if low >= high and not scene.points:
        width = old.max - old.min
        changes = {"min": high - width, "max": low + width} | changes
    return change_space(scene, scene.space.revised(**{axis: old.revised(**changes)}))


def change_space(scene: Scene, space: Space) -> Scene:
    """Drops the points outside the new axes, and moves annotations from there to the edge.

    Where attributes change, points keep their values.
    """

    def inside(place: Place) -> Place:
        x, y = space.x, space.y
        return min(max(place[0], x.min), x.max), min(max(place[1], y.min), y.max)

    changes: dict[str, Any] = {"points": scene.points, "annotations": scene.annotations}
    old = scene.space
    if (old.x.attributes, old.y.attributes) != (space.x.attributes, space.y.attributes):
        changes = remapped_keys(scene, space)
    changes |= {
        "points": tuple(p for p in changes["points"] if space.holds(p.x, p.y)),
        "annotations": moved_annotations(changes["annotations"], inside),
    }
    return scene.revised(
        space=space, **{k: v for k, v in changes.items() if v != getattr(scene, k)}
    )


def can_play(scene: Scene) -> bool:
    """Whether its grid, class and learners suit each other, as far as is known without a run."""
    needs = {learner.needs_class for learner in scene.learners}
    return needs <= {None, scene.hypotheses.kind} and _refusal(scene) is None


def searches_trees(scene: Scene) -> bool:
    """Whether its view or one of its learners needs exact mistake trees."""
    is_optimal = any(learner.tree_strategy == "exact" for learner in scene.learners)
    return is_optimal or scene.traits.walks_tree


def coarsen(scene: Scene) -> Scene:
    """The scene on a grid that its class, its learners and its view can all use."""
    most = _SEARCHED_GRID if searches_trees(scene) else MAX_CELLS
    for cells in MAX_CELLS, *_COARSE_GRIDS:
        coarser = change_space(scene, scene.space.at_most(min(cells, most)))
        if (refusal := _refusal(coarser)) is None or refusal.remedy == "attributes":
            break
    return coarser


def _refusal(scene: Scene) -> LessonError | None:
    grid, beside = scene.space.grid, scene.beside if scene.traits.fits_sample else None
    try:
        for hypotheses in scene.hypotheses, getattr(beside, "hypotheses", scene.hypotheses):
            hypotheses.check(grid)
    except LessonError as error:
        return error
    return None


def change_class(scene: Scene, kind: str) -> Scene:
    return scene.revised(hypotheses=CLASSES[kind].default(kind, scene.space.grid))


def draw_hypothesis(scene: Scene, box: Box) -> Scene:
    """Adds a box to the drawn class, or starts a drawn class with it."""
    earlier = scene.hypotheses.boxes if isinstance(scene.hypotheses, DrawnBoxes) else ()
    boxes = *earlier, DrawnBox.of(box, scene.space.grid)
    return scene.revised(hypotheses=DrawnBoxes(kind="listed", boxes=boxes))


def erase_hypothesis(scene: Scene, hypothesis: Hypothesis) -> Scene:
    if not isinstance(scene.hypotheses, DrawnBoxes):
        raise LessonError("Only hypotheses that you drew can be erased")
    grid = scene.space.grid
    kept = tuple(drawn for drawn in scene.hypotheses.boxes if drawn.box(grid) != hypothesis)
    if not kept:
        raise LessonError("A class needs one hypothesis: draw another before you erase this one")
    return scene.revised(hypotheses=scene.hypotheses.revised(boxes=kept))
