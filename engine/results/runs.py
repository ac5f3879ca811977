"""From a scene to its online run."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from engine import cache
from engine.batch.world import World
from engine.cache import cached
from engine.hypotheses.version_space import VersionSpace
from engine.online.adversaries import FreeAdversary, TreeAdversary, realizable_adversary
from engine.online.learners.contract import Learner
from engine.online.littlestone import littlestone_of
from engine.online.sources import Passes, Scripted, Source
from engine.online.trace import Trace, play
from engine.progress import Progress, no_progress
from engine.results.refusals import check_game, checked_class, refusing_past_budget
from engine.results.scripts import drawn_script, labels_of_passes, script
from engine.results.worlds import world_of
from engine.setups.runs import AdversaryGame, RunSetup
from engine.setups.worlds import WorldSetup


def _adversary(
    game: AdversaryGame, H: VersionSpace, learner: Learner, progress: Progress
) -> Source:
    grid, spec = game.space.grid, game.adversary
    if spec is None:
        return TreeAdversary(grid, littlestone_of(H, progress=progress), H.size)
    if spec.realizable:
        return realizable_adversary(grid, H, learner, spec.rounds, progress)
    everywhere = np.ones(grid.shape, dtype=np.int64)
    anywhere = World.of_cells(grid, everywhere, everywhere > 0)
    return FreeAdversary(drawn_script(anywhere, game.seed, spec.rounds).instances)


def against_adversary(game: AdversaryGame, learner: Learner, progress: Progress) -> Trace:
    H = checked_class(game.space, game.hypotheses, learner, game.adversary is None)
    with refusing_past_budget(H):
        trace = play(H, learner, _adversary(game, H, learner, progress), game.seed, progress)
    _ = trace.bound  # now, so that no frame has to wait for the numbers that it rests on
    return trace


_kept_against_adversary = cached(against_adversary)


def run_online(
    setup: RunSetup,
    progress: Progress = no_progress,
    learner: Learner | None = None,
    earlier: Trace | None = None,
    known_script: Scripted | None = None,
) -> Trace:
    """Plays the scene's first learner, or another.

    `earlier` is as for `play`, and `known_script` is the scene's script, if it is at hand.
    """
    learner = (learner or setup.learners[0]).with_costs(setup.costs)
    check_game(setup, learner)
    if setup.has_adversary:
        return against_adversary(setup.adversary_game, learner, progress)
    H = checked_class(setup.space, setup.hypotheses, learner, walks_tree=False)
    with refusing_past_budget(H):
        once = known_script or script(setup, progress)
        source: Source = once
        if setup.passes > 1:
            source = Passes(once, setup.passes, labels_of_passes(setup, once))
        trace = play(H, learner, source, setup.seed, progress, earlier, setup.is_one_sided)
    if setup.goal:
        trace = replace(trace, audience_is_adversary=True)
    _ = trace.bound  # as against an adversary
    return trace


def trace_of(
    setup: RunSetup,
    progress: Progress = no_progress,
    learner: Learner | None = None,
    known_script: Scripted | None = None,
) -> Trace:
    """The run of the scene's first learner, or of another, with as little work as possible."""
    learner = (learner or setup.learners[0]).with_costs(setup.costs)
    if setup.has_adversary:
        check_game(setup, learner)
        return _kept_against_adversary(setup.adversary_game, learner, progress=progress)
    return _from_latest(
        setup, learner, lambda old: run_online(setup, progress, learner, old, known_script)
    )


def trace_on_script(
    setup: RunSetup, learner: Learner, sequence: Scripted, progress: Progress
) -> Trace:
    """The run of a learner on a sequence of its own, with as little work as possible."""
    H = setup.hypotheses.on(setup.space.grid)
    return _from_latest(setup, learner, partial(play, H, learner, sequence, setup.seed, progress))


class _LatestRun(NamedTuple):
    trace: Trace
    nbytes: int


def _from_latest(setup: RunSetup, learner: Learner, run: Callable[[Trace | None], Trace]) -> Trace:
    """Gives `run` the last run of these players, so that an edit replays only its own rounds."""
    key = _LatestRun, setup.space, setup.hypotheses, setup.seed, setup.feedback, learner
    latest = cache.get(key)
    trace = run(latest and latest.trace)
    cache.store(key, _LatestRun(trace, trace.hypotheses.nbytes))
    return trace


def truth_fit(setup: WorldSetup, trace: Trace) -> tuple[int, bool]:
    """How many labels of a run differ from the hidden truth, and whether the class holds each."""
    world = world_of(setup)
    assert world
    flipped = int((world.truth_at(np.arange(len(trace.rounds)), trace.cells) != trace.labels).sum())
    return flipped, _has_truth(trace.hypotheses, world)


@cached
def _has_truth(hypotheses: VersionSpace, world: World) -> bool:
    truths = world.labels, *(labels for _, labels in world.changes)
    return all(hypotheses.agreeing_with(world.cells, labels).size for labels in truths)
