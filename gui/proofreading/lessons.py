"""The problems of a whole lesson."""

from collections.abc import Iterator

from engine.lesson.schema import Lesson, Scene
from engine.model import LessonError
from engine.progress import Progress, no_progress, piece_of
from engine.results.reports import Report
from engine.words import counted
from gui.proofreading import scenes
from gui.proofreading.painted import EVERY_SHAPE
from gui.proofreading.problem import Problem
from gui.show.message import MessageShow
from gui.show.show import Show
from gui.views.shows import show_of


def show_or_error(scene: Scene, progress: Progress) -> Show | LessonError:
    """The scene's show, or the reason why it has none. It may run on any thread."""
    try:
        return show_of(scene, progress)
    except LessonError as error:
        return error


def problems_of(scene: Scene, outcome: Show | LessonError) -> Iterator[Problem | None]:
    """None comes between pieces of work, so that the window can pause there."""
    if isinstance(outcome, LessonError):
        yield Problem(f"The scene cannot be worked out. {outcome}")
        outcome = MessageShow(scene, "")
    yield from scenes.in_typing(outcome)
    yield from scenes.in_staging(outcome, EVERY_SHAPE)


class Findings:
    """Problems with their scenes' numbers. One that scenes share is listed at the first."""

    def __init__(self) -> None:
        self.listed: list[tuple[int, Problem]] = []
        self._seen: set[tuple[int | None, str]] = set()

    def add(self, number: int, problem: Problem) -> bool:
        """Returns whether the problem is new."""
        key = None if problem.is_shared else number, problem.message
        if is_new := key not in self._seen:
            self._seen.add(key)
            self.listed.append((number, problem))
        return is_new

    @property
    def summary(self) -> str:
        return f"Found {counted(len(self.listed), 'problem')}." if self.listed else "No problems."


def report(lesson: Lesson, progress: Progress = no_progress) -> Report:
    findings = Findings()
    for index, scene in enumerate(lesson.scenes):
        part = piece_of(progress, index, len(lesson.scenes))
        for problem in problems_of(scene, show_or_error(scene, part)):
            part(1)
            if problem:
                findings.add(index + 1, problem)
    rows = [{"scene": number, "message": problem.message} for number, problem in findings.listed]
    lines = [f"Scene {row['scene']}: {row['message']}" for row in rows]
    return Report({"problems": rows}, "\n".join([*lines, findings.summary]))
