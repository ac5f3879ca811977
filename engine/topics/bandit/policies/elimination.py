"""The policies that drop arms until one is left, and name that one as the best."""

from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from typing import Annotated, Any, Literal

import numpy as np

from engine.arrays import Floats, Ints
from engine.language import message
from engine.model import LessonError, OpenShare
from engine.online.protocol import Decision
from engine.options import Setting
from engine.randomness import RandomStream
from engine.topics.bandit.policies.contract import BanditPolicy, Tally

_STOPS = 0.001, 0.01, 0.05, 0.1, 0.2, 0.5


class _Elimination(BanditPolicy):
    """It pulls the surviving arms in turn, and stops when one is left."""

    seeks_best_arm = True

    def decide(self, tally: Tally, random: RandomStream) -> Decision:
        return Decision(np.where(tally.survivors, tally.pulls, np.inf).argmin(axis=1))

    def answer(self, tally: Tally) -> Ints:
        return np.where(tally.is_playing, -1, tally.survivors.argmax(axis=1))


class SuccessiveElimination(_Elimination):
    kind: Literal["successive-elimination"]
    delta: Annotated[
        OpenShare,
        Setting(
            message("Chance of a wrong answer"),
            "δ",
            stops=_STOPS,
            about="The most that the chance of a wrong answer may be.",
            is_main=True,
        ),
    ] = 0.05

    name = message("Successive elimination")
    idea = message("Successive elimination drops an arm whose interval lies below another’s.")
    rule_tex = r"r_u = \sqrt{\ln(4 K u^2\!/\delta) \,/\, (2u)}"
    shows = "interval"

    def radius(self, pulls: Floats, arms: int) -> Floats:
        return np.sqrt(np.log(4 * arms * pulls**2 / self.delta) / (2 * pulls))

    def update(self, tally: Tally, decision: Decision, rewards: Floats) -> Mapping[str, Any]:
        left, phase = tally.survivors, tally.pulls.take(tally.places(decision.action))[:, None]
        is_phase_over = ~(left & (tally.pulls < phase)).any(axis=1, keepdims=True)
        best = np.where(left, tally.means, 0).max(axis=1, keepdims=True)
        is_behind = best - tally.means > 2 * self.radius(phase, tally.arms)
        return {"survivors": left & ~(is_phase_over & is_behind)}

    def interval(self, tally: Tally) -> tuple[Floats, Floats] | None:
        if tally.t < tally.arms:
            return None
        radius = self.radius(tally.pulls, tally.arms)
        return tally.means - radius, tally.means + radius


def _phases(arms: int) -> int:
    """⌈log₂ K⌉."""
    return (arms - 1).bit_length()


@cache
def _schedule(arms: int, budget: int) -> dict[int, tuple[int, int]]:
    """From the last round of each phase to its number of arms, and the pulls of each."""
    sizes = [-(-arms // 2**phase) for phase in range(_phases(arms))]
    phases = [(size, budget // (size * len(sizes))) for size in sizes]
    return dict(zip(accumulate(size * pulls for size, pulls in phases), phases, strict=True))


@cache
def _pulls_before_phases(arms: int, budget: int) -> tuple[int, ...]:
    """How often a survivor has been pulled when each phase starts."""
    return (0, *accumulate(pulls for _, pulls in _schedule(arms, budget).values()))[:-1]


class SequentialHalving(_Elimination):
    """Its memory is each arm's total reward before the last phase that has pulled it."""

    kind: Literal["sequential-halving"]

    name = message("Sequential halving")
    idea = message("Sequential halving keeps the better half of the arms after each phase.")
    mean_name = message("average in its phase")
    rule_tex = r"\text{pulls of each} = \lfloor T \,/\, (|S|\, \lceil \log_2 K \rceil) \rfloor"

    def least_rounds(self, arms: int) -> int:
        return arms * _phases(arms)

    def check(self, arms: int, horizon: int) -> None:
        if horizon < (least := self.least_rounds(arms)):
            raise LessonError(
                f"The budget is too small: sequential halving needs at least {least:,} rounds "
                f"for {arms} arms, to pull each in its first phase, and the scene has {horizon:,}.",
                "rounds",
            )

    def update(self, tally: Tally, decision: Decision, rewards: Floats) -> Mapping[str, Any]:
        at, memory = tally.places(decision.action), tally.memory
        # All runs are at the same place in the schedule.
        if tally.pulls.take(at[0]) - 1 in _pulls_before_phases(tally.arms, tally.horizon):
            memory = memory.copy()
            memory.ravel()[at] = tally.totals.take(at) - rewards
        if not (phase := _schedule(tally.arms, tally.horizon).get(tally.t)):
            return {"memory": memory}
        gains = np.where(tally.survivors, (tally.totals - memory).round(9), -1)
        ranks = np.argsort(-gains, axis=1, kind="stable").argsort(axis=1)
        return {"survivors": ranks < -(-phase[0] // 2), "memory": memory}

    def scores(self, tally: Tally, random: RandomStream) -> Floats:
        """Each arm's mean in the last phase that has pulled it."""
        starts = np.array(_pulls_before_phases(tally.arms, tally.horizon))
        earlier = starts[np.searchsorted(starts, tally.pulls) - 1]
        with np.errstate(invalid="ignore"):
            return np.asarray((tally.totals - tally.memory) / (tally.pulls - earlier))
