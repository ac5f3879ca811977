"""The race view: learners against each other, or queries against random points."""

from typing import Any

from engine.lesson.schema import Scene
from engine.progress import Progress
from gui.views.race.lanes import LaneSlides
from gui.views.race.learners import LearnerRaceSlides
from gui.views.race.queries import QueryRaceSlides


def _slides_of(scene: Scene, progress: Progress, brief: bool) -> LaneSlides[Any]:
    return (QueryRaceSlides if scene.has_queries else LearnerRaceSlides)(scene, progress, brief)


SLIDES = _slides_of
