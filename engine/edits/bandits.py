"""Edits of a bandit scene: its arms, its policies and the audience's calls."""

import re
from collections.abc import Sequence

from engine.edits.classes import change_class
from engine.edits.worlds import default_world
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.topics.bandit.policies.audience import AudiencePulls
from engine.topics.bandit.setup import MOST_ARMS, MOST_POLICIES

_FIRST_ARMS = {"kind": "means", "means": (0.4, 0.7, 0.5, 0.6)}
_FEWEST_ROUNDS = 100
_NUMBER = re.compile(r"[-+−]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?%?", re.IGNORECASE)


def use_few_arms(scene: Scene, rather: str = "") -> Scene:
    """The scene with a world, and with a class whose members are few enough to be arms.

    Unless another class is asked for, all rectangles give way to a few, and others to thresholds.
    """
    rather = rather or ("listed" if scene.hypotheses.kind == "rectangles" else "thresholds")
    scene = scene.revised(world=scene.world or default_world(scene))
    for each in scene, change_class(scene, rather):
        if 2 <= each.hypotheses.size(scene.space.grid) <= MOST_ARMS:
            return each
    return change_class(scene, "listed")


def change_arms(scene: Scene, kind: str) -> Scene:
    if scene.arms.kind == "table":  # A short table has set the rounds, and no longer limits them.
        scene = scene.revised(rounds=max(scene.rounds, _FEWEST_ROUNDS), arms=_FIRST_ARMS)
    if kind == "hypotheses":
        plane = {"space": scene.space, "hypotheses": scene.hypotheses}
        return use_few_arms(scene.revised(arms={"kind": kind}, **plane), "thresholds")
    if kind == "means":
        return scene.revised(arms=_FIRST_ARMS)
    # Two arms that take turns to pay.
    return scene.revised(
        arms={"kind": kind, "rewards": [(t % 2, 1 - t % 2) for t in range(scene.rounds)]}
    )


def typed_numbers(line: str) -> list[float]:
    """The numbers of a line. Between tabs, semicolons or spaces alone, a comma is a decimal one.

    >>> typed_numbers("0.9,0.6"), typed_numbers("0,9; 60 %"), typed_numbers("1,0,1")
    ([0.9, 0.6], [0.9, 0.6], [1.0, 0.0, 1.0])
    """
    line = re.sub(r"\s+%", "%", line.strip(" []()\r"))
    if re.search(r"[;\t]|[\d%]\s+\d", line) or re.search(r"\d,\d+, ", line):
        line = re.sub(r"(?<=\d),(?=\d)", ".", line)
    cells = line.split("\t") if "\t" in line else re.split(r"\s*[,;]\s*|\s+", line.rstrip(",;"))
    numbers = []
    for cell in map(str.strip, cells if line else ()):
        if not _NUMBER.fullmatch(cell):
            raise LessonError(f"“{cell[:20]}” is not a number." if cell else "A cell is empty.")
        value = float(cell.rstrip("%").replace("−", "-"))
        numbers.append(round(value / 100, 12) if cell.endswith("%") else value)
    return numbers


def type_rewards(scene: Scene, text: str) -> Scene:
    """A pasted table, with a row for each round. A first row of names is its header."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if lines and all(
        re.search(r"[^\W\d]", name) for name in re.split(r"[\t;,]", lines[0][1].strip())
    ):
        lines.pop(0)
    rows = []
    for number, line in lines:
        try:
            rows.append(row := typed_numbers(line))
            if outside := [reward for reward in row if not 0 <= reward <= 1]:
                raise LessonError(f"A reward is at least 0 and at most 1, not {outside[0]:g}.")
        except LessonError as error:
            raise LessonError(f"Line {number:,}: {error}") from None
    return scene.revised(arms={"kind": "table", "rewards": rows}, rounds=len(rows) or 1)


def type_changes(scene: Scene, text: str) -> Scene:
    """Lines such as "500: 0.2, 0.8"."""
    changes = []
    for line in filter(str.strip, text.splitlines()):
        first, colon, means = line.partition(":")
        if not (colon and re.fullmatch(r"\d{1,9}", first := re.sub(r"[\s,]", "", first))):
            raise LessonError("Begin each change with its round and a colon, as in 500: 0.2, 0.8.")
        changes.append({"round": int(first), "means": typed_numbers(means)})
    return scene.revised(arms=scene.arms.revised(changes=changes))


def change_mean(scene: Scene, arm: int, mean: float, t: int) -> Scene:
    """Sets the mean that an arm has in round t, both counted from 0."""
    arms = scene.arms
    assert arms.kind == "means"

    def changed(means: Sequence[float]) -> tuple[float, ...]:
        return *means[:arm], mean, *means[arm + 1 :]

    if not (begun := [change for change in arms.changes if change.round <= max(t, 0) + 1]):
        return scene.revised(arms=arms.revised(means=changed(arms.means)))
    changes = [c.revised(means=changed(c.means)) if c is begun[-1] else c for c in arms.changes]
    return scene.revised(arms=arms.revised(changes=changes))


def calls_of(scene: Scene) -> int | None:
    """How many arms the audience has called, if it is the policy."""
    return len(scene.policy.calls) if isinstance(scene.policy, AudiencePulls) else None


def call_arm(scene: Scene, arm: int) -> Scene:
    """The audience's next pull, counted from 1. A game that was over goes on, if it has rewards."""
    assert isinstance(scene.policy, AudiencePulls)
    calls = *scene.policy.calls, arm
    if scene.arms.kind == "table" and len(calls) > len(scene.arms.rewards):
        raise LessonError("The table has no more rounds.")
    return scene.revised(
        policy=scene.policy.revised(calls=calls), rounds=max(scene.rounds, len(calls))
    )


def toggle_other(scene: Scene, kind: str) -> Scene:
    """Takes a policy out of the comparison, or puts it in."""
    others = scene.bandit.others
    if (kept := tuple(each for each in others if each.kind != kind)) != others:
        return scene.revised(bandit=scene.bandit.revised(others=kept))
    if len(others) == MOST_POLICIES - 1:
        raise LessonError(f"Up to {MOST_POLICIES} policies can be compared. Take one out first.")
    return scene.revised(bandit=scene.bandit.revised(others=(*others, {"kind": kind})))
