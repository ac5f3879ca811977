"""The names by which captions, annotations and lines of text are tied to a scene's steps."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from engine.lesson.schema import Scene
from engine.model import MAX_POINTS
from engine.setups.words import FIRST, LAST
from gui.show.rounds import OPENING, SKIM
from gui.show.steps import Step


class Cue(NamedTuple):
    step: str
    # From 1, in a view with rounds.
    round: int | None = None


def repeats(scene: Scene, cue: Cue) -> bool:
    """Whether a caption with that cue belongs to every step of the name, and to no other."""
    return cue.step not in (FIRST, LAST) and not (cue.round and scene.has_rounds)


def cue_of(scene: Scene, step: Step) -> Cue | None:
    """A step's cue, or None for one that only the telling adds, such as a question."""
    names, (t, phase) = scene.traits.steps, step.anchor
    if phase % 1:
        return None
    if step.anchor == OPENING.anchor:
        return Cue(FIRST)
    name = step.name.lower()
    if step.name == SKIM:
        # A stretch of rounds goes by the last step that a round has.
        name = next(name for name in reversed(names) if name not in scene.traits.slow_steps)
    if name not in names:
        return Cue(LAST)
    return Cue(name, t + 1 if scene.has_rounds and t < MAX_POINTS else None)


def step_at(scene: Scene, steps: Sequence[Step], cue: Cue) -> int | None:
    """The index of the step that plays a cue, or of the first one after it if it has none."""
    if cue.step in (FIRST, LAST):
        return 0 if cue.step == FIRST else len(steps) - 1
    names = scene.traits.steps
    if cue.step not in names:
        return None

    def order(of: Cue) -> tuple[float, int]:
        if of.step in (FIRST, LAST):
            return (0, 0) if of.step == FIRST else (MAX_POINTS + 2, 0)
        is_late = scene.has_rounds and of.step in scene.traits.slow_steps
        return MAX_POINTS + 1 if is_late else of.round or 1, names.index(of.step)

    def order_at(index: int) -> tuple[float, int]:
        earlier = (cue_of(scene, steps[at]) for at in range(index, -1, -1))
        return order(next(filter(None, earlier), Cue(FIRST)))

    wanted = order(cue if scene.has_rounds else Cue(cue.step))
    index = bisect_left(range(len(steps)), wanted, key=order_at)
    return None if index == len(steps) or cue_of(scene, steps[index]) == Cue(LAST) else index
