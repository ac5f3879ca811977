"""Many runs of a policy: its regret over the rounds, its pulls, and the arm that it would name."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.model import MAX_POINTS, LessonError
from engine.progress import Progress, piece_of
from engine.topics.bandit.arms import Arms, arms_of
from engine.topics.bandit.policies.contract import BanditPolicy, Tally
from engine.topics.bandit.runs import play
from engine.topics.bandit.setup import MOST_ARMS, BanditSetup, MeanArms
from engine.trials import Batch, Interval, mean_interval, run_batches

MOST_RUNS, MOST_WORK = 100_000, 10**10
# A run is remembered after this many rounds at even distances, and as many at even ratios.
_READINGS = 32


class Runs(NamedTuple):
    """What is kept of many runs of one policy. Its size does not grow with the rounds."""

    policy: BanditPolicy
    arms: Arms
    # [run, reading] → the regret after each of `readings(horizon)` rounds.
    regret: Floats
    # [reading] → the 95% interval of its mean.
    interval: Interval
    # [run, arm].
    pulls: Floats
    # [run] → the arm that it names at the end, or −1 if it has not finished.
    named: Ints

    @property
    def is_wrong(self) -> Mask:
        """[run] → whether it names an arm that is not among the best."""
        means = self.arms.overall(self.arms.horizon)
        return np.asarray((self.named >= 0) & (means[self.named] < means.max()))


def readings(horizon: int) -> Ints:
    spread = np.linspace(0, horizon, _READINGS + 1), np.geomspace(1, horizon, _READINGS)
    return np.unique(np.rint(np.concatenate(spread)).astype(np.int64))[1:]


def runs_of(arms: Arms, policy: BanditPolicy, count: int, seed: int, progress: Progress) -> Runs:
    if policy.is_played_live:
        raise LessonError("The audience cannot play many runs. Choose another policy.")
    if count > MOST_RUNS or count * arms.horizon * arms.count > MOST_WORK:
        raise LessonError(
            f"An experiment plays up to {MOST_RUNS:,} runs, with runs × rounds × arms up to "
            f"{MOST_WORK:,}. This one has {count:,} × {arms.horizon:,} × {arms.count}."
        )
    policy.check(arms.count, arms.horizon)
    places = {rounds: place for place, rounds in enumerate(readings(arms.horizon).tolist())}

    def outcomes(batch: Batch) -> Floats:
        tally = end = Tally.empty(policy, batch.numbers, arms.count, arms.horizon)
        loss, pulls = np.zeros(len(batch.numbers)), tally.pulls
        regret = np.zeros((len(loss), len(places)))
        for _, outcome, end in play(arms, policy, batch.seed, batch.numbers, batch.progress):
            if policy.seeks_best_arm:
                # A run that has stopped is carried along with the others, and counts no more.
                is_playing, tally = tally.is_playing, end
                loss += outcome.loss * is_playing
                pulls = np.where(is_playing[:, None], end.pulls, pulls)
            else:
                loss, pulls = loss + outcome.loss, end.pulls
            if end.t in places:
                regret[:, places[end.t]] = loss - arms.least_loss[pulls.sum(axis=1).astype(int)]
        last = loss - arms.least_loss[pulls.sum(axis=1).astype(int)]
        regret[:, [place for rounds, place in places.items() if rounds > end.t]] = last[:, None]
        return np.column_stack([regret.round(6), pulls, policy.answer(end)])

    found = run_batches(
        outcomes, count, seed, progress, key=(runs_of, arms, policy), footprint=4 * arms.count
    )
    regret, pulls, named = np.split(found, [len(places), -1], axis=1)
    return Runs(policy, arms, regret, mean_interval(regret), pulls, named[:, 0].astype(np.int64))


def compared(setup: BanditSetup, progress: Progress) -> list[Runs]:
    """The runs of each of the scene's policies, on the same rewards."""
    arms, policies = arms_of(setup), setup.policies
    return [
        runs_of(arms, policy, setup.trials, setup.seed, piece_of(progress, index, len(policies)))
        for index, policy in enumerate(policies)
    ]


class Swept(NamedTuple):
    values: Sequence[float]
    # [policy][value].
    runs: Sequence[Sequence[Runs]]


def sweep(setup: BanditSetup, progress: Progress) -> Swept:
    """The policies' runs for each value of a setting, or each number of arms or of rounds."""
    values = sorted(set(setup.bandit.sweep.values or _usual_values(setup)))
    games = [[_game(setup, policy, value) for value in values] for policy in setup.policies]
    count = len(games) * len(values)
    parts = (piece_of(progress, index, count) for index in range(count))
    runs = [
        [runs_of(*game, setup.trials, setup.seed, next(parts)) for game in row] for row in games
    ]
    return Swept(values, runs)


def _usual_values(setup: BanditSetup) -> Sequence[float]:
    over, key = setup.bandit.sweep.over, setup.swept_setting
    if over == "arms":
        return 2, 4, 8, 16, 32
    if over == "rounds":
        return [math.ceil(setup.rounds * share / 5) for share in range(1, 6)]
    return [stop for stop in setup.policies[0].settings()[key].stops if stop] if key else ()


def _game(setup: BanditSetup, policy: BanditPolicy, value: float) -> tuple[Arms, BanditPolicy]:
    over, number = setup.bandit.sweep.over, int(value) if value % 1 == 0 else value
    if over == "setting":
        key = str(setup.swept_setting)
        if key in policy.settings():
            policy = policy.revised(**{key: number})
        return arms_of(setup), policy
    least, most = (2, MOST_ARMS) if over == "arms" else (1, MAX_POINTS)
    if not (isinstance(number, int) and least <= number <= most):
        raise LessonError(
            f"The number of {over} is a whole number from {least} to {most:,}, and not {value:g}."
        )
    if over == "rounds":
        return arms_of(setup.model_copy(update={"rounds": number})), policy
    if not (arms := arms_of(setup)).is_fixed:
        raise LessonError("The number of arms can vary only where the means are fixed.")
    best, second = sorted(arms.means_in(0).tolist(), reverse=True)[:2]
    # The best comes last, since ties go to the first arm.
    means = MeanArms(kind="means", means=(*[second] * (number - 1), best))
    return arms_of(setup.model_copy(update={"arms": means})), policy
