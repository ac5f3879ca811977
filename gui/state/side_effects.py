"""What an edit does besides what it was meant to change: its notices, and the points it drops."""

from typing import NamedTuple

from engine.edits import change_space
from engine.edits.lesson_wide import Outcome
from engine.lesson.schema import Lesson, Scene
from engine.model import LessonError
from engine.words import counted, listing

_MOST_NAMED = 8


class Narrowing(NamedTuple):
    """Edits of one scene's axes in a row. Widening them again gives the dropped points back."""

    before: Lesson
    after: Lesson
    scene_index: int

    @property
    def has_lost_points(self) -> bool:
        pairs = zip(self.before.scenes, self.after.scenes, strict=True)
        return any(len(new.points) < len(old.points) for old, new in pairs)

    def is_continued(self, lesson: Lesson, index: int) -> bool:
        return lesson is self.after and index == self.scene_index


def changes_only_axes(old: Scene, new: Scene) -> bool:
    """Attributes do not count, since their points move with their values."""
    if old.space == new.space or old.space.attributes or new.space.attributes:
        return False
    try:
        return new == change_space(old, new.space)
    except LessonError:  # The new axes work only with another change.
        return False


def _shows_own_points(scene: Scene) -> bool:
    if scene.traits.fits_sample:
        return scene.sample.kind == "points"
    if scene.plays_rounds:
        return scene.environment.kind == "points" and not scene.has_adversary
    return True


def scene_notice(before: Scene, after: Scene) -> str:
    """What an edit has cost a scene, or nothing."""
    if before.space != after.space and (lost := len(before.points) - len(after.points)) > 0:
        return _fell_outside(lost)
    if after.traits.has_plane and not before.traits.has_plane:
        return "The slide has become a scene with a plane. Undo brings it back."
    has_hidden_points = before.points and not (_shows_own_points(before) or before.world_is_table)
    if has_hidden_points and _shows_own_points(after) and before.points != after.points:
        earlier = counted(len(before.points), "point")
        if set(before.points) <= set(after.points):
            return f"The drawn sample has joined the {earlier} that you clicked in before."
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
        "changes of the truth": bool(before.world and before.world.changes)
        and before.world != after.world,
        "choice of steps": before.steps != after.steps,
        "places of the questions": before.questions != after.questions,
    }
    if names := [name for name, has_changed in changes.items() if has_changed]:
        return f"This view cannot keep the {listing(names)}. Undo brings all back."
    return ""


def lesson_notice(before: Lesson, outcome: Outcome) -> str:
    """What a change did to a lesson's scenes."""
    pairs = list(zip(before.scenes, outcome.lesson.scenes, strict=True))
    changed = sum(old is not new for old, new in pairs)
    sentences = [f"Changed in {counted(changed, 'scene')}."] if changed > 1 else []
    if refused := outcome.refused:
        numbers = ", ".join(map(str, refused[:_MOST_NAMED]))
        if len(refused) > _MOST_NAMED:
            numbers += "…"
        sentences.append(
            f"Scene {numbers} could not play with that, and keeps its own."
            if len(refused) == 1
            else f"Scenes {numbers} could not play with that, and keep their own."
        )
    if (lost := sum(len(old.points) - len(new.points) for old, new in pairs)) > 0:
        sentences.append(_fell_outside(lost))
    return " ".join(sentences)


def _fell_outside(count: int) -> str:
    return f"{counted(count, 'point')} fell outside the axes and went. Undo brings all back."
