"""The phases of a round, and which steps a scene has."""

from enum import IntEnum
from itertools import takewhile

from engine.lesson.schema import Scene
from engine.online.sources import Strategy
from engine.setups.plane import Point
from engine.topics.online.setup import STUDIES
from gui.show.rounds import STUDY_ROUND
from gui.show.steps import Anchor, Step


class Phase(IntEnum):
    """The number of each phase in an anchor."""

    POINT = 0
    VOTE = 1
    PREDICT = 2
    LABEL = 3
    ELIMINATE = 4


def study_step(name: str) -> Step:
    return Step(Anchor(STUDY_ROUND, STUDIES.index(name)), name, 1.6, 3, STUDY_ROUND, slow=True)


def last_captioned(scene: Scene) -> str:
    """The phase whose caption ends a round."""
    return "eliminate" if "eliminate" in scene.chosen_steps else "label"


def shows_concepts(scene: Scene) -> bool:
    return scene.boundaries or scene.has_queries


def hides_learner(scene: Scene) -> bool:
    """Whether a scene is about the version space alone, with no predictions and no mistakes."""
    learner = scene.learner
    is_game = scene.has_adversary or scene.goal or learner.is_played_live
    shows_survivors = shows_concepts(scene) and learner.needs_survivors and not is_game
    return shows_survivors and "predict" not in scene.chosen_steps


def has_a_truth(scene: Scene, strategy: Strategy | None) -> bool:
    if scene.has_adversary:
        return strategy != "free"
    return scene.labelled_by_world and not scene.world_is_table


def unlabelled_points(scene: Scene, t: int) -> dict[str, Point]:
    """Those that follow t rounds, by the letters under which they are put to the vote."""
    later = takewhile(lambda point: point.label is None, scene.points[t : t + 6])
    return dict(zip("ABCDEF", later, strict=False))
