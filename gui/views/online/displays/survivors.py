"""The display of a version space: its vote, who is eliminated, and its fall under the bound."""

from collections.abc import Callable, Sequence

import numpy as np

from engine import words
from engine.hypotheses.version_space import VersionSpace
from engine.language import message, say, say_in, say_n
from engine.lesson.schema import Scene
from engine.online.learners.halving import Halving, HalvingWithCosts
from engine.online.learners.survivors import ShownWithSurvivors
from engine.online.trace import Trace
from engine.progress import Progress
from engine.results.runs import trace_of
from engine.words import sentences
from gui.frames.column import Block
from gui.frames.parts import Figure
from gui.show.slide import Moment
from gui.views.online import curves, evidence, votes
from gui.views.online.captions import Captions, explained, mistakes_counted, score, so_far
from gui.views.online.displays.predictions import Display, Plan, kept
from gui.views.online.drawings import Drawing, VoterDrawing
from gui.views.online.evidence import Blocks
from gui.views.online.known import Run


def _remain(survivors: int) -> str:
    # Translators: a clause about the hypotheses, which ends the sentences that have {remain}.
    return say_n("{n} remains", "{n} remain", survivors)


def _elimination(eliminated: int, blame: str | None, **fields: str) -> str:
    """`blame` is the sentence on a mistake, if there was one."""
    if blame is None and eliminated == 2:
        return say("No mistake, yet both that said {label} are eliminated: {remain}.", **fields)
    if blame is None:
        return say_n(
            "No mistake, yet the one that said {label} is eliminated: {remain}.",
            "No mistake, yet all {n} that said {label} are eliminated: {remain}.",
            eliminated,
            **fields,
        )
    if eliminated == 2:
        return sentences(
            blame, say("Both that said {label} are eliminated, and {remain}.", **fields)
        )
    leaving = say_n(
        "The one that said {label} is eliminated, and {remain}.",
        "All {n} that said {label} are eliminated, and {remain}.",
        eliminated,
        **fields,
    )
    return sentences(blame, leaving)


def _opening(run: Run) -> str:
    hypotheses = run.scene.hypotheses.counted(run.survivors)
    start = say("We start with all {hypotheses}.", hypotheses=hypotheses)
    return sentences(start, run.learner.describe())


def _vote(run: Run) -> str:
    assert run.votes
    votes, names, voters = run.votes, run.scene.names, run.survivors
    if voters == 0:
        return say("Nobody is left to vote.")
    if 0 in votes:
        label = names.of(votes.positive > 0)
        if voters == 2:
            return say("Both survivors say {label}.", label=label)
        return say_n(
            "One hypothesis is left to vote. It says {label}.",
            "All {n} survivors say {label}.",
            voters,
            label=label,
        )
    if voters > 1000:
        return say_n(
            "The {n} survivor votes: {share} say {label}.",
            "All {n} survivors vote: {share} say {label}.",
            voters,
            share=words.share(votes.positive, voters),
            label=names.of(1),
        )
    ones, zeros = (
        say_n("{n} says {label}", "{n} say {label}", votes[side], label=names.of(side))
        for side in (1, 0)
    )
    if voters == 2:
        # Translators: {ones} and {zeros} are clauses such as "3 say rain".
        return say("Both survivors vote: {ones}, {zeros}.", ones=ones, zeros=zeros)
    return say_n(
        "The {n} survivor votes: {ones}, {zeros}.",
        "All {n} survivors vote: {ones}, {zeros}.",
        voters,
        ones=ones,
        zeros=zeros,
    )


def _prediction(run: Run) -> str:
    if run.survivors or run.learner.is_played_live:
        return explained(run)
    label = run.scene.names.of(0)
    return say("With nobody left to follow, the learner guesses {label}.", label=label)


def _update(run: Run) -> str:
    played, goal = run.played(run.t), run.scene.goal
    if not played.survivors:
        return say(
            "That makes {score}. No hypothesis fits, but the adversary plays on.",
            score=score(run),
        )
    if played.restarts:
        return say_n(
            "No survivor is left. Halving restarts with the {n} hypothesis that fits this round.",
            "No survivor is left. Halving restarts with the {n} hypotheses that fit this round.",
            played.survivors,
        )
    if goal and played.mistake and run.mistakes == goal:
        return say_n(
            "Goal reached: {n} mistake forced, and a hypothesis still fits.",
            "Goal reached: {n} mistakes forced, and a hypothesis still fits.",
            goal,
        )
    remain = _remain(played.survivors)
    if not played.eliminated:
        return say("Nobody was wrong, so nobody is eliminated: {remain}.", remain=remain)
    assert isinstance(run.learner, ShownWithSurvivors)
    blame = run.learner.blame(played.eliminated, played.survivors) if played.mistake else None
    wrong = run.scene.names.of(1 - played.label)
    return _elimination(played.eliminated, blame, label=wrong, remain=remain)


def _skimmed(run: Run) -> str:
    if not run.survivors:
        return sentences(say("the adversary contradicts every guess."), so_far(run.mistakes))
    before = run.survivors_after[run.first_skimmed], run.mistakes_after[run.first_skimmed]
    if run.scene.stride > 1 or run.scene.is_one_sided or before != (run.survivors, run.mistakes):
        return say_n(
            "{mistakes} so far, and {n} survivor.",
            "{mistakes} so far, and {n} survivors.",
            run.survivors,
            mistakes=mistakes_counted(run.mistakes),
        )
    remain = _remain(run.survivors)
    return say("every survivor is right, so nothing changes. {remain}.", remain=remain)


def _realized(run: Run) -> str:
    if run.survivors == 1:
        return say("The hidden h* is the only survivor: it has been identified.")
    return say_n(
        "After {mistakes}, {n} survivor is left. The hidden h* is one of them.",
        "After {mistakes}, {n} survivors are left. The hidden h* is one of them.",
        run.survivors,
        mistakes=mistakes_counted(run.mistakes),
    )


class VersionSpaces:
    """The survivors of a run after any number of rounds."""

    def __init__(self, trace: Trace) -> None:
        self._trace, self._latest = trace, (0, trace.hypotheses)
        # For each number of rounds, the least that leaves the same survivors.
        drops = np.append(0, trace.drops)
        self.last_drop = drops[drops.searchsorted(np.arange(len(trace.rounds) + 1), "right") - 1]

    def after(self, t: int) -> VersionSpace:
        """One step on from the last that was asked for is quickest."""
        then, voters = self._latest
        played = self._trace.rounds[t - 1] if t else None
        if played and played.is_seen and not played.restarts and then == self.last_drop[t - 1]:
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


def survivors_figure(run: Run) -> Figure:
    return Figure(words.count(run.survivors), say_n("survivor", "survivors", run.survivors))


def _explores(run: Run) -> bool:
    return isinstance(run.learner, Halving) and run.learner.explore > 0


def scores(run: Run, at: Moment) -> list[Figure | None]:
    """The audience has no bound, so Halving's mistakes stand beside its own."""
    meaning = say("bound so far") if run.learner.restarts else say("at most, ever")
    yardstick = evidence.yardstick(run, at, meaning)
    if _explores(run):
        yardstick = evidence.mean_bound(run, at)
    if "halving" in run.values:
        yardstick = Figure(words.count(run.values["halving"]), say("by Halving"))
    return [evidence.mistakes(run), yardstick, None if run.is_opaque else survivors_figure(run)]


def bound(run: Run, at: Moment) -> Blocks:
    assert isinstance(run.learner, ShownWithSurvivors)
    value = words.tex_number(words.at_most(run.guaranteed or 0))
    if _explores(run):
        return evidence.bound(run, at)
    tex = f"{run.learner.bound_tex(run.hypotheses.size)} = {value}"
    if isinstance(run.learner, HalvingWithCosts) and not run.learner.restart and run.mistakes:
        # Translators: these two stand in a formula, so unaccented Latin letters only.
        kinds = say_in("formula", "misses"), say_in("formula", "alarms")
        tex = run.learner.apart_tex(*(rf"\mathrm{{{kind}}}" for kind in kinds))
    return evidence.bound(run, at, tex)


class SurvivorDisplay(Display):
    vote_phase, update_phase = message("Vote"), message("Eliminate")
    captions = Captions(_opening, _vote, _prediction, _update, _skimmed, _realized)

    def plan(self, scene: Scene, trace: Trace, progress: Progress) -> Plan:
        spaces, learner = VersionSpaces(trace), trace.learner
        return spaces.plan(scene, lambda t: VoterDrawing(scene, spaces.after(t), learner), progress)

    def heading(self, run: Run) -> Sequence[str]:
        learner, settings = run.learner, []
        if learner.restarts:
            settings.append(say("with restarts"))
        if isinstance(learner, Halving) and learner.explore:
            settings.append(say("exploring, p = {value}", value=words.number(learner.explore)))
        return [learner.title(), *settings]

    def evidence(self, run: Run, at: Moment) -> Blocks:
        shows_bound = "bound" not in at.hidden

        def chart(is_wide: bool) -> Block:
            if run.scene.is_one_sided or _explores(run):  # A mistake need not cost any survivors.
                return curves.mistakes(run, shows_bound)
            return curves.survivors(run, shows_bound, is_wide)

        has_chart = evidence.has_chart(run) or 2 * run.survivors <= run.hypotheses.size
        voters = int(run.survivors_after[run.t]), run.survivors
        blocks = votes.blocks(run, at, voters, chart if has_chart else None, *scores(run, at))
        return [*blocks, *bound(run, at)]
