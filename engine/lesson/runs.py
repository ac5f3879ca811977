"""From a scene to its result."""

from engine.lesson.schema import Point, Scene
from engine.online.environments import Offer, Scripted
from engine.online.protocol import play
from engine.online.trace import Trace
from engine.progress import Progress, unwatched


def script(scene: Scene) -> Scripted:
    """The points of an online scene, in the order of play, with the labels that they will get."""
    grid = scene.space.grid
    world = scene.world.build(grid) if scene.world and scene.labelled_by_world else None
    if world and scene.environment.kind == "world":
        sample = world.sample(scene.seed, scene.environment.rounds)
        xs, ys, cells = sample.xs.tolist(), sample.ys.tolist(), sample.cells
        labels = sample.labels.tolist()
    else:
        xs, ys = [point.x for point in scene.points], [point.y for point in scene.points]
        cells = grid.cells_of(xs, ys)
        labels = [point.label for point in scene.points]
        if world:
            labels = world.labels(cells, scene.seed).tolist()
    offers = [Offer(x, y, (c, r)) for x, y, (c, r) in zip(xs, ys, cells.tolist(), strict=True)]
    return Scripted(offers, labels)


def played_points(scene: Scene) -> tuple[Point, ...]:
    """The script as points that a scene could hold."""
    if not scene.labelled_by_world:
        return scene.points
    planned = script(scene)
    pairs = zip(planned.offers, planned.labels, strict=True)
    return tuple(Point(x=offer.x, y=offer.y, label=label) for offer, label in pairs)


def run_online(scene: Scene, progress: Progress = unwatched) -> Trace:
    hypotheses = scene.hypotheses.on(scene.space.grid)
    return play(hypotheses, scene.learner.build(), script(scene), scene.seed, progress)
