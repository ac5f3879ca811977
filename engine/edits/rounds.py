"""Edits of the keys that name a round by its number, and so must follow its point."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from engine.lesson.schema import Scene

# From the number of a point's round before an edit to its number afterwards, both from 1.
Renumbering = Callable[[int], int]


def after_inserting(index: int, count: int) -> Renumbering:
    return lambda number: number + count if number > index else number


def after_erasing(indices: Collection[int]) -> Renumbering:
    """The round of an erased point goes to the point that follows it."""
    return lambda number: number - sum(index + 1 < number for index in indices)


def play_in_full(scene: Scene, rounds: Iterable[int]) -> Scene:
    """The scene with just these rounds kept from skimming."""
    numbers = tuple(sorted(set(rounds)))
    return scene if numbers == scene.in_full else scene.revised(in_full=numbers)


def change_pace(scene: Scene, **keys: Any) -> Scene:
    """Sets `skim` or `stride`, for the rounds that were clicked in as for all others."""
    return play_in_full(scene.revised(**keys), ())


def move_words(scene: Scene, renumbered: Renumbering, last: int) -> Scene:
    """Moves the questions, captions and ink of the rounds up to `last`."""
    changes = {}
    for key in "questions", "captions", "ink":
        moved = tuple(
            each.revised(round=renumbered(each.round)) if 0 < (each.round or 0) <= last else each
            for each in getattr(scene, key)
        )
        if moved != getattr(scene, key):
            changes[key] = moved
    return scene.revised(**changes) if changes else scene


def move_changes(scene: Scene, renumbered: Renumbering, last: int) -> Scene:
    """Moves the changes of the truth up to round `last`. Of two that meet, the later stays."""
    if not (scene.world and scene.change_rounds):
        return scene
    targets = {
        renumbered(each.round) if each.round <= last else each.round: each.target
        for each in scene.world.changes
    }
    changes = [{"round": number, "target": targets[number]} for number in sorted(targets)]
    return scene.revised(world=scene.world.revised(changes=changes))
