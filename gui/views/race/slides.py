"""A race scene as a show."""

from engine.lesson.schema import Scene
from engine.progress import Progress
from gui.views.race.learners import LearnerRaceShow
from gui.views.race.queries import QueryRaceShow
from gui.views.race.side_by_side import LaneShow


def _show_of(scene: Scene, progress: Progress, brief: bool) -> LaneShow:
    return (QueryRaceShow if scene.has_queries else LearnerRaceShow)(scene, progress, brief)


SLIDES = _show_of
