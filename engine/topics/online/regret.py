"""What follows a run: other coins, other lengths, other η and other orders of the same labels."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from engine import bounds
from engine.arrays import Floats, Ints
from engine.cache import cached
from engine.hypotheses.version_space import VersionSpace
from engine.hypotheses.weights import ListedWeights
from engine.online.learners.table import LEARNERS
from engine.online.standings import Standings, standings_of
from engine.online.trace import Trace
from engine.progress import Progress
from engine.randomness import Stream
from engine.space import Cell
from engine.topics.online import orders
from engine.topics.online.orders import OrderSpread
from engine.topics.online.setup import STUDIES, LearnerSetup
from engine.trials import Batch, run_batches

# Up to this many members, one table of their standings is quicker than some fifty replays.
_MOST_TABULATED = 500_000
# Rounds times cells. A round on a smaller grid costs as much as on `_FEWEST_CELLS`.
_MOST_WORK, _FEWEST_CELLS = 72_000_000, 24_000
# Ten to a power of ten, from 0.01 to 10.
RATES = np.logspace(-2, 1, 31)
_MOST_TOSSES = 20_000_000
_HORIZONS = 25


@dataclass(frozen=True)
class RoundByRound:
    """The replays of a class whose weights need no listing."""

    H: VersionSpace
    examples: tuple[tuple[Cell, int], ...]
    # [t] → the fewest errors in the first t rounds.
    best_after: Ints = field(compare=False)

    def chances(self, eta: float, rounds: int) -> Floats:
        """[t] → the share of the weight that says 1."""
        weights, chances = self.H.weights(math.exp(-eta)), []
        for cell, label in self.examples[:rounds]:
            chances.append(weights.votes(cell).positive)
            weights = weights.after(cell, label)
        return np.array(chances)


Replays = Standings | RoundByRound


def replays_of(trace: Trace, progress: Progress) -> Replays | None:
    """None if the run is too large."""
    H, labels = trace.hypotheses, trace.labels.tolist()
    cells = [played.question.point.cell for played in trace.rounds]
    if H.size <= _MOST_TABULATED or isinstance(H.weights(1), ListedWeights):
        return standings_of(H, cells, labels, False, progress)
    if len(cells) * max(math.prod(H.shape), _FEWEST_CELLS) > _MOST_WORK:
        return None
    return RoundByRound(H, tuple(zip(cells, labels, strict=True)), trace.best_after)


class Curve(NamedTuple):
    """Hedge's expected regret against the number of rounds, or against η."""

    across: Floats | Ints
    regrets: Floats


class Studies(NamedTuple):
    """Each is None if the scene does not ask for it. A curve is, too, if it is too large."""

    # The mistakes of each further run.
    spread: Ints | None = None
    # For each T, on the first T rounds and with the η that is tuned to T.
    horizons: Curve | None = None
    rates: Curve | None = None
    orders: OrderSpread | None = None


def left_out(setup: LearnerSetup) -> dict[str, str]:
    """Each study that the scene asks for and its learner lacks, with the reason."""
    reasons = {}
    for step in setup.chosen_steps:
        if step == "orders":
            if reason := orders.obstacle(setup):
                reasons[step] = reason
        elif step in STUDIES and step not in setup.learner.studies:
            able = [learner.name for learner in LEARNERS.values() if step in learner.studies]
            reasons[step] = f"{step.title()} needs {' or '.join(able)}."
    return reasons


def chosen(setup: LearnerSetup, trace: Trace) -> list[str]:
    """The steps that follow the rounds. A run that is empty or waits for a label has none."""
    asked = (step for step in setup.chosen_steps if step in STUDIES and step not in left_out(setup))
    return list(asked) if trace.rounds and not trace.waiting else []


def studies(setup: LearnerSetup, trace: Trace, progress: Progress) -> Studies:
    steps, found = chosen(setup, trace), Studies()
    if "orders" in steps:
        found = found._replace(orders=orders.spread(setup, progress))
    if "spread" in steps:
        found = found._replace(spread=_spread(trace, setup.seed, setup.trials, progress))
    if not ("rates" in trace.learner.studies and {"regret", "rates"} & set(steps)):
        return found
    labels = tuple(trace.labels.tolist())
    replays = replays_of(trace, progress)
    if replays and "regret" in steps:
        size = trace.hypotheses.size
        found = found._replace(horizons=_horizons(replays, labels, size, progress=progress))
    if replays and "rates" in steps:
        found = found._replace(rates=_rates(replays, labels, progress=progress))
    return found


def _spread(trace: Trace, seed: int, trials: int, progress: Progress) -> Ints:
    """The weights do not depend on the coin, so every run errs with the same chances."""
    chances, rounds = np.diff(trace.expected_after), len(trace.rounds)

    def mistakes(batch: Batch) -> Ints:
        return np.asarray((batch.uniforms(Stream.COINS, 1, rounds)[:, 0] < chances).sum(axis=1))

    count, key = min(trials, _MOST_TOSSES // rounds), (_spread, chances.tobytes())
    return run_batches(mistakes, count, seed, progress, key=key, footprint=rounds)


def _regret(replays: Replays, labels: tuple[int, ...], eta: float, rounds: int) -> float:
    expected = np.abs(replays.chances(eta, rounds) - labels[:rounds]).sum()
    return float(expected - replays.best_after[rounds])


@cached
def _horizons(replays: Replays, labels: tuple[int, ...], size: int, *, progress: Progress) -> Curve:
    lengths = np.unique(np.linspace(0, len(labels), _HORIZONS + 1).round().astype(np.int64))
    regrets = [0.0]
    for rounds in lengths[1:].tolist():
        progress(rounds / len(labels))
        regrets.append(_regret(replays, labels, bounds.tuned_rate(size, rounds), rounds))
    return Curve(lengths, np.array(regrets))


@cached
def _rates(replays: Replays, labels: tuple[int, ...], *, progress: Progress) -> Curve:
    regrets = []
    for index, eta in enumerate(RATES.tolist()):
        progress(index / len(RATES))
        regrets.append(_regret(replays, labels, eta, len(labels)))
    return Curve(RATES, np.array(regrets))


def numbers(setup: LearnerSetup, trace: Trace, progress: Progress) -> dict[str, Any]:
    """The keys that these steps add to a report."""
    (spread, horizons, rates, ordered), data = studies(setup, trace, progress), dict[str, Any]()
    if spread is not None:
        data |= {"trials": len(spread), "mean_mistakes": float(spread.mean())}
    if horizons:
        data |= {"horizons": horizons.across.tolist(), "tuned_regrets": horizons.regrets.tolist()}
    if rates:
        data |= {"rates": rates.across.tolist(), "rate_regrets": rates.regrets.tolist()}
    if ordered:
        data |= {"order_mistakes": ordered.mistakes.tolist(), "orders": ordered.orders.tolist()}
        data["all_orders"] = ordered.is_exact
    reasons = left_out(setup)
    if not (setup.costs.are_plain or setup.learner.weighs_costs):
        reasons["costs"] = f"{setup.learner.name} ignores the costs. Only Halving weighs them."
    if reasons:
        data["left_out"] = reasons
    return data
