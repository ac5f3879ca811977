"""All hypotheses by their true risk, and those that survive a growing sample."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import ClassVar, NamedTuple, Self

import numpy as np

from engine import words
from engine.arrays import Floats, Ints
from engine.batch.erm import ScoredFit
from engine.batch.sampling import Sample
from engine.batch.union import BIN_WIDTH, Survivors
from engine.language import say, say_n
from engine.progress import Progress
from engine.topics.erm.union import member_risks
from engine.topics.pac.result import PacResult
from engine.words import count, percent
from gui.frames.blocks import figures
from gui.frames.column import Block
from gui.frames.marks import Columns, Rule
from gui.frames.parts import Figure, Ink
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.show.slide import Moment, Slide
from gui.views.common.plane import GUESS
from gui.views.pac.argument import Finding, Source, plane_slide

_STAGES_A_TURN = 9


class _Stage(NamedTuple):
    sample: Sample
    alive: Survivors
    worst: ScoredFit | None


def _sizes(result: PacResult, name: str) -> list[list[int]]:
    """For each turn of a step, the sizes that the sample passes through."""
    if name == "risks":
        return [[0]]
    size = result.sample.size
    ends = sorted({size // 8, 3 * size // 8} - {0} | {size})
    spans = (np.linspace(*span, _STAGES_A_TURN) for span in pairwise([0, *ends]))
    return [span.round().astype(int).tolist() for span in spans]


@dataclass(frozen=True)
class Elimination(Finding):
    placeholders: ClassVar = {"risks": ("bad",), "dying": ("survivors", "bad_survivors")}

    # The middle of each bin of true risk, and how many members of the class it holds.
    risks: Floats
    members: Ints
    stages: Sequence[_Stage]

    @staticmethod
    def turns(result: PacResult, name: str) -> int:
        return len(_sizes(result, name))

    @classmethod
    def work_out(cls, result: Source, name: str, progress: Progress) -> list[Self]:
        all_risks, turns, stages = member_risks(result.scene), _sizes(result, name), {}
        sizes = sorted({size for turn in turns for size in turn})
        for done, size in enumerate(sizes):
            progress(done / len(sizes))
            alive = all_risks.survivors(sample := result.sample.first(size))
            worst = None if alive.worst is None else result.scored(alive.worst)
            stages[size] = _Stage(sample, alive, worst)
        risks, members = all_risks.edges[1:] - BIN_WIDTH / 2, stages[0].alive.counts
        return [cls(result.setting, risks, members, [stages[m] for m in turn]) for turn in turns]

    def values(self, name: str) -> tuple[str, ...]:
        alive = self.stages[-1].alive
        return (count(alive.bad),) if name == "risks" else (count(alive.size), count(alive.bad))

    def slide(self, at: Moment) -> Slide:
        setting = self.setting
        sample, alive, worst = self.stages[round(at.progress * (len(self.stages) - 1))]
        shown = figures(
            Figure(count(alive.size - alive.bad), say("good")),
            Figure(count(alive.bad), say("bad"), Ink.ERROR),
            Figure(percent(worst.true_risk or 0), say("the worst"), Ink.CHOSEN) if worst else None,
        )
        picture = setting.world_with(worst, GUESS, say("the worst")) if worst else setting.world
        evidence = [shown, self._chart(alive.counts, sample.size)]
        return plane_slide(setting, at, self._caption(at.name), evidence, picture, sample)

    def _caption(self, name: str) -> str:
        sample, alive, _ = self.stages[-1]
        if name == "risks":
            return say(
                "A hypothesis is bad if its true error is above ε. That holds for {bad} of {all}.",
                bad=alive.bad,
                all=alive.size,
            )
        tally = say_n(
            "After {points}, {n} hypothesis survives.",
            "After {points}, {n} hypotheses survive.",
            alive.size,
            points=self.setting.scene.names.counted(sample.size),
        )
        if not alive.size:
            verdict = say("ERM must now pick a hypothesis that has erred.")
        elif alive.bad:
            verdict = say_n(
                "{n} is bad, and ERM might pick it.",
                "{n} are bad, and ERM might pick one.",
                alive.bad,
            )
        else:
            verdict = say("None is bad, so ERM cannot fail on this sample.")
        return words.sentences(tally, verdict)

    def _chart(self, alive: Ints, size: int) -> Block:
        risks, members, epsilon = self.risks, self.members, self.setting.scene.epsilon
        good, bad = (alive > 0) & (risks < epsilon), (alive > 0) & (risks > epsilon)
        gone, filled, tallest = members > alive, risks[members > 0], max(int(members.max()), 2)
        columns = partial(Columns, width=BIN_WIDTH)
        outlines = partial(columns, role="reference", ink=Ink.FAINT, hollow=True)
        left, right = filled[0] - BIN_WIDTH / 2, filled[-1] + BIN_WIDTH / 2
        return plot(
            say("Hypotheses by true error"),
            columns(risks[good], alive[good], name=say("good")),
            columns(risks[bad], alive[bad], name=say("bad"), role="error"),
            outlines(risks[gone], members[gone], name=say("eliminated")) if size else None,
            Rule(epsilon, "ε"),
            # The scales stay put while the hypotheses die.
            x=Axis(say("true error"), "percent", min(left, 0), max(right, 1.2 * epsilon)),
            y=Axis("", "count", tallest**-0.08, tallest**1.14, log=True),
        )
