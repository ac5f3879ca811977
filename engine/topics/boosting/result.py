"""From a scene to its run of AdaBoost, and its report."""

import math

from engine.cache import cached
from engine.hypotheses.search import Search
from engine.model import LessonError
from engine.progress import Progress, no_progress
from engine.results.reports import Report, as_float, listed, rounded, table_of
from engine.results.samples import SceneSample
from engine.setups.plane import PlaneSetup
from engine.setups.samples import SampleSetup
from engine.topics.boosting.adaboost import Run, boost
from engine.topics.boosting.setup import BoostingSetup

# Rounds times cells. Beyond it, the vote of a round could not be shown at once.
MOST_WORK = 2_000_000_000
_BRIEF_WORK, _BRIEF_ROUNDS = 20_000_000, (10, 1000)
_COLUMNS = "round", "error", "alpha", "training_errors", "bound", "true_risk"


def _search(setup: PlaneSetup) -> Search | None:
    spec = setup.hypotheses
    return None if spec.is_unrestricted else spec.on(setup.space.grid).search()


def brief_rounds(setup: BoostingSetup) -> int:
    """As many of the scene's rounds as are quick enough for a drag or a thumbnail."""
    search, (fewest, most) = _search(setup), _BRIEF_ROUNDS
    work = (search.footprint if search else 0) + math.prod(setup.space.grid.shape)
    return min(setup.rounds, max(min(_BRIEF_WORK // work, most), fewest))


def run_of(setup: BoostingSetup, progress: Progress = no_progress) -> Run:
    columns, rows = setup.space.grid.shape
    if setup.rounds > (most := MOST_WORK // (columns * rows)):
        raise LessonError(
            f"On {columns} × {rows} cells, boosting plays up to {most:,} rounds, and this scene "
            f"asks for {setup.rounds:,}. Use fewer rounds or a coarser grid."
        )
    return _run(SampleSetup.of(setup), setup.rounds, progress=progress)


@cached
def _run(setup: SampleSetup, rounds: int, progress: Progress) -> Run:
    source, shape = SceneSample(setup), setup.space.grid.shape
    return boost(_search(setup), shape, source.sample, rounds, source.world, progress)


def report(setup: BoostingSetup, progress: Progress = no_progress) -> Report:
    run = run_of(setup, progress)
    rounds = [
        {
            "error": rounded(played.weak.error),
            "alpha": rounded(played.alpha) if math.isfinite(played.alpha) else None,
            "training_errors": played.training_errors,
            "bound": rounded(played.bound),
            "true_risk": as_float(played.true_risk),
        }
        for played in run.rounds
    ]
    facts = {"m": run.sample.size, "stopped": run.stop}
    lines = table_of([{"round": t} | each for t, each in enumerate(rounds, 1)], _COLUMNS)
    return Report(facts | {"rounds": rounds}, f"{lines}\n\n{listed(facts)}")
