"""A variant of a bandit scene: a few rounds of UCB, after some that have been played."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from engine.arrays import Floats
from engine.lesson.schema import Scene
from engine.progress import no_progress
from engine.topics.bandit.arms import arms_of
from engine.topics.bandit.policies.contract import Tally
from engine.topics.bandit.policies.ucb import Ucb
from engine.topics.bandit.runs import run_of
from engine.worksheets.task import Task, one_of
from engine.worksheets.variant import Answer, Variant

ARMS = 3
# The rounds before the sheet's own. Right after the first pulls, most indices would tie.
PLAYED = 9
_MEANS = 0.3, 0.5, 0.7
# The highest index leads by this much, so that rounding cannot change a choice.
_LEAST_LEAD = 0.01


@dataclass(frozen=True)
class BanditVariant(Variant):
    # Before the sheet's first round.
    start: Tally
    # [round, arm], for the sheet's rounds: what a pull would pay, and the numbers before it.
    rewards: Floats
    averages: Floats
    indices: Floats

    view = "bandit"

    @classmethod
    def kept(cls, scene: Scene) -> dict[str, Any]:
        """Each sheet has a table of its own, so the scene's arms do not matter."""
        return {"policy": scene.policy, "arms": {"kind": "means", "means": _MEANS}}

    @staticmethod
    def topic(task: Task) -> str:
        return "UCB"

    @classmethod
    def described(cls, task: Task) -> str:
        return f"{task.scene.policy.label()} on {ARMS} arms"

    @staticmethod
    def obstacles(task: Task) -> list[str]:
        if isinstance(policy := task.scene.policy, Ucb):
            return []
        return [f"there is no worksheet for the policy “{policy.name}”"]

    @staticmethod
    def simpler(task: Task) -> Iterator[Task]:
        yield replace(task, scene=task.scene.revised(policy=Ucb(kind="ucb")))

    @staticmethod
    def lengths(task: Task) -> range:
        return range(5, 3, -1)

    @classmethod
    def drawn(cls, task: Task, count: int, shares: Iterator[float]) -> Self | None:
        """Random rewards, or None unless UCB both explores and exploits, and meets no near tie."""
        means, rounds = [one_of(_MEANS, shares) for _ in range(ARMS)], range(PLAYED + count)
        table = [[int(next(shares) < mean) for mean in means] for _ in rounds]
        arms = {"kind": "table", "rewards": table}
        scene = task.scene.revised(arms=arms, rounds=len(rounds), start=PLAYED + 1)
        run = run_of(arms_of(scene), scene.policy, scene.seed, len(rounds), progress=no_progress)
        tallies = [run.tally_after(t) for t in rounds[PLAYED:]]
        averages = np.array([tally.means[0] for tally in tallies])
        indices = np.array([run.scores(tally) for tally in tallies])
        variant = cls(task, scene, tallies[0], np.array(table[PLAYED:]), averages, indices)
        is_clear = np.diff(np.sort(indices))[:, -1].min() >= _LEAST_LEAD
        return variant if is_clear and 0 < variant.mistakes < count else None

    @property
    def pulled(self) -> list[int]:
        """Counted from 0."""
        return [int(row.argmax()) for row in self.indices]

    @property
    def paid(self) -> list[int]:
        return [int(row[arm]) for row, arm in zip(self.rewards, self.pulled, strict=True)]

    @property
    def wrong(self) -> list[bool]:
        """Whether it explores: another arm has a better average than the pulled one."""
        pairs = zip(self.averages, self.pulled, strict=True)
        return [bool(row[arm] < row.max()) for row, arm in pairs]

    @property
    def effort(self) -> int:
        return self.indices.size

    def answers(self) -> list[Answer]:
        found: list[Answer] = []
        for t, (row, arm) in enumerate(zip(self.indices, self.pulled, strict=True), PLAYED + 1):
            # The last digits of a logarithm differ between machines.
            found += (
                Answer.of(f"1 (round {t})", "indices", row.round(10).tolist()),
                Answer.of(f"1 (round {t})", "arm", arm + 1),
            )
        return [
            *found,
            Answer.of(2, "total_reward", sum(self.paid)),
            Answer.of(3, "explorations", self.mistakes),
        ]
