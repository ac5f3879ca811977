"""The table of displays. A learner names one as its `display`."""

from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.online.learners.contract import Learner
from gui.views.online.concepts.display import ConceptDisplay
from gui.views.online.displays.exp4 import Exp4Display
from gui.views.online.displays.experts import LeaderDisplay
from gui.views.online.displays.hedge import HedgeDisplay
from gui.views.online.displays.perceptron import PerceptronDisplay
from gui.views.online.displays.predictions import Display
from gui.views.online.displays.survivors import SurvivorDisplay
from gui.views.online.displays.weights import WeightDisplay
from gui.views.online.steps import shows_concepts

DISPLAYS: dict[str, Display] = {
    "predictions": Display(),
    "survivors": SurvivorDisplay(),
    "weights": WeightDisplay(),
    "leader": LeaderDisplay(),
    "hedge": HedgeDisplay(),
    "exp4": Exp4Display(),
    "perceptron": PerceptronDisplay(),
}


def display_of(scene: Scene, learner: Learner) -> Display:
    """In a scene with boundaries or queries, those take the place of the survivors' own display."""
    if learner.display == "survivors" and shows_concepts(scene):
        if scene.boundaries and (scene.is_one_sided or learner.restarts):
            rule = "one-sided feedback" if scene.is_one_sided else "restarts"
            raise LessonError(f"S and G cannot be shown with {rule}. Hide the boundaries.")
        return ConceptDisplay()
    return DISPLAYS[learner.display]
