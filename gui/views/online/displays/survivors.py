"""The display of a version space: its vote, its cards, and its fall under the proof's envelope."""

from collections.abc import Callable
from functools import partial

import numpy as np

from engine import words
from engine.hypotheses.version_space import VersionSpace
from engine.language import message, say, say_n
from engine.lesson.schema import Scene
from engine.online.learners.halving import Halving
from engine.online.learners.survivors import ShownWithSurvivors
from engine.online.trace import Trace
from engine.progress import Progress
from engine.results.runs import trace_of
from gui.frames.parts import Figure
from gui.show.slide import Moment
from gui.views.online import curves, evidence, votes
from gui.views.online.displays.predictions import (
    Display,
    Plan,
    kept,
)
from gui.views.online.displays.survivor_captions import OF_SURVIVORS
from gui.views.online.drawings import Drawing, VoterDrawing
from gui.views.online.evidence import Blocks
from gui.views.online.known import Run


class VersionSpaces:
    """The survivors of a run after any number of rounds."""

    def __init__(self, trace: Trace) -> None:
        self._trace, self._latest = trace, (0, trace.hypotheses)
        # For each number of rounds, the least that leaves the same survivors.
        self.last_drop = np.searchsorted(-trace.survivors_after, -trace.survivors_after)

    def after(self, t: int) -> VersionSpace:
        """One step on from the last that was asked for is quickest."""
        then, voters = self._latest
        if t and then == self.last_drop[t - 1]:
            played = self._trace.rounds[t - 1]
            voters = voters.after(played.question.point.cell, played.label)
        else:
            voters = self._trace.version_space_after(t)
        self._latest = t, voters
        return voters

    def plan(self, scene: Scene, draw: Callable[[int], Drawing], progress: Progress) -> Plan:
        """The rounds that eliminate nobody share one drawing, and may be skimmed."""
        trace, drawn, values = self._trace, kept(draw), {}
        if trace.learner.is_played_live:
            rival = trace_of(scene, progress, Halving(kind="halving")).mistakes_after
            values["halving"] = lambda t: int(rival[min(t, len(rival) - 1)])
        return Plan(
            lambda t: drawn(int(self.last_drop[t])),
            lambda t: not trace.rounds[t].eliminated,
            values=values,
        )


def tie_label(trace: Trace) -> int:
    assert isinstance(trace.learner, ShownWithSurvivors)
    return trace.learner.tie_label()


def survivors_figure(run: Run) -> Figure:
    return Figure(words.count(run.survivors), say_n("survivor", "survivors", run.survivors))


def scores(run: Run, at: Moment) -> list[Figure | None]:
    """The audience has no bound, so Halving's mistakes stand beside its own."""
    yardstick = evidence.yardstick(run, at, say("at most, ever"))
    if "halving" in run.values:
        yardstick = Figure(words.count(run.values["halving"]), say("by Halving"))
    return [evidence.mistakes(run), yardstick, None if run.is_opaque else survivors_figure(run)]


def bound(run: Run, at: Moment) -> Blocks:
    assert isinstance(run.learner, ShownWithSurvivors)
    value = words.tex_number(words.at_most(run.guaranteed or 0))
    return evidence.bound(run, at, f"{run.learner.bound_tex(run.hypotheses.size)} = {value}")


class SurvivorDisplay(Display):
    phase_names = (
        message("Point"),
        message("Vote"),
        message("Predict"),
        message("Label"),
        message("Eliminate"),
    )
    captions = OF_SURVIVORS

    def plan(self, scene: Scene, trace: Trace, progress: Progress) -> Plan:
        spaces, tie = VersionSpaces(trace), tie_label(trace)
        return spaces.plan(scene, lambda t: VoterDrawing(scene, spaces.after(t), tie), progress)

    def evidence(self, run: Run, at: Moment) -> Blocks:
        has_chart = evidence.has_chart(run) or 2 * run.survivors <= run.hypotheses.size
        chart = partial(curves.survivors, run, "bound" not in at.hidden) if has_chart else None
        voters = int(run.survivors_after[run.t]), run.survivors
        return [*votes.blocks(run, at, voters, chart, *scores(run, at)), *bound(run, at)]
