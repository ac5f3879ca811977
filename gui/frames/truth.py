"""The hidden truth on the plane."""

from engine.lesson.schema import Scene
from gui.frames import outlines
from gui.frames.geometry import Plane
from gui.frames.parts import Ink, Lines, Part, Region, Stroke

TRUTH = Stroke(Ink.CHOSEN, 4, dashed=True)


def outline(scene: Scene, plane: Plane, stroke: Stroke = TRUTH) -> list[Part]:
    if scene.world is None or scene.world.target is None or scene.world_is_table:
        return []
    target, grid = scene.world.target, scene.space.grid
    if target.kind == "box":
        return [Region(plane, target.box(grid), stroke, filled=stroke == TRUTH)]
    return [Lines(plane, outlines.legible((stroke, outlines.of_mask(target.truth(grid)))))]
