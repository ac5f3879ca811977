"""The edits that mend a scene which was refused, one for each remedy that a refusal can name."""

from collections.abc import Callable

from engine.edits.attributes import switch_axis
from engine.edits.bandits import use_few_arms
from engine.edits.classes import change_class, coarsen, searches_trees
from engine.hypotheses.histograms import MOST_LISTED, MOST_SEARCHED, Histograms, fitting_blocks
from engine.lesson.schema import Scene
from engine.model import Remedy
from engine.online.learners.contract import Learner
from engine.topics.bandit.arms import arms_of


def fit_blocks(scene: Scene) -> Scene:
    """Each number of blocks becomes the nearest that divides the grid and that the view can use."""
    fitting = fitting_blocks(scene.space.grid)

    def nearest(wanted: int) -> int:
        return min(fitting, key=lambda k: max(k / wanted, wanted / k))

    if scene.blocks:
        scene = scene.revised(blocks=sorted(set(map(nearest, scene.blocks))))
    if scene.beside and isinstance(other := getattr(scene.beside, "hypotheses", None), Histograms):
        other = other.revised(blocks=nearest(other.blocks))
        scene = scene.revised(beside=scene.beside.revised(hypotheses=other))
    if not isinstance(own := scene.hypotheses, Histograms):
        return scene
    # Blocks that divide the grid were refused for being too many.
    if scene.plays_rounds or (own.blocks in fitting and scene.view != "erm"):
        most = MOST_SEARCHED if searches_trees(scene) else MOST_LISTED
        fitting = [k for k in fitting if k <= most]
    return scene.revised(hypotheses=own.revised(blocks=nearest(own.blocks)))


def use_needed_class(scene: Scene) -> Scene:
    """The scene with the class that one of its learners needs, on a grid that the class allows."""
    kind = next(learner.needs_class for learner in scene.learners if learner.needs_class)
    return coarsen(change_class(scene, kind))


def use_attributes(scene: Scene) -> Scene:
    """The scene with attributes on both axes."""
    return switch_axis(switch_axis(scene, "x", True), "y", True)


def use_enough_rounds(scene: Scene) -> Scene:
    arms = arms_of(scene).count
    return scene.revised(rounds=max(policy.least_rounds(arms) for policy in scene.policies))


REMEDIES: dict[Remedy, Callable[[Scene], Scene]] = {
    "coarsen": coarsen,
    "class": use_needed_class,
    "attributes": use_attributes,
    "blocks": fit_blocks,
    "arms": use_few_arms,
    "rounds": use_enough_rounds,
}


def nearest_working(failed: Scene, before: Scene, remedy: Remedy) -> Scene:
    """What mends a scene that was refused, and keeps as much of the wanted change as it can."""
    if remedy != "class" or failed.hypotheses.kind == before.hypotheses.kind:
        return REMEDIES[remedy](failed)

    # The class was the change, so it is the learner that has to give way.
    def suited(learner: Learner) -> Learner | dict[str, str]:
        return {"kind": "halving"} if learner.needs_class else learner

    race = failed.race.revised(learners=tuple(map(suited, failed.race.learners)))
    return coarsen(failed.revised(learner=suited(failed.learner), race=race))
