"""The notice of what an edit has cost a scene, besides what it was meant to change."""

from engine.lesson.schema import Scene
from engine.words import counted, listing


def _shows_own_points(scene: Scene) -> bool:
    if scene.traits.fits_sample:
        return scene.sample.kind == "points"
    if scene.plays_rounds:
        return scene.environment.kind == "points" and not scene.has_adversary
    return True


def losses(before: Scene, after: Scene) -> str:
    """Empty if nothing was lost."""
    if before.space != after.space and (lost := len(before.points) - len(after.points)) > 0:
        return f"{counted(lost, 'point')} fell outside the axes and went. Undo brings all back."
    has_hidden_points = before.points and not (_shows_own_points(before) or before.world_is_table)
    if has_hidden_points and _shows_own_points(after) and before.points != after.points:
        earlier = counted(len(before.points), "point")
        return f"These replace the {earlier} that you clicked in before. Undo brings all back."
    if before.view == after.view:
        if before.traits.fits_sample and _shows_own_points(after) and not _shows_own_points(before):
            return (
                "The sample is now a list of your own points, so steps that draw more samples are "
                "left out. Undo brings all back."
            )
        return ""
    changes = {
        "hypothesis class": before.hypotheses != after.hypotheses,
        "choice of steps": before.steps != after.steps,
        "places of the questions": before.questions != after.questions,
    }
    if names := [name for name, has_changed in changes.items() if has_changed]:
        return f"This view cannot keep the {listing(names)}. Undo brings all back."
    return ""
