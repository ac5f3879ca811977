"""The race of queries against random points, and its report."""

from typing import Any

from engine.hypotheses.version_space import VersionSpace
from engine.online.learners.halving import Halving
from engine.online.sources import Scripted
from engine.online.trace import Trace, play
from engine.progress import Progress, split_progress
from engine.results.reports import Report
from engine.results.scripts import drawn_script, script
from engine.results.worlds import world_of
from engine.setups.runs import RunSetup
from engine.topics.race.identification import over_all_truths


def run_both(setup: RunSetup, progress: Progress) -> list[Trace]:
    """The run on queries, and that on i.i.d. points. Each ends once one hypothesis is left."""
    world, H = world_of(setup), setup.hypotheses.on(setup.space.grid)
    assert world
    assert setup.environment.kind == "queries"
    asking, *playing = split_progress(progress, [2, 1, 1])
    asked, given = script(setup, asking), len(setup.points_before_queries)
    drawn = drawn_script(world, setup.seed, setup.environment.rounds)
    random = Scripted(
        [*asked.instances[:given], *drawn.instances], [*asked.labels[:given], *drawn.labels]
    )
    # Only the survivors matter here, and they are the same for every learner.
    learner = Halving(kind="halving")
    return [
        play(H, learner, _until_identified(H, sequence, watch), setup.seed, watch)
        for sequence, watch in zip((asked, random), playing, strict=True)
    ]


def _until_identified(V: VersionSpace, sequence: Scripted, progress: Progress) -> Scripted:
    t = 0
    while t < sequence.rounds and V.size > 1:
        progress(0)
        V, t = V.after(sequence.instances[t].cell, sequence.labels[t] or 0), t + 1
    return Scripted(sequence.instances[:t], sequence.labels[:t])


def report(setup: RunSetup, progress: Progress) -> Report:
    spreads = "spread" in setup.chosen_steps
    racing, spreading = split_progress(progress, [1, 10 * spreads])
    asked, drawn = run_both(setup, racing)
    data: dict[str, Any] = {"hypotheses": asked.hypotheses.size}
    for name, trace in ("queries", asked), ("random", drawn):
        data[f"{name}_rounds"] = len(trace.rounds)
        data[f"{name}_survivors"] = int(trace.survivors_after[-1])
    if spreads:
        queries, random = over_all_truths(setup, spreading)
        data |= {
            "queries_mean": float(queries.mean),
            "queries_most": max(queries.counts),
            "random_mean": float(random.mean),
        }
    return Report.of(data)
