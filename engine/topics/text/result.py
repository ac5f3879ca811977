"""A slide of text, which has nothing to compute."""

from engine.lesson.schema import Scene
from engine.progress import Progress, no_progress
from engine.results.reports import Report


def report(scene: Scene, progress: Progress = no_progress) -> Report:
    return Report.of({"title": scene.title, "text": scene.text})
