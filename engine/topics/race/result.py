"""From a race scene to its runs."""

from typing import Any, NamedTuple

from engine.arrays import Ints
from engine.batch.sampling import Sampler
from engine.batch.world import World
from engine.cache import cached
from engine.hypotheses.hypothesis import CellSet
from engine.model import LessonError
from engine.online.learners.contract import Learner
from engine.online.learners.oracle import Oracle
from engine.online.sources import Scripted
from engine.online.trace import Trace
from engine.progress import Progress, no_progress, piece_of, split_progress
from engine.results.reports import Report, listed, table
from engine.results.runs import against_adversary, refusing_past_budget, trace_of, trace_on_script
from engine.results.scripts import script
from engine.results.worlds import world_of
from engine.setups.runs import AdversaryEnvironment, AdversaryGame, RunSetup
from engine.setups.worlds import WorldSetup
from engine.topics.online.result import numbers
from engine.topics.race import queries
from engine.topics.race.counting import MistakeCounter, NoSurvivors
from engine.topics.race.setup import RaceSetup, RaceSpec
from engine.trials import Trial, run_trials

_SCALING_CELLS = (1, 2, 3, 4, 6, 8, 11, 15, 19, 24, 31, 39, 47, 63)
_SCALING_ROUNDS = 256


def run_race(setup: RaceSetup, progress: Progress) -> list[Trace]:
    """A run for each learner, and last the oracle's."""
    if setup.race.oracle and setup.has_adversary:
        raise LessonError("The oracle needs a truth to know, and an adversary has none.")
    racers = setup.race.learners
    once = None if setup.has_adversary else script(setup, piece_of(progress, 0, len(racers)))
    traces = [
        trace_of(setup, piece_of(progress, index, len(racers)), racer, once)
        for index, racer in enumerate(racers)
    ]
    if once and setup.race.oracle:
        # It plays as many passes as the slowest learner, so that every regret is fair.
        passes = max(trace.planned_rounds for trace in traces) // (once.rounds or 1)
        sequence = Scripted([*once.instances] * passes, [*once.labels] * passes)
        oracle = _oracle(world_of(setup) if setup.labelled_by_world else None)
        traces.append(trace_on_script(setup, oracle, sequence, no_progress))
    return traces


def _oracle(world: World | None) -> Oracle:
    if world is None or world.truth is None:
        raise LessonError("The oracle needs a truth to know: let a hidden h* give the labels.")
    return Oracle(truth=CellSet.of(world.truth))


def left_out(setup: RunSetup) -> dict[str, str]:
    """Each chart that the scene asks for and cannot have, with the reason."""
    reasons = {}
    if setup.environment.kind not in ("world", "queries"):
        reasons["spread"] = "The spread is left out until the points are drawn i.i.d."
    if setup.has_queries:
        reasons["scaling"] = "Queries have no worst cases to chart."
    elif setup.space.attributes:
        reasons["scaling"] = "Attributes fix the grid, so there are no finer ones to chart."
    return {step: why for step, why in reasons.items() if step in setup.chosen_steps}


def mistake_spread(setup: RaceSetup, progress: Progress) -> Ints:
    """[learner, sequence] → mistakes, on many i.i.d. sequences that all learners share."""
    if setup.world is None or setup.environment.kind != "world":
        raise LessonError("The spread of mistakes needs points that are drawn i.i.d. from a world.")
    world_setup, rounds = WorldSetup.for_trials(setup), setup.environment.rounds
    return _spread(world_setup, setup.race, rounds, setup.seed, setup.trials, progress=progress)


@cached
def _spread(
    setup: WorldSetup, race: RaceSpec, rounds: int, seed: int, count: int, *, progress: Progress
) -> Ints:
    world, H = world_of(setup), setup.hypotheses.on(setup.space.grid)
    assert world
    learners = [*race.learners, *([_oracle(world)] if race.oracle else [])]
    with refusing_past_budget(H):
        counter = MistakeCounter(H, learners, piece_of(progress, 0, count))
    sampler, key = Sampler(world), (_spread, setup, race, rounds)

    def mistakes(trial: Trial) -> list[int]:
        (atoms,), (labels,) = sampler.draw(trial.seed, rounds, trial.numbers)
        cells = zip(*world.cells[atoms].T.tolist(), strict=True)
        examples = list(zip(cells, labels.tolist(), strict=True))
        return counter.mistakes(examples, trial.seed + trial.number, trial.progress)

    try:
        with refusing_past_budget(H):
            return run_trials(mistakes, count, seed, progress, key=key).T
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


def worst_cases(setup: RaceSetup, progress: Progress) -> WorstCases:
    """Each learner against its own adversary, on ever finer grids of the scene's class."""
    adversary = AdversaryEnvironment(kind="adversary", rounds=_SCALING_ROUNDS)
    game = AdversaryGame(setup.space, setup.hypotheses, setup.seed, adversary)
    return _worst_cases(game, setup.race.learners, progress=progress)


@cached
def _worst_cases(
    game: AdversaryGame, racers: tuple[Learner, ...], *, progress: Progress
) -> WorstCases:
    runs: dict[int, list[Trace]] = {}
    for index, cells in enumerate(_SCALING_CELLS):
        space = game.space
        space = space.revised(x=space.x.revised(cells=cells), y=space.y.revised(cells=cells))
        try:
            size = game.hypotheses.size(space.grid)
        except LessonError:
            continue  # The class does not suit this grid.
        if size <= game.hypotheses.most_charted:
            finer, watch = (
                game._replace(space=space),
                piece_of(progress, index, len(_SCALING_CELLS)),
            )
            runs[size] = [against_adversary(finer, racer, watch) for racer in racers]
    if not runs:
        raise LessonError("This class is too large on every grid to chart its worst cases.")
    sizes = sorted(runs)
    by_learner = zip(*(runs[size] for size in sizes), strict=True)
    return WorstCases(
        sizes,
        [[int(trace.mistakes_after[-1]) for trace in traces] for traces in by_learner],
        all(trace.strategy == "exact" for traces in runs.values() for trace in traces),
    )


def report(setup: RaceSetup, progress: Progress = no_progress) -> Report:
    reasons = left_out(setup)
    if setup.has_queries:
        found = queries.report(setup, progress)
        return Report.of(found.data | {"left_out": reasons}) if reasons else found
    steps = set(setup.chosen_steps) - reasons.keys()
    spreads, scales = "spread" in steps, "scaling" in steps
    racing, spreading, scaling = split_progress(progress, [1, 10 * spreads, scales])
    runs = [{"learner": trace.learner.kind} | numbers(trace) for trace in run_race(setup, racing)]
    data: dict[str, Any] = {"hypotheses": runs[0]["hypotheses"]}
    if spreads:
        data["trials"] = setup.trials
        for run, mean in zip(runs, mistake_spread(setup, spreading).mean(axis=1), strict=True):
            run["mean_mistakes"] = float(mean)
    if scales:
        data["sizes"], forced, _ = worst_cases(setup, scaling)
        for run, mistakes in zip(runs, forced, strict=False):
            run["forced_mistakes"] = mistakes
    if reasons:
        data["left_out"] = reasons
    keys = ["learner", "mistakes", "bound", "stopped"]
    if spreads:
        keys.append("mean_mistakes")
    rows = [[run[key] for key in keys] for run in runs]
    header = [key.replace("_", " ") for key in keys]
    return Report(data | {"learners": runs}, f"{table(header, rows)}\n\n{listed(data)}")
