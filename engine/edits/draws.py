"""Drawing again: another seed, another order of the points, or the next sample."""

from engine.edits.points import forget_calls, has_noise, own_points
from engine.edits.worlds import change_sample
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.online.learners.contract import Learner
from engine.online.learners.weighted_majority import RandomizedLearner
from engine.randomness import Stream, uniforms
from engine.topics.erm.setup import MOST_GHOSTS


def _tosses_coins(learner: Learner) -> bool:
    return isinstance(learner, RandomizedLearner) or not getattr(learner, "is_deterministic", True)


def is_random(scene: Scene) -> bool:
    """Whether the rounds of a scene depend on its seed."""
    source = scene.environment
    if not scene.plays_rounds or scene.order == "shuffled":
        return True
    if has_noise(scene) or any(map(_tosses_coins, scene.learners)):
        return True
    if scene.has_adversary:
        return not (scene.traits.walks_tree or getattr(source, "realizable", True))
    # A race compares queries with random points.
    return source.kind == "world" or (scene.has_queries and scene.traits.runs == "several")


def shuffles(scene: Scene) -> bool:
    """Whether the order of its points is all that could be drawn again."""
    return not (is_random(scene) or scene.has_adversary or scene.has_queries)


def draw_again(scene: Scene) -> Scene:
    """The rounds with the next seed. Where chance has no part, the points get another order."""
    if shuffles(scene):
        scene = _shuffled(own_points(scene))
    elif not is_random(scene):
        chooser = "adversary" if scene.has_adversary else "learner"
        raise LessonError(f"Nothing here is random: the {chooser} chooses each point by a rule.")
    if any(learner.is_played_live for learner in scene.learners):
        scene = forget_calls(scene)  # They were made for other rounds.
    return scene.revised(seed=scene.seed + 1)


def _shuffled(scene: Scene) -> Scene:
    """Points without a label keep their rounds, since the run waits at them.

    So do those that play in full, which would vanish among the skimmed ones, if others can move.
    """
    with_label = {t for t, point in enumerate(scene.points) if point.label is not None}
    skimmed = with_label - {number - 1 for number in scene.in_full}
    moving = skimmed if len(skimmed) > 1 else with_label
    labelled = [scene.points[t] for t in sorted(moving)]
    ranks = uniforms(scene.seed, Stream.ILLUSTRATION, len(labelled), 1)[:, 0]
    mixed = [labelled[index] for index in ranks.argsort(kind="stable")]
    if mixed == labelled:
        mixed = mixed[1:] + mixed[:1]
    if mixed == labelled:
        raise LessonError("Another order needs two different points that have labels.")
    following = iter(mixed)
    points = (next(following) if t in moving else point for t, point in enumerate(scene.points))
    return scene.revised(points=tuple(points))


def resample(scene: Scene) -> Scene:
    """The next sample, with the earlier fit left as a ghost."""
    if scene.world is None:
        raise LessonError("These points were clicked in, and there is no world to draw more from.")
    if scene.sample.kind == "points":
        size = len(scene.points) if scene.points and not scene.world_is_table else 30
        return change_sample(scene, "iid", size=size)
    return scene.revised(draw=scene.draw + 1, ghosts=min(scene.ghosts + 1, MOST_GHOSTS))
