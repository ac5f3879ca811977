"""The display of weights: the weighted vote, and the mistakes against the best hypothesis's."""

from collections.abc import Sequence
from functools import partial

from engine import words
from engine.arrays import Floats, Ints
from engine.language import message, say, say_n
from engine.lesson.schema import Scene
from engine.online.learners.weighted_majority import RandomizedLearner, WeightedLearner
from engine.online.trace import Trace
from engine.progress import Progress
from engine.topics.online.weighted_votes import is_slow, weighted_vote
from engine.words import sentences
from gui.frames.column import Block
from gui.frames.geometry import Plane
from gui.frames.parts import Figure, Ink
from gui.show.slide import Moment
from gui.views.online import curves, evidence, votes
from gui.views.online.captions import Captions
from gui.views.online.displays.predictions import Display, Picture, Plan, kept, picture_of
from gui.views.online.drawings import WeightDrawing
from gui.views.online.evidence import Blocks
from gui.views.online.known import Run


def _beta(run: Run) -> str:
    assert isinstance(run.learner, WeightedLearner)
    return words.number(run.learner.beta)


def _opening(run: Run) -> str:
    hypotheses = run.scene.hypotheses.counted(run.survivors)
    start = say("All {hypotheses} start with the same weight.", hypotheses=hypotheses)
    return sentences(start, run.learner.describe())


def _vote(run: Run) -> str:
    assert run.shares
    share, label = words.percent(run.shares.positive), run.scene.names.of(1)
    return say(
        "Each hypothesis votes with its weight, and {share} of the weight says {label}.",
        share=share,
        label=label,
    )


def _update(run: Run) -> str:
    return say(
        "Nobody is eliminated: all that said {label} have their weight multiplied by {beta}.",
        label=run.scene.names.of(1 - run.played(run.t).label),
        beta=_beta(run),
    )


def _skimmed(run: Run) -> str:
    return say_n(
        "{n} mistake so far, where the best hypothesis has {best}.",
        "{n} mistakes so far, where the best hypothesis has {best}.",
        run.mistakes,
        best=run.best_mistakes,
    )


def _realized(run: Run) -> str:
    return say("The hidden h* never erred, so no hypothesis is heavier.")


def best_figure(run: Run) -> Figure:
    return Figure(words.count(run.best_mistakes), say("best in hindsight, k"), Ink.CHOSEN)


class WeightDisplay(Display):
    vote_phase, update_phase = message("Vote"), message("Reweigh")
    captions = Captions(_opening, _vote, update=_update, skimmed=_skimmed, realized=_realized)

    def plan(self, scene: Scene, trace: Trace, progress: Progress) -> Plan:
        counts: dict[str, Ints | Floats] = {"best": trace.best_after}
        if isinstance(trace.learner, RandomizedLearner):
            counts["expected"] = trace.expected_after
        return Plan(
            kept(lambda t: WeightDrawing(scene, trace.hypotheses, weighted_vote(trace, t))),
            # Every round changes the weights, so a long run shows only its first in full.
            is_quiet=lambda t: t > 0,
            stretches=lambda quiet: 4,
            counts=counts,
            drawings_a_skim=6,
            draw_ahead=partial(weighted_vote, trace) if is_slow(trace) else None,
        )

    def heading(self, run: Run) -> Sequence[str]:
        return [run.learner.title(), f"β = {_beta(run)}"]

    def picture(self, run: Run, at: Moment, plane: Plane) -> Picture:
        before, now = run.drawings
        if run.is_closing and isinstance(now, WeightDrawing):
            before = now = now.beside_truth
        return picture_of(before, now, run, at, plane)

    def scores(self, run: Run, at: Moment) -> Sequence[Figure | None]:
        regret = Figure(words.signed(run.regret), say("regret"))
        return evidence.mistakes(run), best_figure(run), regret

    def evidence(self, run: Run, at: Moment) -> Blocks:
        def chart(is_wide: bool) -> Block:
            return curves.mistakes(run, "bound" not in at.hidden)

        voters, shown = [run.hypotheses.size], chart if evidence.has_chart(run) else None
        blocks = votes.blocks(run, at, voters, shown, *self.scores(run, at))
        return [*blocks, *evidence.bound(run, at, height=62)]

    def placeholders(self, run: Run) -> dict[str, str]:
        results = {"best_mistakes": words.count(run.best_mistakes)}
        if "expected" in run.counts:
            results["expected_mistakes"] = words.decimal(run.counts["expected"][-1], ",.1f")
        return results
