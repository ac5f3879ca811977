"""The points of a scene that has no adversary, with their labels."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats, Ints
from engine.batch.sampling import Sampler, flips, true_labels
from engine.batch.world import World
from engine.cache import cached
from engine.online.queries import queries
from engine.online.sources import Scripted
from engine.online.state import Instance
from engine.progress import Progress, no_progress
from engine.results.worlds import world_of
from engine.setups.plane import Point
from engine.setups.runs import RunSetup
from engine.setups.worlds import WorldSetup
from engine.space import Cell


def drawn_script(world: World, seed: int, rounds: int, number: int = 0) -> Scripted:
    sample = Sampler(world).sample(seed, rounds, number)
    return Scripted(_instances(sample.places, sample.cells), sample.labels.tolist())


def script(setup: RunSetup, progress: Progress = no_progress) -> Scripted:
    """The points of a scene that has no adversary, with the labels that they will get."""
    if setup.has_queries:
        assert setup.environment.kind == "queries"
        world_setup, given = WorldSetup.for_trials(setup), setup.points_before_queries
        rounds = setup.environment.rounds
        return _query_script(world_setup, given, rounds, setup.seed, progress=progress)
    world = world_of(setup) if setup.labelled_by_world else None
    if world and setup.environment.kind == "world":
        return drawn_script(world, setup.seed, setup.environment.rounds)
    places = np.array([[point.x for point in setup.points], [point.y for point in setup.points]])
    cells = setup.space.grid.cells_of(*places)
    labels = [point.label for point in setup.points]
    if world:
        labels = true_labels(world, cells, setup.seed).tolist()
    elif noise := setup.given_noise:
        pairs = zip(labels, flips(setup.seed, len(labels), noise).tolist(), strict=True)
        labels = [None if label is None else label ^ flipped for label, flipped in pairs]
    return Scripted(_instances(places.T, cells), labels)


def flipped_among(setup: RunSetup, rounds: Sequence[int]) -> list[int]:
    """Those of some rounds whose label noise has flipped. Each pass flips the same points."""
    noise = setup.world.noise if setup.world and setup.labelled_by_world else setup.given_noise
    if not (noise and rounds):
        return []
    length = len(setup.points) if setup.passes > 1 else max(rounds) + 1
    flipped = flips(setup.seed, length, noise)
    return [t for t in rounds if flipped[t % length]]


@cached
def _query_script(
    setup: WorldSetup, given: tuple[Point, ...], most: int, seed: int, *, progress: Progress
) -> Scripted:
    """The queries follow from the survivors alone, and so are the same for every learner."""
    world, grid = world_of(setup), setup.space.grid
    assert world
    instances = [Instance(point.x, point.y, grid.cell_of(point.x, point.y)) for point in given]
    cells = np.array([each.cell for each in instances], dtype=np.int64).reshape(-1, 2)
    first_labels = true_labels(world, cells, seed)
    V = setup.hypotheses.on(grid).agreeing_with(cells, first_labels)
    labels, rounds = first_labels.tolist(), range(len(given), len(given) + most)
    flipped = flips(seed, rounds.stop, world.noise)

    def answer(t: int, cell: Cell) -> int:
        return int(world.truth_at(np.array([t]), np.array([cell]))[0] ^ flipped[t])

    for cell, label in queries(V, answer, rounds):
        progress(len(labels) / rounds.stop)
        x, y = grid.x.exact_centre(cell[0]), grid.y.exact_centre(cell[1])
        instances.append(Instance(float(x), float(y), cell))
        labels.append(label)
    return Scripted(instances, labels)


def _instances(places: Floats, cells: Ints) -> list[Instance]:
    return list(map(Instance, *places.T.tolist(), zip(*cells.T.tolist(), strict=True)))
