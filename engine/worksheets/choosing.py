"""From a lesson to the task of its worksheets, or to a refusal that offers one that fits."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from engine.hypotheses.contract import HypothesisClass
from engine.hypotheses.rectangles.description import Rectangles
from engine.lesson.schema import Lesson
from engine.model import LessonError
from engine.online.learners.consistent import Consistent
from engine.online.learners.halving import Halving
from engine.progress import Progress, no_progress
from engine.space import Grid
from engine.worksheets.task import MOST_CELLS, VIEWS, Task
from engine.worksheets.variants import difficulty_of

# The grids to offer, in order of preference.
_SHAPES = (12, 12), (10, 10), (7, 7), (6, 6), (4, 4), (4, 3), (6, 2), (3, 3), (3, 2)


class UnfitForPaper(LessonError):
    """A scene cannot be worked by hand. `offer` describes the nearest one that can."""

    def __init__(self, reason: str, offer: str) -> None:
        super().__init__(f"{reason}. With --simplify, the sheets use {offer}.")
        self.reason, self.offer = reason, offer


def suitable_scenes(lesson: Lesson) -> list[int]:
    """The numbers of the online and ERM scenes."""
    return [number for number, scene in enumerate(lesson.scenes, 1) if scene.view in VIEWS]


def described(task: Task) -> str:
    """Such as "Halving with 61 rectangles on 4 × 3 cells"."""
    scene, (columns, rows) = task.scene, task.shape
    rule = scene.learner.name if scene.plays_rounds else "ERM"
    if pick := getattr(scene.learner if scene.plays_rounds else scene.erm, "pick", None):
        rule += f" ({pick})"
    members = scene.hypotheses.counted(task.hypotheses.size)
    return f"{rule} with {members} on {columns} × {rows} cells"


def chosen_task(
    lesson: Lesson, number: int | None, simplify: bool, progress: Progress = no_progress
) -> tuple[int, Task]:
    """A scene's number and its task. Without a number, it is the first scene that fits."""
    if number is not None and (view := lesson.scene(number).view) not in VIEWS:
        raise LessonError(f"scene {number} has the view “{view}”, not “online” or “erm”")
    if not (numbers := suitable_scenes(lesson) if number is None else [number]):
        raise LessonError("the lesson has no online or ERM scene to make worksheets from")
    for each in numbers:
        if not _obstacle(task := Task.of(lesson.scene(each)), progress):
            return each, task
    task = Task.of(lesson.scene(numbers[0]))
    reason = f"scene {numbers[0]}: {_obstacle(task, progress)}"
    simpler = next((each for each in _simpler(task) if not _obstacle(each, progress)), None)
    if simpler is None:
        raise LessonError(f"{reason}. Give it a grid of about 4 × 3 cells.")
    if not simplify:
        raise UnfitForPaper(reason, described(simpler))
    return numbers[0], simpler


def _obstacle(task: Task, progress: Progress) -> str | None:
    progress(0)
    if found := [each for each in (task.rule_obstacle(), task.class_obstacle()) if each]:
        return ", and ".join(found)
    if difficulty_of(task, progress=progress) is None:
        return f"{described(task)} gives only trivial variants"
    return None


def _simpler(task: Task) -> Iterator[Task]:
    """Tasks that give up ever more: the rule, the grid, the class's settings, and the class."""
    scene = task.scene
    if task.rule_obstacle() and not scene.plays_rounds:
        scene = scene.revised(erm={"pick": "smallest"})
    elif task.rule_obstacle():
        keeps_kind = isinstance(scene.learner, Consistent)
        scene = scene.revised(
            learner=Consistent(kind="consistent") if keeps_kind else Halving(kind="halving")
        )
    spec, space = scene.hypotheses, scene.space

    def with_defaults(grid: Grid) -> HypothesisClass:
        return spec.default(spec.kind, grid)

    classes = lambda grid: spec, with_defaults, lambda grid: Rectangles(kind="rectangles")
    shapes = [task.shape] if max(task.shape) <= MOST_CELLS else []
    if task.has_vector:
        shapes.append((5, 5))
    for class_on, (columns, rows) in product(classes, [*shapes, *_SHAPES]):
        with suppress(LessonError):
            smaller = space.revised(x=space.x.at_most(columns), y=space.y.at_most(rows))
            changed = scene.revised(space=smaller, hypotheses=class_on(smaller.grid))
            yield replace(task, scene=changed)
