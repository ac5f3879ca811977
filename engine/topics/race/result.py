"""From a race scene to its runs."""

from fractions import Fraction
from functools import cache
from itertools import cycle, islice
from typing import Any, NamedTuple

from engine.arrays import Ints, Mask
from engine.batch.sampling import Sampler
from engine.cache import cached
from engine.hypotheses.hypothesis import CellSet
from engine.model import LessonError
from engine.online.learners.contract import Learner
from engine.online.learners.oracle import Oracle
from engine.online.learners.survivors import SurvivorLearner
from engine.online.sources import Scripted
from engine.online.state import predictions_of
from engine.online.trace import Trace
from engine.progress import Progress, no_progress, part_of, piece_of, split_progress
from engine.results.refusals import check_game, refusing_past_budget
from engine.results.reports import Report, as_float, listed, table_of
from engine.results.runs import against_adversary, trace_of, trace_on_script
from engine.results.scripts import labels_of_passes, script
from engine.results.worlds import world_of
from engine.setups.runs import AdversaryEnvironment, AdversaryGame, RunSetup
from engine.setups.worlds import WorldSetup
from engine.topics.online.result import cost_numbers, numbers, order_numbers
from engine.topics.race import queries
from engine.topics.race.counting import MistakeCounter, NoSurvivors
from engine.topics.race.refitting import RefittedErm
from engine.topics.race.setup import RaceSetup
from engine.trials import Trial, run_trials

_SCALING_CELLS = (1, 2, 3, 4, 6, 8, 11, 15, 19, 24, 31, 39, 47, 63)
_SCALING_ROUNDS = 256


def run_race(setup: RaceSetup, progress: Progress) -> list[Trace]:
    """A run for each learner, then the oracle's, and last that of ERM."""
    if setup.race.oracle and setup.has_adversary:
        raise LessonError("The oracle needs a truth to know, and an adversary has none.")
    if setup.race.erm and setup.has_adversary:
        raise LessonError("ERM needs the same points as the others, and an adversary picks anew.")
    racers = setup.race.learners
    once = None if setup.has_adversary else script(setup, piece_of(progress, 0, len(racers)))
    traces = [
        trace_of(setup, piece_of(progress, index, len(racers)), racer, once)
        for index, racer in enumerate(racers)
    ]
    others: list[Learner] = [_oracle(setup)] if setup.race.oracle else []
    if setup.race.erm:
        others.append(RefittedErm(costs=setup.costs))
    if once and others:
        # They play as many passes as the slowest learner, so that every comparison is fair.
        rounds = max(trace.planned_rounds for trace in traces)
        labels = [*islice(cycle(labels_of_passes(setup, once)), rounds)]
        sequence = Scripted([*islice(cycle(once.instances), rounds)], labels, None, once.changes)
        last = part_of(progress, 1, 1)
        traces += [trace_on_script(setup, other, sequence, last) for other in others]
    return traces


def _oracle(setup: RunSetup) -> Oracle:
    world = setup.world
    if not (world and setup.labelled_by_world) or setup.world_is_table:
        raise LessonError("The oracle needs a truth to know: let a hidden h* give the labels.")

    def truth_in(t: int) -> CellSet:
        target = world.target_in(t)
        assert target
        return CellSet.of(target.truth(setup.space.grid))

    return Oracle(truth=truth_in(0), changes=tuple((t, truth_in(t)) for t in setup.change_rounds))


class Standing(NamedTuple):
    """A learner's present predictions, judged as ERM's fit is."""

    sample_errors: int
    # Under the truth of the last round. None without a world.
    true_risk: Fraction | None


def standing(setup: RunSetup, trace: Trace, t: int, points: Trace) -> Standing | None:
    """After t rounds of `points`. None for a learner that tosses coins, or has stopped."""
    if t > len(trace.rounds) and (trace.conflict or trace.waiting):
        return None
    says_one = predictions_of(trace.state_after(min(t, len(trace.rounds))), trace.hypotheses.shape)
    if says_one is None or (trace.conflict and t == len(trace.rounds)):
        return None
    # Of several passes, each point counts once.
    shown = slice(max(t - len(setup.points), 0) if setup.passes > 1 else 0, t)
    errors = int((says_one[tuple(points.cells[shown].T)] != points.labels[shown]).sum())
    return Standing(errors, _true_risk(setup, says_one, max(t - 1, 0)))


def _true_risk(setup: RunSetup, says_one: Mask, t: int) -> Fraction | None:
    if not (setup.world and setup.labelled_by_world):
        return None
    present = setup.world.revised(target=setup.world.target_in(t), changes=())
    world = world_of(WorldSetup.of(setup).model_copy(update={"world": present}))
    assert world
    return world.risk(says_one)


def _needs_one_truth(learner: Learner) -> bool:
    return isinstance(learner, SurvivorLearner) and not learner.restarts


def left_out(setup: RunSetup) -> dict[str, str]:
    """Each chart that the scene asks for and cannot have, with the reason."""
    reasons = {}
    if setup.environment.kind not in ("world", "queries"):
        reasons["spread"] = "The spread is left out until the points are drawn i.i.d."
    elif setup.change_rounds and any(map(_needs_one_truth, setup.learners)):
        reasons["spread"] = "The spread is left out, since a change of truth can end a run early."
    if setup.has_queries:
        reasons["scaling"] = "Queries have no worst cases to chart."
    elif setup.is_one_sided:
        reasons["scaling"] = "Worst cases are charted only with every label told."
    elif setup.space.attributes:
        reasons["scaling"] = "Attributes fix the grid, so there are no finer ones to chart."
    return {step: why for step, why in reasons.items() if step in setup.chosen_steps}


def mistake_spread(setup: RaceSetup, progress: Progress) -> Ints:
    """[learner, sequence] → mistakes, on many i.i.d. sequences that all learners share."""
    if setup.world is None or setup.environment.kind != "world":
        raise LessonError("The spread of mistakes needs points that are drawn i.i.d. from a world.")
    world_setup, rounds = WorldSetup.for_trials(setup), setup.environment.rounds
    for racer in setup.race.learners:
        check_game(setup, racer)
    learners = _with_costs(setup)
    if setup.race.oracle:
        learners += (_oracle(setup),)
    world, H = world_of(world_setup), setup.hypotheses.on(setup.space.grid)
    assert world
    sampler = Sampler(world)

    @cache
    def counter() -> MistakeCounter:
        """It is built only if some trials have yet to be run."""
        return MistakeCounter(H, learners, part_of(progress, 0, 0), setup.is_one_sided)

    def mistakes(trial: Trial) -> list[int]:
        (atoms,), (labels,) = sampler.draw(trial.seed, rounds, trial.numbers)
        cells = zip(*world.cells[atoms].T.tolist(), strict=True)
        examples = list(zip(cells, labels.tolist(), strict=True))
        return counter().mistakes(examples, trial.seed + trial.number, trial.progress)

    key = mistake_spread, world_setup, learners, setup.is_one_sided, rounds
    try:
        with refusing_past_budget(H):
            return run_trials(mistakes, setup.trials, setup.seed, progress, key=key).T
    except NoSurvivors:
        raise LessonError(
            "The spread of mistakes needs every learner to finish, but in this world some "
            "sequences leave no hypothesis. Race only weighted learners, or make the world "
            "realizable."
        ) from None


def _with_costs(setup: RaceSetup) -> tuple[Learner, ...]:
    return tuple(racer.with_costs(setup.costs) for racer in setup.race.learners)


class WorstCases(NamedTuple):
    sizes: list[int]
    # [learner][size] → the mistakes that its adversary forced.
    mistakes: list[list[int]]
    exact: bool


def worst_cases(setup: RaceSetup, progress: Progress) -> WorstCases:
    """Each learner against its own adversary, on ever finer grids of the scene's class."""
    adversary = AdversaryEnvironment(kind="adversary", rounds=_SCALING_ROUNDS)
    game = AdversaryGame(setup.space, setup.hypotheses, setup.seed, adversary)
    return _worst_cases(game, _with_costs(setup), progress=progress)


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
            finer = game._replace(space=space)
            watch = piece_of(progress, index, len(_SCALING_CELLS))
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
    traces = run_race(setup, racing)
    runs = [{"learner": t.learner.kind} | numbers(t) | cost_numbers(setup, t) for t in traces]
    data: dict[str, Any] = {"hypotheses": runs[0]["hypotheses"], **order_numbers(setup)}
    if setup.race.erm:
        for run, trace in zip(runs, traces, strict=True):
            last = standing(setup, trace, len(traces[-1].rounds), traces[-1])
            errors, risk = last or (None, None)
            run |= {"training_errors": errors, "true_risk": as_float(risk)}
    if spreads:
        data["trials"] = setup.trials
        for run, mean in zip(runs, mistake_spread(setup, spreading).mean(axis=1), strict=False):
            run["mean_mistakes"] = float(mean)
    if scales:
        data["sizes"], forced, _ = worst_cases(setup, scaling)
        for run, mistakes in zip(runs, forced, strict=False):
            run["forced_mistakes"] = mistakes
    if reasons:
        data["left_out"] = reasons
    keys = ["learner", "mistakes", "bound", "stopped"]
    further = "misses", "false_alarms", "cost", "training_errors", "true_risk", "mean_mistakes"
    keys += [key for key in further if key in runs[0]]
    return Report(data | {"learners": runs}, f"{table_of(runs, keys)}\n\n{listed(data)}")
