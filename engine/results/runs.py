"""From a scene to its online run."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from engine.axes import Space
from engine.batch.world import World
from engine.cache import cached
from engine.hypotheses.contract import HypothesisClass
from engine.hypotheses.table import CLASSES
from engine.hypotheses.version_space import VersionSpace
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.online.adversaries import FreeAdversary, TreeAdversary
from engine.online.games import OutOfBudget
from engine.online.learners.contract import Learner
from engine.online.littlestone import littlestone_of
from engine.online.passes import Passes
from engine.online.sources import Scripted, Source
from engine.online.trace import Trace, play
from engine.online.worst_case import realizable_adversary
from engine.progress import Progress, no_progress
from engine.results.scripts import drawn_script, script
from engine.results.worlds import world_of


@contextmanager
def refusing_past_budget(hypotheses: VersionSpace) -> Iterator[None]:
    """Explains a search for mistake trees that runs out of its budget."""
    try:
        yield
    except OutOfBudget:
        raise LessonError(
            f"The Littlestone dimension of these {hypotheses.size:,} hypotheses is past the search "
            "budget. Use a coarser grid, such as 8 × 8.",
            remedy="coarsen",
        ) from None


def _source(
    scene: Scene,
    H: VersionSpace,
    learner: Learner,
    known_script: Scripted | None,
    progress: Progress,
) -> Source:
    grid, spec = scene.space.grid, scene.environment
    if scene.traits.walks_tree:
        return TreeAdversary(grid, littlestone_of(H, progress=progress), H.size)
    if spec.kind != "adversary":
        once = known_script or script(scene, progress)
        return Passes(once, scene.passes) if scene.passes > 1 else once
    if spec.realizable:
        return realizable_adversary(grid, H, learner, spec.rounds, progress)
    everywhere = np.ones(grid.shape, dtype=np.int64)
    anywhere = World.of_cells(grid, everywhere, everywhere > 0)
    return FreeAdversary(drawn_script(anywhere, scene.seed, spec.rounds).instances)


def run_online(
    scene: Scene,
    progress: Progress = no_progress,
    learner: Learner | None = None,
    earlier: Trace | None = None,
    known_script: Scripted | None = None,
) -> Trace:
    """Plays the scene's learner, or another.

    `earlier` is as for `play`, and `known_script` is the scene's script, if it is at hand.
    """
    learner = learner or scene.learner
    if learner.needs_class not in (None, scene.hypotheses.kind):
        needed = CLASSES[learner.needs_class].name.lower()
        raise LessonError(
            f"{learner.name} works only with {needed}, and not with {scene.hypotheses.title()}.",
            remedy="class",
        )
    scene.hypotheses.check_rounds(learner.tree_strategy == "exact" or scene.traits.walks_tree)
    H = scene.hypotheses.on(scene.space.grid)
    with refusing_past_budget(H):
        source = _source(scene, H, learner, known_script, progress)
        trace = play(H, learner, source, scene.seed, progress, earlier)
    if scene.goal and learner.allows_any_label:
        trace = replace(trace, audience_is_adversary=True)
    _ = trace.bound  # now, so that no frame has to wait for the numbers that it rests on
    return trace


def trace_of(
    scene: Scene,
    progress: Progress = no_progress,
    learner: Learner | None = None,
    known_script: Scripted | None = None,
) -> Trace:
    """The run of the scene's first learner, or of another, with as little work as possible."""
    learner = learner or scene.learners[0]
    if scene.has_adversary:
        rules = scene.without("points", "world", "names", "learner", "race")
        return _against_adversary(rules, learner, progress=progress)
    latest = _latest_run(scene.space, scene.hypotheses, scene.seed, learner)
    latest.trace = trace = run_online(scene, progress, learner, latest.trace, known_script)
    return trace


def trace_on_script(
    scene: Scene, learner: Learner, sequence: Scripted, progress: Progress
) -> Trace:
    """The run of a learner on a sequence of its own, with as little work as possible."""
    latest = _latest_run(scene.space, scene.hypotheses, scene.seed, learner)
    H = scene.hypotheses.on(scene.space.grid)
    latest.trace = trace = play(H, learner, sequence, scene.seed, progress, latest.trace)
    return trace


@cached
def _against_adversary(scene: Scene, learner: Learner, *, progress: Progress) -> Trace:
    return run_online(scene, progress, learner)


@dataclass
class _LatestRun:
    nbytes: int
    trace: Trace | None = None


@cached
def _latest_run(
    space: Space, hypotheses: HypothesisClass, seed: int, learner: Learner
) -> _LatestRun:
    """The place for the last run of these players, so that an edit replays only its own rounds."""
    return _LatestRun(hypotheses.on(space.grid).nbytes)


def truth_fit(scene: Scene, trace: Trace) -> tuple[int, bool]:
    """How many labels of a run differ from the hidden truth, and whether that is in the class."""
    world = world_of(scene)
    assert world
    flipped = int((world.truth_at(np.arange(len(trace.rounds)), trace.cells) != trace.labels).sum())
    return flipped, _has_truth(trace.hypotheses, world)


@cached
def _has_truth(hypotheses: VersionSpace, world: World) -> bool:
    return hypotheses.agreeing_with(world.cells, world.labels).size > 0
