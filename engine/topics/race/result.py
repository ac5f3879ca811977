"""From a race scene to its runs."""

from typing import Any, NamedTuple

from engine.arrays import Ints
from engine.batch.sampling import Sampler
from engine.cache import cached
from engine.hypotheses.hypothesis import CellSet
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.online.learners.oracle import Oracle
from engine.online.sources import Scripted
from engine.online.trace import Trace
from engine.progress import Progress, no_progress, split_progress, stretch
from engine.results.reports import Report, listed, table
from engine.results.runs import refusing_past_budget, run_online, trace_of, trace_on_script
from engine.results.scripts import script
from engine.results.worlds import for_trials, world_of
from engine.topics.online.result import numbers
from engine.topics.race import queries
from engine.topics.race.counting import MistakeCounter, NoSurvivors
from engine.trials import Trial, run_trials

_SCALING_CELLS = (1, 2, 3, 4, 6, 8, 11, 15, 19, 24, 31, 39, 47, 63)
_SCALING_ROUNDS = 256


def run_race(scene: Scene, progress: Progress) -> list[Trace]:
    """A run for each learner, and last the oracle's."""
    if scene.race.oracle and scene.has_adversary:
        raise LessonError("The oracle needs a truth to know, and an adversary has none.")
    racers = scene.race.learners
    once = None if scene.has_adversary else script(scene, stretch(progress, 0, len(racers)))
    traces = [
        trace_of(scene, stretch(progress, index, len(racers)), racer, once)
        for index, racer in enumerate(racers)
    ]
    if once and scene.race.oracle:
        # It plays as many passes as the slowest learner, so that every regret is fair.
        passes = max(trace.planned_rounds for trace in traces) // (once.rounds or 1)
        sequence = Scripted([*once.instances] * passes, [*once.labels] * passes)
        traces.append(trace_on_script(scene, _oracle(scene), sequence, no_progress))
    return traces


def _oracle(scene: Scene) -> Oracle:
    world = world_of(scene) if scene.labelled_by_world else None
    if world is None or world.truth is None:
        raise LessonError("The oracle needs a truth to know: let a hidden h* give the labels.")
    return Oracle(truth=CellSet.of(world.truth))


def can_spread(scene: Scene) -> bool:
    """Whether the race can be repeated, which takes i.i.d. points or queries."""
    return scene.environment.kind in ("world", "queries")


def mistake_spread(scene: Scene, progress: Progress) -> Ints:
    """[learner, sequence] → mistakes, on many i.i.d. sequences that all learners share."""
    return _spread(for_trials(scene), scene.trials, progress=progress)


@cached
def _spread(scene: Scene, count: int, *, progress: Progress) -> Ints:
    world = world_of(scene)
    if world is None or scene.environment.kind != "world":
        raise LessonError("The spread of mistakes needs points that are drawn i.i.d. from a world.")
    H = scene.hypotheses.on(scene.space.grid)
    learners = [*scene.race.learners, *([_oracle(scene)] if scene.race.oracle else [])]
    with refusing_past_budget(H):
        counter = MistakeCounter(H, learners, stretch(progress, 0, count))
    sampler, rounds = Sampler(world), scene.environment.rounds

    def mistakes(trial: Trial) -> list[int]:
        (atoms,), (labels,) = sampler.draw(trial.seed, rounds, trial.numbers)
        cells = zip(*world.cells[atoms].T.tolist(), strict=True)
        examples = list(zip(cells, labels.tolist(), strict=True))
        return counter.mistakes(examples, trial.seed + trial.number, trial.progress)

    try:
        with refusing_past_budget(H):
            return run_trials(mistakes, count, scene.seed, progress, key=(_spread, scene)).T
    except NoSurvivors:
        raise LessonError(
            "The spread of mistakes needs every learner to finish, but in this world some "
            "sequences leave no hypothesis. Race only weighted learners, or make the world "
            "realizable."
        ) from None


class WorstCases(NamedTuple):
    sizes: list[int]
    # [learner][size] → the mistakes that its adversary forced.
    mistakes: list[list[int]]
    exact: bool


def worst_cases(scene: Scene, progress: Progress) -> WorstCases:
    """Each learner against its own adversary, on ever finer grids of the scene's class."""
    rules = scene.without("names", "points", "world", "environment", "trials")
    return _worst_cases(rules, progress=progress)


@cached
def _worst_cases(scene: Scene, *, progress: Progress) -> WorstCases:
    runs: dict[int, list[Trace]] = {}
    adversary = {"kind": "adversary", "realizable": True, "rounds": _SCALING_ROUNDS}
    for index, cells in enumerate(_SCALING_CELLS):
        space = scene.space
        space = space.revised(x=space.x.revised(cells=cells), y=space.y.revised(cells=cells))
        try:
            size = scene.hypotheses.size(space.grid)
        except LessonError:
            continue  # The class does not suit this grid.
        if size <= scene.hypotheses.most_charted:
            finer = scene.revised(space=space, environment=adversary)
            watch = stretch(progress, index, len(_SCALING_CELLS))
            runs[size] = [run_online(finer, watch, racer) for racer in scene.race.learners]
    if not runs:
        raise LessonError("This class is too large on every grid to chart its worst cases.")
    sizes = sorted(runs)
    by_learner = zip(*(runs[size] for size in sizes), strict=True)
    return WorstCases(
        sizes,
        [[int(trace.mistakes_after[-1]) for trace in traces] for traces in by_learner],
        all(trace.strategy == "exact" for traces in runs.values() for trace in traces),
    )


def report(scene: Scene, progress: Progress = no_progress) -> Report:
    if scene.has_queries:
        return queries.report(scene, progress)
    spreads = "spread" in scene.chosen_steps and can_spread(scene)
    scales = "scaling" in scene.chosen_steps and not scene.space.attributes
    racing, spreading, scaling = split_progress(progress, [1, 10 * spreads, scales])
    runs = [{"learner": trace.learner.kind} | numbers(trace) for trace in run_race(scene, racing)]
    data: dict[str, Any] = {"hypotheses": runs[0]["hypotheses"]}
    if spreads:
        data["trials"] = scene.trials
        for run, mean in zip(runs, mistake_spread(scene, spreading).mean(axis=1), strict=True):
            run["mean_mistakes"] = float(mean)
    if scales:
        data["sizes"], forced, _ = worst_cases(scene, scaling)
        for run, mistakes in zip(runs, forced, strict=False):
            run["forced_mistakes"] = mistakes
    keys = ["learner", "mistakes", "bound", "stopped"]
    if spreads:
        keys.append("mean_mistakes")
    rows = [[run[key] for key in keys] for run in runs]
    header = [key.replace("_", " ") for key in keys]
    return Report(data | {"learners": runs}, f"{table(header, rows)}\n\n{listed(data)}")
